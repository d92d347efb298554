//! The rows of a data package's other tables, and what their columns mean.

use crate::export::table::Cell;
use crate::record::{Citation, Source};

/// A column's name, its type in a table schema, and its meaning.
pub type Column = (&'static str, &'static str, &'static str);

const RECORD_ID: Column = ("record_id", "string", "The record.");

/// One rule of a ruleset that reads the record.
#[derive(Clone, Debug, Default)]
pub struct RuleRow {
    pub ruleset: String,
    pub ruleset_revision: String,
    /// Who or what read the rules out of the texts.
    pub labelled: Option<String>,
    pub rule: String,
    pub verdict: String,
    pub described: Option<String>,
    pub quoted: Option<String>,
    pub emended: Option<String>,
    pub assumed: Option<String>,
    pub why: Option<String>,
    pub stale: bool,
}

/// One verdict on one clause of the description. A clause has a row for each who judged it.
#[derive(Clone, Debug, Default)]
pub struct VerdictRow {
    pub clause: String,
    pub verdict: String,
    /// `suggestion`, `review` or `ruleset`.
    pub basis: String,
    pub by: Option<String>,
    pub reason: Option<String>,
    /// Passages of the quotation, best first.
    pub support: Vec<String>,
    pub stale: bool,
}

pub const SOURCES: [Column; 7] = [
    ("id", "string", "The source's name in addresses."),
    ("text", "string", "The source as it was given."),
    (
        "short",
        "string",
        "Its authors and year, or its first words.",
    ),
    (
        "year",
        "integer",
        "Parsed from the text, where that was safe.",
    ),
    (
        "title",
        "string",
        "Parsed from the text, where that was safe.",
    ),
    (
        "container",
        "string",
        "The journal or edited book, where it was safe to parse.",
    ),
    (
        "url",
        "string",
        "The link in the first record that cites it.",
    ),
];

pub fn source(slug: String, source: &Source) -> [Cell<'_>; 7] {
    let Citation {
        year,
        title,
        container,
        ..
    } = Citation::parse(&source.text);
    let year = year.map_or(Cell::Empty, |year| Cell::Number(year.into()));
    [
        Cell::Text(slug.into()),
        text(&source.text),
        Cell::Text(source.short().into()),
        year,
        Cell::text(title),
        Cell::text(container),
        Cell::text(source.url.as_ref()),
    ]
}

pub const RECORD_SOURCES: [Column; 3] = [
    RECORD_ID,
    ("source_id", "string", "A source that it cites."),
    ("url", "string", "The link that this record gives."),
];

pub const RULES: [Column; 12] = [
    RECORD_ID,
    ("ruleset", "string", "The ruleset that reads the record."),
    ("ruleset_revision", "string", "The ruleset's revision."),
    (
        "labelled",
        "string",
        "Who or what read the rules out of the texts.",
    ),
    ("rule", "string", "The rule's name."),
    (
        "verdict",
        "string",
        "attested, differs, unattested, omitted or assumed.",
    ),
    ("described", "string", "The value in the description."),
    ("quoted", "string", "The value in the quotation."),
    ("emended", "string", "The ruleset's correction."),
    (
        "assumed",
        "string",
        "The value assumed where neither text says.",
    ),
    (
        "why",
        "string",
        "The reason for the correction or assumption.",
    ),
    (
        "stale",
        "boolean",
        "The record no longer has the words that the rule rests on.",
    ),
];

impl RuleRow {
    pub fn cells<'a>(&'a self, record: &'a str) -> [Cell<'a>; 12] {
        let optional = |text: &'a Option<String>| Cell::text(text.as_ref());
        [
            text(record),
            text(&self.ruleset),
            text(&self.ruleset_revision),
            optional(&self.labelled),
            text(&self.rule),
            text(&self.verdict),
            optional(&self.described),
            optional(&self.quoted),
            optional(&self.emended),
            optional(&self.assumed),
            optional(&self.why),
            truth(self.stale),
        ]
    }
}

pub const VERDICTS: [Column; 8] = [
    RECORD_ID,
    ("clause", "string", "A passage of the description."),
    (
        "verdict",
        "string",
        "attested, partly, unattested or differs.",
    ),
    (
        "basis",
        "string",
        "suggestion (made by the program, and often wrong), review (made by a person) or ruleset.",
    ),
    ("by", "string", "The reviewer, or the ruleset."),
    ("reason", "string", "Why this verdict was given."),
    (
        "support",
        "array",
        "Passages of the quotation that bear on the clause, best first.",
    ),
    (
        "stale",
        "boolean",
        "The words that were judged have changed since.",
    ),
];

impl VerdictRow {
    pub fn cells<'a>(&'a self, record: &'a str) -> [Cell<'a>; 8] {
        let support = Cell::Text(serde_json::json!(self.support).to_string().into());
        [
            text(record),
            text(&self.clause),
            text(&self.verdict),
            text(&self.basis),
            Cell::text(self.by.as_ref()),
            Cell::text(self.reason.as_ref()),
            support,
            truth(self.stale),
        ]
    }
}

fn text(text: &str) -> Cell<'_> {
    Cell::Text(text.into())
}

fn truth(value: bool) -> Cell<'static> {
    text(if value { "true" } else { "false" })
}
