//! Finds games and sources among all revisions, past ones too.

use diesel::prelude::*;

use super::schema::{revision_sources as sources, revisions};
use super::{Db, Result};

pub fn games(db: &mut Db) -> Result<Vec<String>> {
    Ok(revisions::table
        .select(revisions::game)
        .distinct()
        .load(db)?)
}

pub fn sources(db: &mut Db) -> Result<Vec<String>> {
    Ok(sources::table.select(sources::text).distinct().load(db)?)
}

/// The row ids of revisions, newest first.
pub fn of_game(db: &mut Db, name: &str) -> Result<Vec<i32>> {
    let naming = revisions::table.filter(revisions::game.eq(name));
    Ok(naming
        .select(revisions::id)
        .order(revisions::id.desc())
        .load(db)?)
}

/// The row ids of revisions, newest first.
pub fn of_source(db: &mut Db, text: &str) -> Result<Vec<i32>> {
    let citing = sources::table.filter(sources::text.eq(text));
    Ok(citing
        .select(sources::revision_id)
        .order(sources::revision_id.desc())
        .load(db)?)
}
