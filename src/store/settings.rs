//! The archive's settings, each kept with its earlier values.

use diesel::prelude::*;

use super::schema::settings;
use super::{Db, Result};

pub fn append(db: &mut Db, change: i32, name: &str, value: &str) -> Result<()> {
    diesel::insert_into(settings::table)
        .values((
            settings::change_id.eq(change),
            settings::name.eq(name),
            settings::value.eq(value),
        ))
        .execute(db)?;
    Ok(())
}

/// Names and values in the order in which they were set.
pub fn as_of(db: &mut Db, change: i32) -> Result<Vec<(String, String)>> {
    Ok(settings::table
        .filter(settings::change_id.le(change))
        .order(settings::id)
        .select((settings::name, settings::value))
        .load(db)?)
}
