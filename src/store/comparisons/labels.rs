//! What language models made of records.

use diesel::prelude::*;
use itertools::Itertools;

use crate::store::{Db, Result, undoings};

diesel::table! {
    labels (id) {
        id -> Integer,
        change_id -> Integer,
        record -> Text,
        revision_id -> Integer,
        model -> Text,
        labelling -> Nullable<Text>,
    }
}

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = labels)]
pub struct Row {
    pub change_id: i32,
    pub record: String,
    pub revision_id: i32,
    pub model: String,
    /// `None` retracts the model's labels.
    pub labelling: Option<String>,
}

pub fn append(db: &mut Db, row: &Row) -> Result<()> {
    diesel::insert_into(labels::table).values(row).execute(db)?;
    Ok(())
}

/// The row that counts of each model, newest first.
pub fn of_record(db: &mut Db, id: &str, as_of: i32) -> Result<Vec<Row>> {
    let rows: Vec<Row> = labels::table
        .filter(labels::record.eq(id))
        .filter(labels::change_id.le(as_of))
        .order(labels::id.desc())
        .select(Row::as_select())
        .load(db)?;
    if rows.is_empty() {
        return Ok(rows);
    }
    let undone = undoings::undone(db, as_of)?;
    let standing = rows
        .into_iter()
        .filter(|row| !undone.contains_key(&row.change_id));
    let latest = standing.unique_by(|row| row.model.clone());
    Ok(latest.filter(|row| row.labelling.is_some()).collect())
}

/// The ids of the records that have a row from a change after the first and up to the second.
pub fn labelled(db: &mut Db, after: i32, until: i32) -> Result<Vec<String>> {
    Ok(labels::table
        .filter(labels::change_id.gt(after))
        .filter(labels::change_id.le(until))
        .select(labels::record)
        .load(db)?)
}

/// The ids of the records whose labels differ between one change and a later one.
pub fn labelled_between(db: &mut Db, after: i32, until: i32) -> Result<Vec<String>> {
    let mut ids = labelled(db, after, until)?;
    for change in undoings::turned(db, after, until)? {
        ids.extend(labelled(db, change - 1, change)?);
    }
    Ok(ids)
}
