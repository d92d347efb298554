//! Whether a sheet is within the limits, asked before its records are made.

use itertools::Itertools;

use super::body::Body;
use super::header::Header;
use super::{MAX_CELLS, MAX_COLUMNS, delimited};
use crate::import::batch::{self, MAX_RECORD_BYTES, MAX_RECORDS};
use crate::import::{Batch, Choices};
use crate::record::Field;
use crate::record::column::Column;

/// What the start of a CSV says of how long it may be.
pub struct Bounds {
    pub separator: char,
    /// With the header and those above it.
    pub most_rows: usize,
    /// What to say of a file that has more.
    pub refusal: String,
    /// Two of its headings are known.
    pub is_likely: bool,
}

pub fn bounds(opening: &str, choices: &Choices) -> Option<Bounds> {
    let (separator, header, rows_above) = delimited::start(opening, choices)?;
    let by_text = MAX_RECORDS.min(MAX_RECORD_BYTES / empty_size(&header.as_chosen(choices)).max(1));
    let by_cells = MAX_CELLS / header.width().max(1);
    let (most_rows, refusal) = if header.width() > MAX_COLUMNS {
        (0, too_many_columns())
    } else if by_cells < by_text {
        (rows_above + by_cells, too_many_cells())
    } else {
        (rows_above + by_text, batch::too_large())
    };
    Some(Bounds {
        separator,
        most_rows,
        refusal,
        is_likely: header.is_likely(),
    })
}

pub fn too_many_cells() -> String {
    format!(
        "The sheet is past the limit of {MAX_CELLS} cells, empty ones included. Split it, or remove the columns that you do not need."
    )
}

pub fn too_many_columns() -> String {
    format!(
        "The sheet is past the limit of {MAX_COLUMNS} columns. Remove those that you do not need."
    )
}

pub fn is_enough(header: &Header, body: &Body, batch: &Batch) -> bool {
    let empty = empty_size(header);
    let columns = fields(header).map(|(index, _)| index).collect_vec();
    batch.has_room_for(body.rows().map(|row| {
        let lengths = columns.iter().map(|&index| header.text(&row, index).len());
        empty + lengths.sum::<usize>()
    }))
}

/// The columns that give every record a field.
fn fields(header: &Header) -> impl Iterator<Item = (usize, Field)> {
    (0..header.width()).filter_map(|index| match header.column(index) {
        Column::Field(field) if !header.heading(index).is_empty() => Some((index, field)),
        _ => None,
    })
}

/// What a record takes even if its cells are empty.
fn empty_size(header: &Header) -> usize {
    let fields = fields(header).map(|(_, field)| field).unique();
    fields.map(|field| batch::field_size(&field, "")).sum()
}
