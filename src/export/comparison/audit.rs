//! The audit as a file.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Cell, Format, passages, text, write_items};
use crate::compare::{Reported, Review};

/// A finding, with its record.
#[derive(Debug, serde::Serialize, utoipa::ToSchema)]
pub struct AuditLine {
    pub id: String,
    pub game: String,
    #[serde(flatten)]
    pub finding: Reported,
}

const HEADINGS: [&str; 15] = [
    "id", "game", "kind", "rank", "origin", "standing", "by", "ruleset", "rule", "text", "message",
    "reviews", "support", "found_by", "labelled",
];

pub fn write_audit(
    format: Format,
    mut lines: impl Iterator<Item = io::Result<AuditLine>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_items(format, &mut lines, &HEADINGS, &rows, out)
}

fn rows(AuditLine { id, game, finding }: &AuditLine) -> Vec<Vec<Cell<'_>>> {
    vec![vec![
        text(id),
        text(game),
        text(finding.kind),
        Cell::Number(finding.rank.into()),
        text(finding.origin),
        text(finding.standing),
        Cell::text(finding.by.as_ref().or(finding.model.as_ref())),
        Cell::text(finding.ruleset.as_ref()),
        Cell::text(finding.rule.as_ref()),
        text(&finding.text),
        text(&finding.message),
        text(finding.reviews.iter().map(Review::summary).join("\n")),
        passages(&finding.support),
        text(finding.found_by.iter().join(", ")),
        text(finding.labelled_by()),
    ]]
}
