//! A curator confirms or changes a clause's verdict and passages.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use crate::archive::comparisons::{AGREEMENT, Ruling};
use crate::compare::{Comparison, Judgement, Review, Verdict, Words};
use crate::text::{Span, sentences};
use crate::web::address::{self, Named};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site, html};

#[derive(Template)]
#[template(path = "comparisons/review.html")]
struct Page<'a> {
    frame: Frame,
    comparison: &'a Comparison,
    number: usize,
    clause: &'a Judgement,
    /// The curator's own review of it, if there is one.
    own: Option<&'a Review>,
    /// The quotation in pieces, each with whether it is chosen.
    passages: Vec<(Words, bool)>,
}

/// A span as forms and addresses give it.
pub fn place(span: &Span) -> String {
    format!("{}-{}", span.start, span.end)
}

fn read_place(text: &str) -> Result<Span, Failure> {
    let span = text
        .split_once('-')
        .and_then(|(start, end)| Some(Span::new(start.parse().ok()?, end.parse().ok()?)));
    span.ok_or_else(|| {
        Failure::bad_request(format!(
            "“{text}” is not a place in a text. Open the comparison again."
        ))
    })
}

async fn load(site: &Site, id: &str) -> Result<Comparison, Failure> {
    let (archive, id) = (Arc::clone(&site.archive), id.to_owned());
    site.readers
        .run(move || Ok(archive.edition(&id)?.comparison))
        .await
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
    let comparison = &load(&site, &named.name).await?;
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
        own,
        passages,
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

pub async fn store(site: Data<Site>, named: Named, form: Submission) -> Reply {
    let verdict = match form.text("verdict") {
        "retract" => None,
        word => Some(
            word.parse::<Verdict>()
                .map_err(|_| Failure::bad_request(format!("“{word}” is not a verdict.")))?,
        ),
    };
    let (span, comparison) = (
        read_place(form.text("clause"))?,
        load(&site, &named.name).await?,
    );
    let clause = clause_at(&comparison, span);
    let reason = match form.text("why").trim() {
        "" if verdict.is_none() => "Takes the review back.",
        "" if clause.is_some_and(|(_, clause)| Some(clause.suggested.verdict) == verdict) => {
            AGREEMENT
        }
        reason => reason,
    };
    let support = form.all("passage").map(read_place).try_collect()?;
    let ruling = Ruling {
        clause: span,
        verdict,
        support,
        by: form.text("by").to_owned(),
        reason: reason.to_owned(),
    };
    let (id, seen) = (comparison.id.clone(), form.text("texts").to_owned());
    site.write(move |archive| archive.review(&id, &seen, ruling))
        .await??;
    let row = clause.map_or("clauses".to_owned(), |(number, _)| {
        format!("clause-{number}")
    });
    Ok(see_other(&format!(
        "{}#{row}",
        address::comparison(&comparison.id)
    )))
}
