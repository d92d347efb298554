//! Removes the sources' words and pictures from a throwaway copy of an archive.

use diesel::connection::SimpleConnection;
use diesel::prelude::*;
use diesel::sql_types::Text;

use super::schema::{changes, corrections, revision_proofs, revision_texts, revision_warnings};
use super::{Database, Result};
use crate::record::Field;

/// Every other table is emptied, so that one which is added later gives nothing away.
const KEPT: [&str; 16] = [
    "__diesel_schema_migrations",
    "changes",
    "corrections",
    "files",
    "index_versions",
    "revision_extras",
    "revision_points",
    "revision_proofs",
    "revision_sources",
    "revision_terms",
    "revision_texts",
    "revision_warnings",
    "revisions",
    "rulesets",
    "seals",
    "settings",
];

#[derive(QueryableByName)]
struct Named {
    #[diesel(sql_type = Text)]
    name: String,
}

/// Breaks the promise that nothing is overwritten, and every checksum. Never use it on a real archive.
pub fn remove_quotations(copy: &Database, placeholder: &str) -> Result<()> {
    let db = &mut copy.connection()?;
    db.batch_execute("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF;")?;
    let triggers: Vec<Named> =
        diesel::sql_query("SELECT name FROM sqlite_schema WHERE type = 'trigger'").load(db)?;
    let tables: Vec<Named> =
        diesel::sql_query("SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'").load(db)?;
    let quoted = |named: &Named| format!("\"{}\"", named.name.replace('"', "\"\""));
    for trigger in &triggers {
        db.batch_execute(&format!("DROP TRIGGER {}", quoted(trigger)))?;
    }
    for table in tables
        .iter()
        .filter(|table| !KEPT.contains(&table.name.as_str()))
    {
        db.batch_execute(&format!("DELETE FROM {}", quoted(table)))?;
    }
    super::search::clear(db)?;

    let content = Field::Content.name();
    diesel::update(revision_texts::table.filter(revision_texts::content.is_not_null()))
        .set(revision_texts::content.eq(placeholder))
        .execute(db)?;
    diesel::update(revision_proofs::table.filter(revision_proofs::original.is_not_null()))
        .set(revision_proofs::original.eq(placeholder))
        .execute(db)?;
    diesel::update(corrections::table.filter(corrections::field.eq(content)))
        .set(corrections::upstream.eq(placeholder))
        .execute(db)?;
    diesel::delete(revision_warnings::table.filter(revision_warnings::field.eq(content)))
        .execute(db)?;
    // The reason for a correction often repeats the words that were corrected.
    diesel::update(changes::table)
        .set(changes::reason.eq(None::<String>))
        .execute(db)?;
    Ok(())
}
