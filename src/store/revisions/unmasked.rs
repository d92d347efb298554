//! Revisions with their suppressed text, for checksums and for writers, which must carry it forward.
//!
//! Nothing that is read here may be shown before it has been through [`super::mask`].

use diesel::prelude::*;

use super::Revision;
pub use super::read::load;
use crate::store::schema::revisions;
use crate::store::{Db, Result};

pub fn latest(db: &mut Db, record: &str) -> Result<Option<Revision>> {
    let id = revisions::table
        .filter(revisions::record.eq(record))
        .order(revisions::number.desc())
        .select(revisions::id)
        .first(db)
        .optional()?;
    Ok(load(db, id.as_slice())?.pop())
}

pub fn numbered(db: &mut Db, record: &str, number: i32) -> Result<Option<Revision>> {
    let ids = revisions::table
        .filter(revisions::record.eq(record))
        .filter(revisions::number.eq(number))
        .select(revisions::id)
        .load(db)?;
    Ok(load(db, &ids)?.pop())
}

/// Oldest first.
pub fn history(db: &mut Db, record: &str) -> Result<Vec<Revision>> {
    let ids = revisions::table
        .filter(revisions::record.eq(record))
        .order(revisions::number)
        .select(revisions::id)
        .load(db)?;
    load(db, &ids)
}
