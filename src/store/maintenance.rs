//! SQLite's own checks and copies.

use std::path::Path;

use diesel::prelude::*;
use diesel::sql_types::Text;

use super::connection::address;
use super::reader::Reader;
use super::{Database, Db, Result};

#[derive(QueryableByName)]
struct Complaint {
    #[diesel(sql_type = Text)]
    text: String,
}

/// What SQLite finds wrong with the file's pages, indexes and references.
pub fn complaints(db: &mut Db) -> Result<Vec<String>> {
    let found: Vec<Complaint> = diesel::sql_query(
        "SELECT integrity_check AS text FROM pragma_integrity_check WHERE integrity_check <> 'ok'
         UNION ALL
         SELECT DISTINCT 'a row of ' || \"table\" || ' refers to a missing row of ' || parent
         FROM pragma_foreign_key_check",
    )
    .load(db)?;
    Ok(found.into_iter().map(|complaint| complaint.text).collect())
}

/// From a quicker check, which does not compare indexes with their tables.
pub fn first_complaint(db: &mut Db) -> Result<Option<String>> {
    let found: Complaint =
        diesel::sql_query("SELECT quick_check AS text FROM pragma_quick_check").get_result(db)?;
    Ok(Some(found.text).filter(|text| text != "ok"))
}

/// Copies one consistent state into a new file, while others read and write.
pub fn copy(database: &Database, target: &Path) -> Result<()> {
    let vacuum = diesel::sql_query("VACUUM INTO ?").bind::<Text, _>(address(target)?);
    let source = database.path();
    Reader::open(source)?.run(source, |db| Ok(vacuum.execute(db).map(drop)?))
}
