//! Named lists of records, and what each says of its members. Unlike history, these rows are replaced and deleted.

use diesel::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Db, Result, files};

diesel::table! {
    selections (key) {
        key -> Text,
        name -> Text,
        is_shared -> Bool,
        are_notes_shared -> Bool,
        made_by -> Nullable<Text>,
        made_at -> Text,
        checksum -> Nullable<Text>,
    }
}

diesel::table! {
    selection_marks (selection, record, field) {
        selection -> Text,
        record -> Text,
        field -> Text,
        text -> Text,
        reason -> Text,
        made_by -> Nullable<Text>,
        made_at -> Text,
        versions -> Text,
        checksum -> Nullable<Text>,
    }
}

#[derive(Clone, Queryable, Serialize)]
pub struct Head {
    #[serde(skip)]
    pub key: String,
    pub name: String,
    #[serde(rename = "shared")]
    pub is_shared: bool,
    #[serde(rename = "notes_shared")]
    pub are_notes_shared: bool,
    pub by: Option<String>,
    pub at: String,
}

impl Head {
    fn checksum(&self) -> String {
        let sharing = [self.is_shared, self.are_notes_shared];
        files::checksum(&json!([self.key, self.name, sharing, self.by, self.at]))
    }

    pub fn sharing(&self) -> &'static str {
        match (self.is_shared, self.are_notes_shared) {
            (false, _) => "private",
            (true, false) => "list shared, notes private",
            (true, true) => "list and notes shared",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Queryable, Serialize, Deserialize)]
pub struct Mark {
    pub record: String,
    pub field: String,
    pub text: String,
    pub reason: String,
    pub by: Option<String>,
    pub at: String,
    pub versions: String,
}

impl Mark {
    fn checksum(&self, key: &str) -> String {
        let said = [&self.record, &self.field, &self.text, &self.reason];
        files::checksum(&json!([key, said, self.by, self.at, self.versions]))
    }
}

pub fn all(db: &mut Db) -> Result<Vec<Head>> {
    Ok(heads(db)?.into_iter().map(|(head, _)| head).collect())
}

fn heads(db: &mut Db) -> Result<Vec<(Head, Option<String>)>> {
    use self::selections::dsl::*;
    let head = (key, name, is_shared, are_notes_shared, made_by, made_at);
    Ok(selections.order(name).select((head, checksum)).load(db)?)
}

/// The names of those that no longer say what was stored.
pub fn altered(db: &mut Db) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for (head, stored) in heads(db)? {
        let marks = checked_marks(db, &head.key)?.into_iter();
        let mut both = marks
            .map(|(mark, stored)| (mark.checksum(&head.key), stored))
            .chain([(head.checksum(), stored)]);
        if both.any(|(now, stored)| stored.is_some_and(|stored| stored != now)) {
            names.push(head.name.clone());
        }
    }
    Ok(names)
}

pub fn put(db: &mut Db, head: &Head) -> Result<()> {
    let checksum = head.checksum();
    let changeable = (
        selections::name.eq(&head.name),
        selections::is_shared.eq(head.is_shared),
        selections::are_notes_shared.eq(head.are_notes_shared),
        selections::checksum.eq(&checksum),
    );
    let fixed = (
        selections::key.eq(&head.key),
        selections::made_by.eq(&head.by),
        selections::made_at.eq(&head.at),
    );
    diesel::insert_into(selections::table)
        .values((changeable, fixed))
        .on_conflict(selections::key)
        .do_update()
        .set(changeable)
        .execute(db)?;
    Ok(())
}

/// Its marks go with it.
pub fn delete(db: &mut Db, key: &str) -> Result<()> {
    diesel::delete(selections::table.find(key)).execute(db)?;
    Ok(())
}

pub fn marks(db: &mut Db, key: &str) -> Result<Vec<Mark>> {
    let all = checked_marks(db, key)?;
    Ok(all.into_iter().map(|(mark, _)| mark).collect())
}

fn checked_marks(db: &mut Db, key: &str) -> Result<Vec<(Mark, Option<String>)>> {
    use self::selection_marks::dsl::*;
    let mark = (record, field, text, reason, made_by, made_at, versions);
    Ok(selection_marks
        .filter(selection.eq(key))
        .order((record, field))
        .select((mark, checksum))
        .load(db)?)
}

/// The keys of the selections that say this of a record.
pub fn saying(db: &mut Db, id: &str, what: &str) -> Result<Vec<String>> {
    use self::selection_marks::dsl::*;
    let said = selection_marks.filter(record.eq(id).and(field.eq(what)).and(text.ne("")));
    Ok(said.select(selection).load(db)?)
}

pub fn put_mark(db: &mut Db, key: &str, mark: &Mark) -> Result<()> {
    use self::selection_marks::dsl::*;
    diesel::replace_into(selection_marks)
        .values((
            selection.eq(key),
            record.eq(&mark.record),
            field.eq(&mark.field),
            text.eq(&mark.text),
            reason.eq(&mark.reason),
            made_by.eq(&mark.by),
            made_at.eq(&mark.at),
            versions.eq(&mark.versions),
            checksum.eq(mark.checksum(key)),
        ))
        .execute(db)?;
    Ok(())
}
