//! A sheet of findings and clauses for a scholar to rule on, which `import` takes back.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Cell, Guard, passages, text, write_table};
use crate::compare::{About, Comparison, Review, Subject, Words};
use crate::record::column::GUARD_HEADING;
use crate::text::anchor;

const HEADINGS: [&str; 15] = [
    "id",
    "game",
    "about",
    "words",
    "suggestion",
    "why suggested",
    "verdict",
    "reason",
    "passages",
    "reviewer",
    "reviews so far",
    "occurrence",
    "texts",
    "suggested by",
    GUARD_HEADING,
];

/// One thing to rule on.
struct Question<'a> {
    subject: Subject,
    suggestion: String,
    why: String,
    by: &'a str,
    passages: &'a [Words],
    reviews: &'a [Review],
    /// Whether its words are those of the record as it stands.
    is_present: bool,
}

/// It is always meant for a spreadsheet. `reviewer` may be empty.
pub fn write_review_file(
    mut comparisons: impl Iterator<Item = io::Result<Comparison>>,
    reviewer: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_table(
        Guard::Spreadsheet,
        &mut comparisons,
        &HEADINGS,
        &|comparison| {
            questions(comparison)
                .map(|question| row(comparison, &question, reviewer))
                .collect()
        },
        out,
    )
}

fn questions(comparison: &Comparison) -> impl Iterator<Item = Question<'_>> {
    let clauses = comparison.clauses.iter().map(|clause| Question {
        subject: Subject::clause(clause.text.clone()),
        suggestion: clause.proposed.opinion.verdict.to_string(),
        why: clause.proposed.credited_reason(),
        by: if clause.proposed.opinion.sure {
            clause.proposed.credit()
        } else {
            "not checked: only a guess"
        },
        passages: &clause.proposed.opinion.support,
        reviews: &clause.reviews,
        is_present: true,
    });
    let findings = comparison
        .reviewable()
        .filter(|(subject, _)| subject.about != About::Clause)
        .map(|(subject, finding)| Question {
            subject,
            suggestion: finding.kind.label().to_owned(),
            why: finding.message.clone(),
            by: finding.finder(),
            passages: &[],
            reviews: &finding.reviews,
            is_present: true,
        });
    let stale = comparison.stale_reviews().map(|review| Question {
        subject: review.subject.clone(),
        suggestion: "Stale review".to_owned(),
        why: String::new(),
        by: "",
        passages: &[],
        reviews: std::slice::from_ref(review),
        is_present: false,
    });
    clauses.chain(findings).chain(stale)
}

fn row(comparison: &Comparison, question: &Question, reviewer: &str) -> Vec<Cell<'static>> {
    let (Subject { about, text: words }, texts) = (&question.subject, &comparison.texts);
    let places = anchor::find(about.text(texts), &words.text);
    let occurrence = places
        .iter()
        .position(|&place| place == words.span)
        .filter(|_| places.len() > 1 && question.is_present);
    vec![
        text(&comparison.id),
        text(&comparison.game),
        text(about),
        text(&words.text),
        text(&question.suggestion),
        text(&question.why),
        Cell::Empty,
        Cell::Empty,
        passages(question.passages),
        text(reviewer),
        text(question.reviews.iter().map(Review::summary).join("\n")),
        Cell::text(occurrence.map(|index| (index + 1).to_string())),
        Cell::text(question.is_present.then(|| texts.fingerprint(*about))),
        text(question.by),
        text("yes"),
    ]
}
