//! A scholar's own sheet, or an export of ours: a header row, and then a record in each row.

pub mod delimited;
mod guard;
mod header;
mod quoting;
pub mod reviews;
pub mod workbook;

use itertools::Itertools;

use self::header::Header;
use super::batch::{Found, MAX_RECORDS};
use super::cells::Cells;
use super::message::excerpt;
use super::{Batch, Exported};
use crate::record::column::Column;
use crate::record::{DayOrder, Field};

/// How many rows of titles and notes may stand above the header.
const MAX_ROWS_ABOVE: usize = 100;
const MAX_COLUMNS: usize = 1000;
/// Empty ones cost time and memory too.
const MAX_CELLS: usize = 80 * MAX_RECORDS;

#[derive(Default)]
pub struct Row {
    /// Such as “line 3” or “row 12”.
    place: String,
    cells: Vec<String>,
    /// Doubts about single cells, by their index. Each becomes a warning of the record, and goes on from “In A1, ”.
    doubts: Vec<(usize, String)>,
    /// Where a workbook's cell with the source leads, if the row gives no other link.
    source_link: Option<String>,
}

impl Row {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

/// Reads the rows under a header.
fn read(header: &Header, rows: Vec<Row>, batch: &mut Batch) {
    if has_too_many_cells(header, &rows) {
        return batch.error("", format!("The sheet is past the limit of {MAX_CELLS} cells, empty ones included. Split it, or remove the columns that you do not need."));
    }
    if reviews::recognise(header) {
        return reviews::read(header, &rows, batch);
    }
    if !header.check(batch) {
        return;
    }
    let order = day_order(header, &rows);
    let mut any = false;
    for row in rows
        .into_iter()
        .filter(|row| !row.is_blank() && !header.is_repeated_by(row))
    {
        if batch.is_full() {
            return;
        }
        any = true;
        read_record(header, &row, order, batch);
    }
    if !any {
        batch.warning(&header.place, "There are no records under this header.");
    }
}

fn has_too_many_cells(header: &Header, rows: &[Row]) -> bool {
    rows.len() * header.width() > MAX_CELLS
}

fn read_record(header: &Header, row: &Row, order: Option<DayOrder>, batch: &mut Batch) {
    let mut cells = Cells::default();
    let mut original = Vec::new();
    let mut doubts = row.doubts.clone();
    for index in 0..header.width().max(row.cells.len()) {
        let mut text = header.text(row, index).to_owned();
        let column = header.column(index);
        if text.trim().is_empty() && header.heading(index).is_empty() {
            continue;
        }
        if !text.trim().is_empty() {
            original.push(format!("{}: {text}", header.title(index)));
        }
        if let Some(settled) = order
            .filter(|_| holds_dates(&column))
            .map(|order| order.settle(&text))
            .filter(|settled| *settled != text)
        {
            let notice = format!(
                "{} was read as {settled}, since other dates in the sheet show whether the day or the month comes first.",
                excerpt(&text)
            );
            batch.warning(header.locate(row, index), notice);
            text = settled;
        }
        if is_spreadsheet_error(&text) {
            doubts.push((
                index,
                format!(
                    "{} is a spreadsheet's error, and was kept as text. Mend the cell's formula.",
                    excerpt(&text)
                ),
            ));
        }
        cells.set(column, text);
    }
    if let Some(link) = &row.source_link {
        cells.set(Column::Field(Field::SourceUrls), link.clone());
    }
    for (index, doubt) in doubts {
        if let Some(field) = header.column(index).field() {
            cells.warn(field, doubt);
        }
    }
    let provenance = |key: &str| {
        let index = header.position(&format!("provenance_{key}"));
        index.map_or("", |index| header.text(row, index)).to_owned()
    };
    let found = Found {
        exported: Exported::read(provenance),
        place: row.place.clone(),
        original: original.join("\n"),
        ..cells.into_found()
    };
    batch.add(found, |field| {
        header
            .find(field, row)
            .map(|index| header.locate(row, index))
    });
}

fn holds_dates(column: &Column) -> bool {
    matches!(
        column,
        Column::Field(Field::Date) | Column::Start | Column::End
    )
}

/// The order of day and month, if the sheet's dates prove one and only one.
fn day_order(header: &Header, rows: &[Row]) -> Option<DayOrder> {
    let columns = (0..header.width()).filter(|&index| holds_dates(&header.column(index)));
    let dates = columns.flat_map(|index| rows.iter().map(move |row| header.text(row, index)));
    dates
        .flat_map(DayOrder::proved_by)
        .unique()
        .exactly_one()
        .ok()
}

fn is_spreadsheet_error(text: &str) -> bool {
    [
        "#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!",
    ]
    .contains(&text)
}
