//! Tables that Ludarium wrote, known by their headings.

use super::ColumnReading;
use crate::record::column::Column;

/// They have an id and a game, or would be given them, and so would pass for records.
const REPORTS: [(&str, [&str; 4]); 6] = [
    ("an audit", ["kind", "rank", "origin", "standing"]),
    ("a comparison", ["rule", "verdict", "described", "quoted"]),
    ("a comparison", ["about", "verdict", "origin", "ended_by"]),
    (
        "a comparison",
        ["clauses", "findings", "dismissed", "basis"],
    ),
    (
        "an experiment's table",
        ["ruleset_revision", "engine_version", "seed", "measure"],
    ),
    ("a table of sources", ["text", "short", "container", "url"]),
];

/// What the table is, if it is a report of ours.
pub fn holding(readings: &[ColumnReading]) -> Option<&'static str> {
    let has = |heading: &&str| readings.iter().any(|own| own.heading == *heading);
    let is_export = readings
        .iter()
        .any(|own| own.heading.starts_with("provenance"));
    let found = REPORTS
        .iter()
        .find(|(_, headings)| !is_export && headings.iter().all(has));
    found.map(|(what, _)| *what)
}

pub fn is_ours(headings: &[String]) -> bool {
    headings
        .iter()
        .any(|heading| Column::is_provenance(heading))
}
