//! What the automatic comparison finds in each revision.

use std::str::FromStr;

use diesel::connection::DefaultLoadingMode;
use diesel::deserialize::{self, FromSql, FromSqlRow};
use diesel::prelude::*;
use diesel::sql_types::Text;
use diesel::sqlite::{Sqlite, SqliteValue};

use super::schema::findings;
use crate::store::error::stored_name;
use crate::store::{Db, Result};

#[derive(Debug, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = findings)]
pub struct Row {
    pub kind: String,
    pub rank: i32,
    /// Whether `text` is a passage of the quotation.
    pub quoted: bool,
    pub text: String,
    pub message: String,
    pub detail: String,
}

pub fn add(db: &mut Db, revision: i32, rows: &[Row]) -> Result<()> {
    for row in rows {
        diesel::insert_into(findings::table)
            .values((findings::revision_id.eq(revision), row))
            .execute(db)?;
    }
    Ok(())
}

pub fn remove(db: &mut Db, revision: i32) -> Result<()> {
    diesel::delete(findings::table.filter(findings::revision_id.eq(revision))).execute(db)?;
    Ok(())
}

pub fn clear(db: &mut Db) -> Result<()> {
    diesel::delete(findings::table).execute(db)?;
    Ok(())
}

pub fn of_revision(db: &mut Db, revision: i32) -> Result<Vec<Row>> {
    Ok(findings::table
        .filter(findings::revision_id.eq(revision))
        .order(findings::id)
        .select(Row::as_select())
        .load(db)?)
}

/// A stored name, parsed without a copy of its text.
#[derive(FromSqlRow)]
struct Named<K>(K);

impl<K: FromStr> FromSql<Text, Sqlite> for Named<K> {
    fn from_sql(mut value: SqliteValue) -> deserialize::Result<Self> {
        Ok(Self(stored_name(value.read_text())?))
    }
}

/// Visits the revision, kind and rank of every finding, with its place among those of its revision that have this kind and rank.
pub fn each<K: FromStr + Copy + PartialEq + 'static>(
    db: &mut Db,
    mut visit: impl FnMut(i32, K, i32, usize),
) -> Result<()> {
    let columns = (findings::revision_id, findings::kind, findings::rank);
    let (mut last, mut nth) = (None, 0);
    for row in findings::table
        .order(columns)
        .select(columns)
        .load_iter::<(i32, Named<K>, i32), DefaultLoadingMode>(db)?
    {
        let (revision, Named(kind), rank) = row?;
        let row = Some((revision, kind, rank));
        nth = if row == last { nth + 1 } else { 0 };
        last = row;
        visit(revision, kind, rank, nth);
    }
    Ok(())
}
