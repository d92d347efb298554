//! Comparisons, reviews and the audit.

use super::{Result, Revision};
use crate::store::Db;

/// Raise this when stored findings would come out differently, and archives will rebuild them.
pub(super) const INDEX_VERSION: i32 = 0;

/// Stores the findings of new revisions.
pub(super) fn index(_db: &mut Db, _stored: &[Revision]) -> Result<()> {
    Ok(())
}

pub(super) fn clear_index(_db: &mut Db) -> Result<()> {
    Ok(())
}

/// Whether the stored findings of this revision are what the comparison gives.
pub(super) fn is_indexed(_db: &mut Db, _revision: &Revision) -> Result<bool> {
    Ok(true)
}

/// The row ids of the revisions that have findings.
pub(super) fn with_findings(_db: &mut Db, _as_of: i32) -> Result<Vec<i32>> {
    Ok(Vec::new())
}
