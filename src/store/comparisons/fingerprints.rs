//! Hashes of each revision's description and quotation.

use diesel::dsl::{exists, not};
use diesel::prelude::*;

use crate::store::schema::{fingerprints, revisions};
use crate::store::{Db, Result};

/// Of the description, and of the quotation.
pub type Hashes = (i64, i64);

pub fn add(db: &mut Db, revision: i32, (description, quotation): Hashes) -> Result<()> {
    let row = (
        fingerprints::revision_id.eq(revision),
        fingerprints::description.eq(description),
        fingerprints::quotation.eq(quotation),
    );
    diesel::insert_into(fingerprints::table)
        .values(row)
        .execute(db)?;
    Ok(())
}

pub fn remove(db: &mut Db, revision: i32) -> Result<()> {
    diesel::delete(fingerprints::table.find(revision)).execute(db)?;
    Ok(())
}

pub fn clear(db: &mut Db) -> Result<()> {
    diesel::delete(fingerprints::table).execute(db)?;
    Ok(())
}

pub fn of_revision(db: &mut Db, revision: i32) -> Result<Option<Hashes>> {
    Ok(fingerprints::table
        .find(revision)
        .select((fingerprints::description, fingerprints::quotation))
        .first(db)
        .optional()?)
}

/// The records that stood with this description after a change: each one's id, and the hash of its quotation.
pub fn sharing(db: &mut Db, description: i64, as_of: i32) -> Result<Vec<(String, i64)>> {
    let later = diesel::alias!(revisions as later);
    let successors = later
        .filter(later.field(revisions::record).eq(revisions::record))
        .filter(later.field(revisions::number).gt(revisions::number))
        .filter(later.field(revisions::change_id).le(as_of));
    Ok(revisions::table
        .inner_join(fingerprints::table.on(fingerprints::revision_id.eq(revisions::id)))
        .filter(fingerprints::description.eq(description))
        .filter(revisions::change_id.le(as_of))
        .filter(not(revisions::withdrawn))
        .filter(not(exists(successors)))
        .order(revisions::record)
        .select((revisions::record, fingerprints::quotation))
        .load(db)?)
}
