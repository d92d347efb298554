//! A sheet of clauses for a scholar to rule on, which `import` takes back.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Cell, Dialect, passages, text, write_table};
use crate::compare::{Comparison, Judgement, Words};
use crate::record::column::GUARD_HEADING;

const HEADINGS: [&str; 13] = [
    "id",
    "game",
    "clause",
    "suggestion",
    "verdict",
    "reason",
    "passages",
    "reviewer",
    "why suggested",
    "reviews so far",
    "occurrence",
    "texts",
    GUARD_HEADING,
];

/// It is always meant for a spreadsheet. `reviewer` may be empty.
pub fn write_review_file(
    comparisons: impl Iterator<Item = io::Result<Comparison>>,
    reviewer: &str,
    out: impl Write,
) -> io::Result<()> {
    let rows = |comparison: &Comparison| {
        let texts = comparison.texts.fingerprint();
        comparison
            .clauses
            .iter()
            .map(|clause| row(comparison, clause, reviewer, &texts))
            .collect()
    };
    write_table(
        Dialect::Spreadsheet,
        comparisons,
        &HEADINGS,
        |comparison| rows(comparison),
        out,
    )
}

fn row(
    comparison: &Comparison,
    clause: &Judgement,
    reviewer: &str,
    texts: &str,
) -> Vec<Cell<'static>> {
    let places = Words::find(&comparison.texts.rules, &clause.text.text);
    let occurrence = places
        .iter()
        .position(|&place| place == clause.text.span)
        .filter(|_| places.len() > 1);
    let mut so_far = clause.reviews.iter().filter_map(|review| {
        Some(format!(
            "{}: {}. {}",
            review.by, review.verdict?, review.reason
        ))
    });
    vec![
        text(&comparison.id),
        text(&comparison.game),
        text(&clause.text.text),
        text(clause.suggested.verdict),
        Cell::Empty,
        Cell::Empty,
        passages(&clause.suggested.support),
        text(reviewer),
        text(&clause.suggested.reason),
        text(so_far.join("\n")),
        Cell::text(occurrence.map(|index| (index + 1).to_string())),
        text(texts),
        text("yes"),
    ]
}
