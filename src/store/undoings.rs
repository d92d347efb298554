//! Which changes have been undone.

use std::collections::HashMap;

use diesel::prelude::*;

use super::{Db, Result};

diesel::table! {
    undoings (id) {
        id -> Integer,
        change_id -> Integer,
        undone_id -> Integer,
    }
}

/// For each change that stands undone, the change that undid it.
pub type Undone = HashMap<i32, i32>;

pub fn append(db: &mut Db, change: i32, undone: i32) -> Result<()> {
    diesel::insert_into(undoings::table)
        .values((
            undoings::change_id.eq(change),
            undoings::undone_id.eq(undone),
        ))
        .execute(db)?;
    Ok(())
}

/// An undoing that was itself undone does not count.
pub fn undone(db: &mut Db, as_of: i32) -> Result<Undone> {
    let newest_first: Vec<(i32, i32)> = undoings::table
        .filter(undoings::change_id.le(as_of))
        .order(undoings::id.desc())
        .select((undoings::change_id, undoings::undone_id))
        .load(db)?;
    let mut undone = Undone::new();
    for (change, target) in newest_first {
        if !undone.contains_key(&change) {
            undone.insert(target, change);
        }
    }
    Ok(undone)
}

/// The changes that stand undone after only one of two changes.
pub fn turned(db: &mut Db, one: i32, other: i32) -> Result<Vec<i32>> {
    let (earlier, later) = (undone(db, one)?, undone(db, other)?);
    let all = earlier.keys().chain(later.keys()).copied();
    Ok(all
        .filter(|change| earlier.contains_key(change) != later.contains_key(change))
        .collect())
}

/// The change that an undoing reverses or brings back, through any undoings between. Any other change is its own.
pub fn first_cause(db: &mut Db, change: i32) -> Result<i32> {
    let target = undoings::table
        .filter(undoings::change_id.eq(change))
        .filter(undoings::undone_id.lt(change))
        .select(undoings::undone_id)
        .first(db)
        .optional()?;
    target.map_or(Ok(change), |earlier| first_cause(db, earlier))
}
