//! Which version of its method made each derived index.

use diesel::prelude::*;

use super::schema::index_versions;
use super::{Db, Result};

pub fn get(db: &mut Db, name: &str) -> Result<Option<i32>> {
    Ok(index_versions::table
        .find(name)
        .select(index_versions::version)
        .first(db)
        .optional()?)
}

pub fn set(db: &mut Db, name: &str, version: i32) -> Result<()> {
    diesel::replace_into(index_versions::table)
        .values((
            index_versions::name.eq(name),
            index_versions::version.eq(version),
        ))
        .execute(db)?;
    Ok(())
}
