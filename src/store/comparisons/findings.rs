//! What the automatic comparison finds in each revision.

use diesel::connection::DefaultLoadingMode;
use diesel::prelude::*;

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
}

pub fn add(db: &mut Db, revision: i32, rows: &[Row]) -> Result<()> {
    for row in rows {
        diesel::insert_into(findings::table)
            .values((findings::revision_id.eq(revision), row))
            .execute(db)?;
    }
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

/// Visits the revision, kind and rank of every finding, with its place among those of its revision that have this kind and rank.
pub fn each<K: std::str::FromStr>(
    db: &mut Db,
    mut visit: impl FnMut(i32, K, i32, usize),
) -> Result<()> {
    let columns = (findings::revision_id, findings::kind, findings::rank);
    let (mut last, mut nth) = (None, 0);
    for row in findings::table
        .order(columns)
        .select(columns)
        .load_iter::<(i32, String, i32), DefaultLoadingMode>(db)?
    {
        let row = Some(row?);
        nth = if row == last { nth + 1 } else { 0 };
        last = row;
        if let Some((revision, kind, rank)) = &last {
            visit(*revision, stored_name(kind)?, *rank, nth);
        }
    }
    Ok(())
}
