//! What the automatic comparison finds in each revision.

use diesel::prelude::*;

use crate::store::schema::findings;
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
