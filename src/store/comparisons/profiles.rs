//! What the program reads in each revision for the facets, as bytes.

use diesel::prelude::*;

use crate::store::{Db, Result};

diesel::table! {
    profiles (revision_id) {
        revision_id -> Integer,
        bytes -> Binary,
    }
}

pub fn add(db: &mut Db, revision: i32, bytes: &[u8]) -> Result<()> {
    diesel::insert_into(profiles::table)
        .values((
            profiles::revision_id.eq(revision),
            profiles::bytes.eq(bytes),
        ))
        .execute(db)?;
    Ok(())
}

pub fn remove(db: &mut Db, revision: i32) -> Result<()> {
    diesel::delete(profiles::table.find(revision)).execute(db)?;
    Ok(())
}

pub fn clear(db: &mut Db) -> Result<()> {
    diesel::delete(profiles::table).execute(db)?;
    Ok(())
}

pub fn of_revision(db: &mut Db, revision: i32) -> Result<Option<Vec<u8>>> {
    let bytes = profiles::table.find(revision).select(profiles::bytes);
    Ok(bytes.first(db).optional()?)
}
