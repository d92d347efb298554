//! Comparisons, the audit and review files, as CSV and JSON.

mod across_sources;
mod audit;
mod columns;
mod review_file;
mod tables;

use std::io::{self, Write};

use itertools::Itertools;

pub use across_sources::write_across_sources;
pub use audit::{AuditLine, write_audit};
pub(super) use columns::{RULES, VERDICTS};
pub use review_file::write_review_file;
pub(super) use tables::{rule_rows, verdict_rows};

use super::csv::Writer;
use super::table::Cell;
use super::{Format, json};
use crate::compare::{Comparison, Words};
use crate::record::guard::Guard;

/// The formats that comparisons and the audit come in.
pub const FORMATS: [Format; 4] = [
    Format::Csv,
    Format::SpreadsheetCsv,
    Format::Json,
    Format::JsonLines,
];

/// One of [`FORMATS`], by its name or its extension.
pub fn format(name: &str) -> Result<Format, String> {
    let known = name.parse().ok().filter(|format| FORMATS.contains(format));
    known.ok_or_else(|| {
        format!(
            "This cannot be had as “{name}”. The formats are: {}.",
            FORMATS.iter().join(", ")
        )
    })
}

pub fn write(
    format: Format,
    mut comparisons: impl Iterator<Item = io::Result<Comparison>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_items(
        format,
        &mut comparisons,
        &columns::WHOLE,
        &tables::all_rows,
        out,
    )
}

fn write_items<T: serde::Serialize>(
    format: Format,
    items: &mut dyn Iterator<Item = io::Result<T>>,
    headings: &[&str],
    rows: &dyn Fn(&T) -> Vec<Vec<Cell>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let guard = match format {
        Format::Json => return json::write_array(items, out),
        Format::JsonLines => return json::write_lines(items, out),
        Format::SpreadsheetCsv => Guard::Spreadsheet,
        _ => Guard::Plain,
    };
    write_table(guard, items, headings, rows, out)
}

fn write_table<T>(
    guard: Guard,
    items: &mut dyn Iterator<Item = io::Result<T>>,
    headings: &[&str],
    rows: &dyn Fn(&T) -> Vec<Vec<Cell>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = Writer::new(out, guard)?;
    writer.row(headings.iter().map(text))?;
    for item in items {
        rows(&item?)
            .into_iter()
            .try_for_each(|row| writer.row(row))?;
    }
    writer.flush()
}

fn text(value: impl ToString) -> Cell<'static> {
    Cell::text(Some(value.to_string()).filter(|text| !text.is_empty()))
}

/// One passage a line, so each loses its own line breaks.
fn passages<'a>(words: impl IntoIterator<Item = &'a Words>) -> Cell<'static> {
    text(
        words
            .into_iter()
            .map(|words| words.text.split_whitespace().join(" "))
            .join("\n"),
    )
}
