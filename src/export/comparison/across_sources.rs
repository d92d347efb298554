//! The table across sources as CSV: three columns for each rule.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Cell, passages, text, write_table};
use crate::compare::across_sources::{AcrossSources, Row};
use crate::export::Format;
use crate::record::guard::Guard;

pub fn write_across_sources(
    format: Format,
    table: &AcrossSources,
    out: &mut dyn Write,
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
        &mut table.rows.iter().map(Ok),
        &headings,
        &|row| vec![line(row)],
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
    let cells = row.cells.iter().flat_map(|cell| {
        let claims = cell.said().into_iter().flat_map(|said| &said.claims);
        [
            text(cell.said().map_or("", |said| &said.label)),
            passages(claims.flat_map(|claim| &claim.words)),
            text(cell.basis(row)),
        ]
    });
    own.into_iter().chain(cells).collect()
}
