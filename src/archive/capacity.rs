//! Keeps the archive as a whole within what one file may hold, so that its own export always imports.

use std::collections::BTreeSet;

use super::{Error, Result};
use crate::import::{MAX_CELLS, MAX_RECORDS};
use crate::record::Record;
use crate::store::{Db, revisions};

/// With the columns that every export has, these stay within a sheet's 1,000.
const MAX_OWN_COLUMNS: usize = 950;
const COLUMNS_OF_EVERY_EXPORT: usize = 31;

/// Refuses records that are about to stand, `added` of them anew, if they would make the archive too large.
/// An archive that is too large already can still be corrected.
pub fn check<'a>(
    db: &mut Db,
    records: impl Iterator<Item = &'a Record>,
    added: usize,
) -> Result<()> {
    let headings = records.flat_map(|record| record.extra.keys());
    check_headings(db, &headings.cloned().collect(), added)
}

/// The same, given only the headings of those records' own columns.
pub fn check_headings(db: &mut Db, coming: &BTreeSet<String>, added: usize) -> Result<()> {
    if added == 0 && coming.is_empty() {
        return Ok(());
    }
    let standing = revisions::standing_rows(db)?;
    let known = revisions::extra_headings(db, &standing)?;
    let new = coming
        .iter()
        .filter(|own| known.binary_search(own).is_err());
    let (columns, count) = (known.len() + new.count(), standing.len() + added);
    let (is_wider, is_longer) = (columns > known.len(), added > 0);
    let excess = if is_wider && columns > MAX_OWN_COLUMNS {
        format!(
            "{columns} columns of your own, past the limit of {MAX_OWN_COLUMNS}. Leave out those that you do not need"
        )
    } else if is_longer && count > MAX_RECORDS {
        format!("{count} records, past the limit of {MAX_RECORDS}. Start a second archive")
    } else if (is_wider || is_longer) && count * (columns + COLUMNS_OF_EVERY_EXPORT) > MAX_CELLS {
        format!(
            "{count} records with {columns} columns of your own, past the limit of {MAX_CELLS} cells. Leave out the columns that you do not need"
        )
    } else {
        return Ok(());
    };
    Err(Error::Invalid(format!(
        "Nothing was stored. The archive would have {excess}."
    )))
}
