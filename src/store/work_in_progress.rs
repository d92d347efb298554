//! Rulesets that are open in the editor, which are kept outside the history.

use diesel::prelude::*;

use super::{Db, Result};

diesel::table! {
    work_in_progress (id) {
        id -> Integer,
        text -> Text,
        base -> Nullable<Text>,
        version -> Integer,
        seen -> Integer,
        edited_by -> Text,
        edited_at -> Text,
    }
}
use work_in_progress as table;

#[derive(Clone, Default, Queryable)]
pub struct Work {
    pub id: i32,
    pub text: String,
    /// The stored revision that it began from.
    pub base: Option<String>,
    pub version: i32,
    /// The archive's latest change when it was last edited.
    pub seen: i32,
    pub edited_by: String,
    pub edited_at: String,
}

/// Stores it in place of the work with its id, or as new work if that is 0. Gives its id.
pub fn put(db: &mut Db, work: &Work) -> Result<i32> {
    Ok(diesel::replace_into(table::table)
        .values((
            (work.id != 0).then_some(table::id.eq(work.id)),
            table::text.eq(&work.text),
            table::base.eq(&work.base),
            table::version.eq(work.version),
            table::seen.eq(work.seen),
            table::edited_by.eq(&work.edited_by),
            table::edited_at.eq(&work.edited_at),
        ))
        .returning(table::id)
        .get_result(db)?)
}

pub fn find(db: &mut Db, id: i32) -> Result<Option<Work>> {
    Ok(table::table.find(id).first(db).optional()?)
}

/// The last to be edited comes first.
pub fn all(db: &mut Db) -> Result<Vec<Work>> {
    Ok(table::table.order(table::edited_at.desc()).load(db)?)
}

pub fn remove(db: &mut Db, id: i32) -> Result<()> {
    diesel::delete(table::table.find(id)).execute(db)?;
    Ok(())
}
