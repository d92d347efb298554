//! A scholar's own sheet, or an export of ours: a header row, and then a record in each row.

mod body;
pub mod delimited;
mod finding;
mod guard;
mod header;
mod missing;
mod quoting;
mod record;
pub mod reviews;
pub mod room;
pub mod workbook;

use self::body::Body;
use self::header::Header;
pub(super) use self::header::letter;
use self::missing::Marks;
use super::batch::MAX_RECORDS;
use super::{Batch, Layout};

/// How many rows of titles and notes may stand above the header.
const MAX_ROWS_ABOVE: usize = 100;
pub(super) const MAX_COLUMNS: usize = 1000;
/// Empty ones cost time and memory too.
pub const MAX_CELLS: usize = 80 * MAX_RECORDS;

#[derive(Clone, Default)]
pub struct Row {
    /// Such as “line 3” or “row 12”.
    place: String,
    cells: Vec<String>,
    /// Which cells stood in quotation marks.
    quoted: Vec<bool>,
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

fn read(body: &Body, batch: &mut Batch) {
    let header = body.header;
    if has_too_many_cells(header, body.length) {
        return batch.error("", room::too_many_cells());
    }
    if reviews::recognise(header) {
        return reviews::read(body, batch);
    }
    if header.width() > MAX_COLUMNS {
        return batch.error(&header.place, room::too_many_columns());
    }
    let marks = Marks::of(body);
    let header = &header.widened(body.width);
    let mut readings = header.readings().to_vec();
    for row in body.rows() {
        for (index, reading) in readings.iter_mut().enumerate() {
            if reading.wants_samples() && !marks.is_at(&row, index) {
                reading.sample(header.text(&row, index));
            }
        }
    }
    let Some(layout) = Layout::settle(readings, header.is_export, &header.place, batch) else {
        return;
    };
    if body.rows().next().is_none() {
        batch.warning(&header.place, "There are no records under this header.");
    }
    let header = header.read_as(&layout);
    if !room::is_enough(&header, body, batch) {
        return batch.refuse_as_too_large();
    }
    let reader = record::Reader::new(&header, &layout, body, marks);
    for row in body.rows() {
        if batch.is_full() {
            return;
        }
        reader.read(&row, batch);
    }
}

fn has_too_many_cells(header: &Header, rows: usize) -> bool {
    rows * header.width() > MAX_CELLS
}
