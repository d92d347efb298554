//! Finds revisions by their record or their change, and the ids and headings that they have.

use diesel::prelude::*;

use super::Proof;
use crate::store::files::File;
use crate::store::schema::{revision_extras as extras, revision_proofs as proofs, revisions};
use crate::store::{Db, Error, Result};

/// Every revision, chain by chain.
pub fn all_ids(db: &mut Db) -> Result<Vec<i32>> {
    Ok(revisions::table
        .order((revisions::record, revisions::number))
        .select(revisions::id)
        .load(db)?)
}

pub fn proof(db: &mut Db, revision: i32) -> Result<Proof> {
    proofs::table
        .find(revision)
        .select((proofs::checksum, proofs::original))
        .first(db)
        .optional()?
        .ok_or_else(|| Error::Damaged(format!("revision row {revision} has no checksum")))
}

/// The row id of a record's revision after a change, unless it was withdrawn or not yet there.
pub fn standing_row(db: &mut Db, record: &str, as_of: i32) -> Result<Option<i32>> {
    let head: Option<(i32, bool)> = revisions::table
        .filter(revisions::record.eq(record))
        .filter(revisions::change_id.le(as_of))
        .order(revisions::number.desc())
        .select((revisions::id, revisions::withdrawn))
        .first(db)
        .optional()?;
    Ok(head.and_then(|(row, withdrawn)| (!withdrawn).then_some(row)))
}

/// The change that made the revision after this one.
pub fn superseded_at(db: &mut Db, record: &str, number: i32) -> Result<Option<i32>> {
    Ok(revisions::table
        .filter(revisions::record.eq(record))
        .filter(revisions::number.eq(number.saturating_add(1)))
        .select(revisions::change_id)
        .first(db)
        .optional()?)
}

/// The ids of the records that are withdrawn now.
pub fn withdrawn(db: &mut Db) -> Result<Vec<String>> {
    let later = diesel::alias!(revisions as later);
    let successors = later
        .filter(later.field(revisions::record).eq(revisions::record))
        .filter(later.field(revisions::number).gt(revisions::number));
    Ok(revisions::table
        .filter(revisions::withdrawn)
        .filter(diesel::dsl::not(diesel::dsl::exists(successors)))
        .order(revisions::record)
        .select(revisions::record)
        .load(db)?)
}

/// The ids of the records that were revised after one change and up to another. An id may come twice.
pub fn revised_between(db: &mut Db, after: i32, until: i32) -> Result<Vec<String>> {
    Ok(revisions::table
        .filter(revisions::change_id.gt(after))
        .filter(revisions::change_id.le(until))
        .select(revisions::record)
        .load(db)?)
}

/// The row ids of the revisions that a change made.
pub fn made_by(db: &mut Db, change: i32) -> Result<Vec<i32>> {
    Ok(revisions::table
        .filter(revisions::change_id.eq(change))
        .order(revisions::id)
        .select(revisions::id)
        .load(db)?)
}

/// The row and id of each standing record that has no revision but one from this change, in the order of rows.
pub fn sole_revisions(db: &mut Db, change: i32) -> Result<Vec<(i32, String)>> {
    let revised = revisions::table
        .filter(revisions::change_id.ge(change))
        .filter(revisions::number.gt(1));
    let revised: Vec<String> = revised.select(revisions::record).load(db)?;
    let revised = std::collections::HashSet::<String>::from_iter(revised);
    let mut made: Vec<(i32, String)> = revisions::table
        .filter(revisions::change_id.eq(change))
        .filter(diesel::dsl::not(revisions::withdrawn))
        .order(revisions::id)
        .select((revisions::id, revisions::record))
        .load(db)?;
    made.retain(|(_, id)| !revised.contains(id));
    Ok(made)
}

/// The ids of the records that have a revision from a file.
pub fn read_from(db: &mut Db, file: &File) -> Result<Vec<String>> {
    Ok(revisions::table
        .filter(revisions::change_id.eq(file.change))
        .filter(revisions::file_id.eq(file.id))
        .order(revisions::id)
        .select(revisions::record)
        .load(db)?)
}

/// The row ids of the current revisions of all records that stand.
pub fn standing_rows(db: &mut Db) -> Result<Vec<i32>> {
    let newest_first: Vec<(String, i32, bool)> = revisions::table
        .order((revisions::record.desc(), revisions::number.desc()))
        .select((revisions::record, revisions::id, revisions::withdrawn))
        .load(db)?;
    let chains = newest_first.chunk_by(|one, other| one.0 == other.0);
    let heads = chains.filter_map(<[_]>::first);
    Ok(heads
        .filter_map(|(_, row, withdrawn)| (!withdrawn).then_some(*row))
        .collect())
}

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
