//! When rulesets were withdrawn and restored.

use std::collections::HashMap;

use diesel::prelude::*;

use super::{Db, Result, undoings};

diesel::table! {
    ruleset_withdrawals (id) {
        id -> Integer,
        change_id -> Integer,
        name -> Text,
        withdrawn -> Bool,
    }
}

#[derive(Queryable)]
pub struct Row {
    /// The ruleset's.
    pub id: String,
    /// False where it was restored.
    pub withdrawn: bool,
    pub change: i32,
}

pub fn append(db: &mut Db, change: i32, id: &str, withdrawn: bool) -> Result<()> {
    diesel::insert_into(ruleset_withdrawals::table)
        .values((
            ruleset_withdrawals::change_id.eq(change),
            ruleset_withdrawals::name.eq(id),
            ruleset_withdrawals::withdrawn.eq(withdrawn),
        ))
        .execute(db)?;
    Ok(())
}

/// Oldest first, whether or not they were undone.
pub fn all(db: &mut Db) -> Result<Vec<Row>> {
    Ok(ruleset_withdrawals::table
        .order(ruleset_withdrawals::id)
        .select((
            ruleset_withdrawals::name,
            ruleset_withdrawals::withdrawn,
            ruleset_withdrawals::change_id,
        ))
        .load(db)?)
}

/// The ids that stood withdrawn after a change, each with the change that withdrew it.
pub fn withdrawn(db: &mut Db, as_of: i32) -> Result<HashMap<String, i32>> {
    let (rows, mut withdrawn) = (all(db)?, HashMap::new());
    if rows.is_empty() {
        return Ok(withdrawn);
    }
    let undone = undoings::undone(db, as_of)?;
    let counts = |row: &Row| row.change <= as_of && !undone.contains_key(&row.change);
    for row in rows.into_iter().filter(counts) {
        match row.withdrawn {
            true => withdrawn.insert(row.id, row.change),
            false => withdrawn.remove(&row.id),
        };
    }
    Ok(withdrawn)
}
