//! The table across sources as CSV: three columns for each rule.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Cell, passages, text, write_table};
use crate::compare::across_sources::{self, AcrossSources, Row, Said};
use crate::export::Format;
use crate::record::guard::Guard;

pub fn write_across_sources(
    format: Format,
    table: &AcrossSources,
    out: impl Write,
) -> io::Result<()> {
    let of_rules = table
        .columns
        .iter()
        .flat_map(|column| ["", ": words", ": basis"].map(|part| format!("{}{part}", column.rule)));
    let headings = ["id", "date", "place", "family"]
        .map(String::from)
        .into_iter()
        .chain(of_rules)
        .collect_vec();
    let guard = if format == Format::SpreadsheetCsv {
        Guard::Spreadsheet
    } else {
        Guard::Plain
    };
    let headings = headings.iter().map(String::as_str).collect_vec();
    write_table(
        guard,
        table.rows.iter().map(Ok),
        &headings,
        |row| vec![line(row)],
        out,
    )
}

fn line(row: &Row) -> Vec<Cell<'static>> {
    let own = [
        text(&row.id),
        text(row.date.iter().join("")),
        text(row.places.join("; ")),
        text(row.claims.family.unwrap_or("not known")),
    ];
    let cells = row.cells.iter().flat_map(|cell| match cell {
        across_sources::Cell::NotFound => [
            Cell::Empty,
            Cell::Empty,
            text(row.notice.as_deref().unwrap_or("nothing was found")),
        ],
        across_sources::Cell::Silent => [
            Cell::Empty,
            Cell::Empty,
            text("both texts are silent, by the ruleset"),
        ],
        across_sources::Cell::Said(said) => {
            let words = said.claims.iter().flat_map(|claim| &claim.words);
            [text(&said.label), passages(words), text(basis(said))]
        }
    });
    own.into_iter().chain(cells).collect()
}

/// Whose reading of which text a cell is, and what the quotation says if that is something else.
fn basis(said: &Said) -> String {
    let read = said.claims.iter().map(|claim| match &claim.by {
        Some(by) => format!("{}, {} ({by})", claim.text, claim.origin),
        None => format!("{}, {}", claim.text, claim.origin),
    });
    let differs = said.differs.as_ref().map(|finding| {
        let quoted = said
            .quoted
            .iter()
            .map(|claim| format!(": {}", claim.says))
            .join("");
        format!("the quotation differs ({}){quoted}", finding.credit())
    });
    read.unique().chain(differs).join("; ")
}
