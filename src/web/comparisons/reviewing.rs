//! What the forms of clauses and findings share, and the ending of a review.

use actix_web::web::{Data, Path};
use askama::Template;

use super::page::load;
use super::queue::Place;
use crate::compare::{Comparison, Decision, Review, Status, Subject};
use crate::web::address::{self, Named};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site, html};

/// Where a record's reviews of clauses are sent. The other forms add to it.
pub fn action(id: &str) -> String {
    format!("/edit/reviews/{}", address::segment(id))
}

pub fn verdict(form: &Submission) -> Result<Decision, Failure> {
    let word = form.text("verdict");
    word.parse()
        .map_err(|_| Failure::bad_request(format!("“{word}” is not a verdict.")))
}

/// The id of the finding on these words, or failing that of their clause.
pub fn row_of(comparison: &Comparison, subject: &Subject) -> Option<String> {
    let mut findings = comparison.reviewable();
    let finding = findings.find(|(own, _)| own.meets(subject));
    finding
        .map(|(_, finding)| finding.key())
        .or_else(|| clause_row(comparison, subject))
}

pub fn clause_row(comparison: &Comparison, subject: &Subject) -> Option<String> {
    let mut clauses = (1..).zip(&comparison.clauses);
    let clause = clauses.find(|(_, clause)| Subject::clause(clause.text.clone()).meets(subject));
    clause.map(|(number, _)| format!("clause-{number}"))
}

/// Back to the comparison, at what was just ruled on.
pub fn back_to(comparison: &Comparison, row: Option<String>) -> Reply {
    let (page, row) = (address::comparison(&comparison.id), row.unwrap_or_default());
    Ok(see_other(&format!("{page}#{row}")))
}

#[derive(Template)]
#[template(path = "comparisons/ending_form.html")]
struct EndingPage<'a> {
    frame: Frame,
    comparison: &'a Comparison,
    review: &'a Review,
    act: &'static str,
    /// Whether it still counts under another name, which alone can retract it.
    is_anothers: bool,
}

/// A page of its own, since any other button of the comparison would drop a reason that was typed there.
pub async fn ending_form(
    site: Data<Site>,
    curator: Curator,
    frame: Frame,
    named: Named,
    path: Path<(String, i32)>,
) -> Reply {
    let (comparison, number) = (&load(&site, &named).await?.comparison, path.1);
    let review = comparison.reviews.iter().find(|own| own.number == number);
    let review = review.ok_or_else(|| Failure::not_found("The record has no such review."))?;
    let (is_own, is_stale) = (review.is_by(&curator.name), review.status == Status::Stale);
    html(&EndingPage {
        frame,
        comparison,
        review,
        act: if is_stale && !is_own {
            "Clear"
        } else {
            "Retract"
        },
        is_anothers: !is_stale && !is_own,
    })
}

pub async fn end(site: Data<Site>, named: Named, form: Submission) -> Reply {
    let (id, number) = (named.name.clone(), form.number("review")?);
    let place = Place::sent(&form);
    site.write(move |archive| archive.end_review(&id, number, form.text("by"), form.text("why")))
        .await??;
    let comparison = load(&site, &named).await?.comparison;
    let review = comparison.reviews.iter().find(|own| own.number == number);
    let of_present_words = review.filter(|Review { subject, .. }| {
        let words = subject.text.span.of(subject.about.text(&comparison.texts));
        !subject.is_placed() || words == subject.text.text
    });
    let row = of_present_words.and_then(|review| row_of(&comparison, &review.subject));
    match place {
        Some(place) => {
            place
                .back(&site, &comparison.id, &row.unwrap_or_default())
                .await
        }
        None => back_to(&comparison, row.or(Some(format!("review-{number}")))),
    }
}
