//! The rows of a data package's other tables, and what their columns mean.

use crate::export::table::Cell;
use crate::record::{Citation, Source};

/// A column's name, its type in a table schema, and its meaning.
pub type Column = (&'static str, &'static str, &'static str);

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
    ("record_id", "string", "The record."),
    ("source_id", "string", "A source that it cites."),
    ("url", "string", "The link that this record gives."),
];

fn text(text: &str) -> Cell<'_> {
    Cell::Text(text.into())
}
