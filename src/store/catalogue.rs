//! The one saved catalogue, as bytes.

use diesel::prelude::*;

use super::schema::catalogue;
use super::{Db, Result};

#[derive(Queryable, Insertable)]
#[diesel(table_name = catalogue)]
pub struct Saved {
    /// The change after which the archive stood so.
    pub change_id: i32,
    pub crc32: i64,
    pub bytes: Vec<u8>,
}

pub fn change(db: &mut Db) -> Result<Option<i32>> {
    Ok(catalogue::table
        .select(catalogue::change_id)
        .first(db)
        .optional()?)
}

pub fn get(db: &mut Db) -> Result<Option<Saved>> {
    Ok(catalogue::table.first(db).optional()?)
}

pub fn replace(db: &mut Db, saved: &Saved) -> Result<()> {
    clear(db)?;
    diesel::insert_into(catalogue::table)
        .values(saved)
        .execute(db)?;
    Ok(())
}

pub fn clear(db: &mut Db) -> Result<()> {
    diesel::delete(catalogue::table).execute(db)?;
    Ok(())
}
