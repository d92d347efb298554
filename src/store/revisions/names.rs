//! The names that records have brought into the archive.

use diesel::prelude::*;

use crate::store::schema::{revision_extras as extras, revisions};
use crate::store::{Db, Result};

/// Those of withdrawn records too.
pub fn record_ids(db: &mut Db) -> Result<Vec<String>> {
    Ok(revisions::table
        .select(revisions::record)
        .distinct()
        .load(db)?)
}

/// Of the scholars' own columns, in any revision.
pub fn own_headings(db: &mut Db) -> Result<Vec<String>> {
    Ok(extras::table.select(extras::heading).distinct().load(db)?)
}
