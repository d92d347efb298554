//! Takes the guards against formulas off a sheet that we wrote, and off no other.

use super::Row;
use super::header::Header;
use crate::import::Batch;
use crate::import::message::excerpt;
use crate::record::column::{Column, GUARD_HEADING, PROVENANCE_HEADINGS};
use crate::record::guard::{Guard, could_run};

/// A review file is known by this even when its last columns have been deleted.
const REVIEW_HEADING: &str = "why suggested";

/// How a sheet with these headings was guarded, if it is ours.
pub fn of(headings: &[String]) -> Option<Guard> {
    let has = |own: &str| headings.iter().any(|heading| heading == own);
    if has(GUARD_HEADING) || has(REVIEW_HEADING) {
        Some(Guard::Spreadsheet)
    } else {
        (PROVENANCE_HEADINGS.into_iter().any(has)).then_some(Guard::Plain)
    }
}

pub fn take_off(header: &Header, rows: &mut [Row], batch: &mut Batch) {
    let Some(guard) = header.guard else { return };
    if guard == Guard::Plain && !is_guarded(header, rows, batch) {
        return;
    }
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        if guard.behind(cell).is_some() {
            cell.remove(0);
        }
    }
}

/// The same columns also stand over texts that were never guarded: in a workbook saved as CSV, and
/// in a CSV of version 0.1.0. Bare formulas give those away, unless they are so few that someone
/// typed them in afterwards.
fn is_guarded(header: &Header, rows: &[Row], batch: &mut Batch) -> bool {
    let holds_text = |index| !matches!(header.column(index), Column::Start | Column::End);
    let (mut guarded, mut bare, mut first) = (0, 0, None);
    for row in rows {
        for (index, cell) in row.cells.iter().enumerate() {
            if Guard::Plain.behind(cell).is_some() {
                guarded += 1;
                first.get_or_insert((row, index, cell));
            } else if could_run(cell) && holds_text(index) {
                bare += 1;
            }
        }
    }
    let is_guarded = guarded > bare;
    if let Some((row, index, cell)) = first.filter(|_| bare > 0) {
        let done = if is_guarded {
            "taken off, as our own guard"
        } else {
            "kept, as part of the text"
        };
        let doubt = format!(
            "Some texts that begin like a formula have an apostrophe in front, as {} has, and others have none. The apostrophe was {done}. Check those cells.",
            excerpt(cell)
        );
        batch.warning(header.locate(row, index), doubt);
    }
    is_guarded
}
