//! A curator confirms or changes a clause's verdict and passages.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use super::page::load;
use super::reviewing::{self, back_to, clause_row};
use crate::archive::comparisons::Ruling;
use crate::compare::{About, Comparison, Judgement, Reported, Review, Subject, Verdict, Words};
use crate::text::{Span, sentences};
use crate::web::address::{self, Named};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::refused;
use crate::web::{Failure, Frame, Reply, Site, html};

#[derive(Template)]
#[template(path = "comparisons/clause_form.html")]
struct Page<'a> {
    frame: Frame,
    comparison: &'a Comparison,
    number: usize,
    clause: &'a Judgement,
    /// The quotation in pieces, each with whether it is chosen.
    passages: Vec<(Words, bool)>,
    /// The curator's own review so far.
    own: Option<&'a Review>,
    refusal: Option<&'a Failure>,
}

impl Page<'_> {
    fn why(&self) -> &str {
        self.own.and_then(Review::own_words).unwrap_or_default()
    }

    fn needs_reason(&self, verdict: &Verdict) -> bool {
        needs_reason(self.clause, self.own, *verdict)
    }
}

/// To agree with what was said, by others or by oneself, takes none.
fn needs_reason(clause: &Judgement, own: Option<&Review>, verdict: Verdict) -> bool {
    let proposed = &clause.proposed.opinion;
    let agrees = proposed.sure && proposed.verdict == verdict;
    !agrees && own.and_then(|own| own.verdict.on_clause()) != Some(verdict)
}

pub fn address(id: &str, clause: &Span) -> String {
    format!("{}?clause={}", reviewing::action(id), place(clause))
}

/// The form of the clause that a finding is about.
pub fn address_of(id: &str, finding: &Reported) -> Option<String> {
    let subject = finding.subject().filter(|own| own.about == About::Clause)?;
    Some(address(id, &subject.text.span))
}

/// A span as forms and addresses give it.
pub fn place(span: &Span) -> String {
    format!("{}-{}", span.start, span.end)
}

pub fn read_place(text: &str) -> Result<Span, Failure> {
    let span = text
        .split_once('-')
        .and_then(|(start, end)| Some(Span::new(start.parse().ok()?, end.parse().ok()?)));
    span.ok_or_else(|| {
        Failure::bad_request(format!(
            "“{text}” is not a place in a text. Open the comparison again."
        ))
    })
}

fn clause_at(comparison: &Comparison, span: Span) -> Option<(usize, &Judgement)> {
    (1..)
        .zip(&comparison.clauses)
        .find(|(_, clause)| clause.text.span == span)
}

pub async fn show(
    site: Data<Site>,
    curator: Curator,
    frame: Frame,
    named: Named,
    request: HttpRequest,
) -> Reply {
    let span = read_place(&address::parameter(&request, "clause").unwrap_or_default())?;
    let comparison = &load(&site, &named).await?.comparison;
    let (number, clause) = clause_at(comparison, span).ok_or_else(|| {
        Failure::not_found("The description has no such clause. It may have changed.")
            .onward("Open the comparison", address::comparison(&named.name))
    })?;
    let own = clause
        .reviews
        .iter()
        .find(|review| review.is_by(&curator.name));
    let passages = passages(
        &comparison.texts.content,
        own.map_or(&clause.standing.support, |review| &review.support),
    );
    html(&Page {
        frame,
        comparison,
        number,
        clause,
        passages,
        own,
        refusal: None,
    })
}

/// The sentences of the quotation, cut again wherever a chosen passage begins or ends.
fn passages(content: &str, chosen: &[Words]) -> Vec<(Words, bool)> {
    let spans = sentences(content, Span::whole(content))
        .into_iter()
        .chain(chosen.iter().map(|words| words.span));
    let cuts = spans
        .flat_map(|span| [span.start, span.end])
        .sorted()
        .dedup();
    let pieces = cuts
        .tuple_windows()
        .map(|(from, to)| Words::at(content, Span::new(from, to).trimmed(content)));
    let with_choice = |piece: Words| {
        let is_chosen = chosen.iter().any(|words| words.span.overlaps(piece.span));
        (piece, is_chosen)
    };
    pieces
        .filter(|piece| piece.text.contains(char::is_alphanumeric))
        .map(with_choice)
        .collect()
}

pub async fn store(site: Data<Site>, frame: Frame, named: Named, form: Submission) -> Reply {
    let span = read_place(form.text("clause"))?;
    let comparison = &load(&site, &named).await?.comparison;
    let refusal = match review(&site, comparison, span, &form).await {
        Err(refusal) => refusal,
        stored => return stored,
    };
    let Some((number, clause)) = clause_at(comparison, span) else {
        return Err(refusal.onward("Open the comparison", address::comparison(&named.name)));
    };
    // Places in an earlier quotation would tick other words.
    let texts = &comparison.texts;
    let ticked: Vec<Words> = form
        .all("passage")
        .filter(|_| form.text("texts") == texts.fingerprint(About::Clause))
        .filter_map(|place| read_place(place).ok())
        .filter(|span| texts.content.get(span.start..span.end).is_some())
        .map(|span| Words::at(&texts.content, span))
        .collect();
    let page = Page {
        frame,
        comparison,
        number,
        clause,
        passages: passages(&texts.content, &ticked),
        own: None,
        refusal: Some(&refusal),
    };
    refused(&page, &refusal)
}

async fn review(site: &Site, comparison: &Comparison, span: Span, form: &Submission) -> Reply {
    let verdict = reviewing::verdict(form)?;
    let may_be_silent = clause_at(comparison, span).is_some_and(|(_, clause)| {
        let own = clause.reviews.iter().find(|own| own.is_by(form.text("by")));
        (verdict.on_clause()).is_some_and(|verdict| !needs_reason(clause, own, verdict))
    });
    let reason = match form.text("why").trim() {
        "" if may_be_silent => Review::NO_REASON,
        reason => reason,
    };
    let subject = Subject::clause(Words::at(&comparison.texts.rules, span));
    let row = clause_row(comparison, &subject);
    let ruling = Ruling {
        subject,
        finding: None,
        verdict,
        support: form.all("passage").map(read_place).try_collect()?,
        by: form.text("by").to_owned(),
        reason: reason.to_owned(),
    };
    let (id, seen) = (comparison.id.clone(), form.text("texts").to_owned());
    site.write(move |archive| archive.review(&id, &seen, ruling))
        .await??;
    back_to(comparison, row)
}
