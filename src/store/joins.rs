//! Which spellings of games and sources have been joined.

use diesel::prelude::*;

use super::{Db, Result, undoings};

diesel::table! {
    joins (id) {
        id -> Integer,
        change_id -> Integer,
        kind -> Text,
        spelling -> Text,
        name -> Text,
    }
}

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = joins)]
pub struct Join {
    pub change_id: i32,
    /// `game` or `source`.
    pub kind: String,
    pub spelling: String,
    /// Under which the spelling's records are listed.
    pub name: String,
}

pub fn append(db: &mut Db, join: &Join) -> Result<()> {
    diesel::insert_into(joins::table).values(join).execute(db)?;
    Ok(())
}

/// Oldest first, without those of changes that were undone.
pub fn standing(db: &mut Db, as_of: i32) -> Result<Vec<Join>> {
    let mut all: Vec<Join> = all(db)?;
    all.retain(|join| join.change_id <= as_of);
    if !all.is_empty() {
        let undone = undoings::undone(db, as_of)?;
        all.retain(|join| !undone.contains_key(&join.change_id));
    }
    Ok(all)
}

/// Oldest first, whether or not they were undone.
pub fn all(db: &mut Db) -> Result<Vec<Join>> {
    let all = joins::table.order(joins::id);
    Ok(all.select(Join::as_select()).load(db)?)
}
