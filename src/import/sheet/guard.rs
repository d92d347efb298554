//! Takes the guards against formulas off a sheet that we wrote, and off no other.

use super::body::Body;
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

pub fn take_off(body: &mut Body, batch: &mut Batch) {
    let guard = body.header.guard;
    body.guard = guard.filter(|&guard| guard != Guard::Plain || is_guarded(body, batch));
}

/// The same columns also stand over texts that were never guarded: in a workbook saved as CSV, and
/// in a CSV of version 0.1.0. Bare formulas give those away, unless they are so few that someone
/// typed them in afterwards.
fn is_guarded(body: &Body, batch: &mut Batch) -> bool {
    let header = body.header;
    let holds_text = |index| !matches!(header.column(index), Column::Start | Column::End);
    let (mut guarded, mut bare, mut first) = (0, 0, None);
    for row in body.rows() {
        for (index, cell) in row.cells.iter().enumerate() {
            if Guard::Plain.behind(cell).is_some() {
                guarded += 1;
                first.get_or_insert_with(|| (header.locate(&row, index), excerpt(cell)));
            } else if could_run(cell) && holds_text(index) {
                bare += 1;
            }
        }
    }
    let is_guarded = guarded > bare;
    if let Some((place, cell)) = first.filter(|_| bare > 0) {
        let done = if is_guarded {
            "taken off, as our own guard"
        } else {
            "kept, as part of the text"
        };
        let doubt = format!(
            "Some texts that begin like a formula have an apostrophe in front, as {cell} has, and others have none. The apostrophe was {done}. Check those cells."
        );
        batch.warning(place, doubt);
    }
    is_guarded
}
