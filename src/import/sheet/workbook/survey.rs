//! A first pass over a sheet, which counts what a second would hold and finds what is hidden.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::book::{Book, Sheet};
use super::parts::Parts;
use super::scan::{self, Arrangement};
use super::{cell, within};
use crate::import::batch::MAX_RECORDS;
use crate::import::sheet::header::letter;
use crate::import::sheet::{MAX_CELLS, MAX_COLUMNS};
use crate::import::{MAX_FILE_BYTES, Refusal, excerpt};
use crate::record::column::CONTINUED;

/// Beside the records: titles, headers and a sheet of notes.
const OTHER_ROWS: usize = 2000;
/// So many hidden rows or columns are named.
const LISTED: usize = 12;

/// What the sheets of a workbook hold between them.
#[derive(Default)]
pub struct Totals {
    rows: usize,
    cells: usize,
    pub bytes: usize,
}

impl Totals {
    pub fn add(&mut self, cells: usize, bytes: usize) -> Result<(), Refusal> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        within(self.rows.saturating_sub(OTHER_ROWS), MAX_RECORDS, "records")?;
        within(self.cells, MAX_CELLS, "cells, empty ones included")?;
        within(
            self.bytes >> 20,
            (MAX_FILE_BYTES >> 20) as usize,
            "MiB of text",
        )
    }
}

/// Rows and columns count as hidden only if they hold something.
#[derive(Default)]
pub struct Hidden {
    /// Runs of rows, from the first to the last.
    rows: Vec<(usize, usize)>,
    /// Each with its first text, which is likely to be its heading.
    pub columns: BTreeMap<usize, String>,
}

impl Hidden {
    pub fn warnings(&self) -> Vec<String> {
        let rows = self.rows.iter().map(|&(first, last)| {
            if first == last {
                first.to_string()
            } else {
                format!("{first} to {last}")
            }
        });
        let columns = self
            .columns
            .iter()
            .map(|(&column, first)| format!("{} ({})", letter(column), excerpt(first)));
        [("rows", listed(rows)), ("columns", listed(columns))]
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(what, list)| format!("Hidden {what} were passed over: {list}. To import them, unhide them or clear the filter."))
            .collect()
    }
}

pub fn listed(mut items: impl Iterator<Item = String>) -> String {
    let list = items.by_ref().take(LISTED).join(", ");
    if items.next().is_some() {
        format!("{list} and others")
    } else {
        list
    }
}

pub fn survey(
    parts: &mut Parts,
    book: &Book,
    sheet: &Sheet,
    totals: &mut Totals,
) -> Result<(Arrangement, Hidden), Refusal> {
    let (mut hidden, mut row, mut width) = (Hidden::default(), None, 0);
    let arrangement = scan::scan(parts, &sheet.part, |stored| {
        let shown = cell::show(stored, book)?;
        if shown.text.is_empty() && shown.doubt.is_none() {
            return Ok(());
        } else if stored.row_is_hidden {
            let is_listed = hidden.rows.len() <= LISTED;
            match hidden.rows.last_mut() {
                Some((_, last)) if stored.row <= *last + 1 => *last = stored.row.max(*last),
                _ => hidden
                    .rows
                    .extend(is_listed.then_some((stored.row, stored.row))),
            }
            return Ok(());
        } else if stored.column_is_hidden {
            hidden
                .columns
                .entry(stored.column)
                .or_insert_with(|| shown.text.chars().take(100).collect());
            return Ok(());
        } else if stored.column >= MAX_COLUMNS {
            return Err(Refusal::Because(format!(
                "The cell {}{} of the sheet {} is past the limit of {MAX_COLUMNS} columns. Clear it, or remove the columns that you do not need.",
                letter(stored.column),
                stored.row,
                excerpt(&sheet.name)
            )));
        }
        if row.replace(stored.row) != Some(stored.row) {
            totals.rows += usize::from(shown.text != CONTINUED);
            width = 0;
        }
        let added = (stored.column + 1).saturating_sub(width);
        width += added;
        let others = [&shown.doubt, &shown.link]
            .into_iter()
            .flatten()
            .map(String::len);
        totals.add(added, shown.text.len() + others.sum::<usize>())
    })?;
    Ok((arrangement, hidden))
}
