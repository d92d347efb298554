//! Rulesets that are open in the editor, which are kept outside the history.

use diesel::prelude::*;

use super::{Db, Result, files};

diesel::table! {
    work_in_progress (id) {
        id -> Integer,
        text -> Text,
        base -> Nullable<Text>,
        version -> Integer,
        seen -> Integer,
        edited_by -> Text,
        edited_at -> Text,
        checksum -> Nullable<Text>,
    }
}
use work_in_progress as table;

#[derive(Clone, Default, Queryable, Selectable)]
#[diesel(table_name = work_in_progress)]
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

impl Work {
    fn checksum(&self) -> String {
        let texts = [&self.text, &self.edited_by, &self.edited_at];
        files::checksum(&serde_json::json!([
            texts,
            self.base,
            self.version,
            self.seen
        ]))
    }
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
            table::checksum.eq(work.checksum()),
        ))
        .returning(table::id)
        .get_result(db)?)
}

pub fn find(db: &mut Db, id: i32) -> Result<Option<Work>> {
    Ok(table::table
        .find(id)
        .select(Work::as_select())
        .first(db)
        .optional()?)
}

/// The last to be edited comes first.
pub fn all(db: &mut Db) -> Result<Vec<Work>> {
    let all = table::table.order(table::edited_at.desc());
    Ok(all.select(Work::as_select()).load(db)?)
}

/// The ids of those that no longer say what was stored.
pub fn altered(db: &mut Db) -> Result<Vec<i32>> {
    let all = table::table.select((Work::as_select(), table::checksum));
    let mut all: Vec<(Work, Option<String>)> = all.load(db)?;
    all.retain(|(work, stored)| stored.as_ref().is_some_and(|own| *own != work.checksum()));
    Ok(all.into_iter().map(|(work, _)| work.id).collect())
}

pub fn remove(db: &mut Db, id: i32) -> Result<()> {
    diesel::delete(table::table.find(id)).execute(db)?;
    Ok(())
}
