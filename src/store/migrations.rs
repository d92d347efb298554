//! Tells whose file this is and how old, before anything is written to it.

use std::path::Path;

use diesel::dsl::sql;
use diesel::migration::MigrationSource;
use diesel::prelude::*;
use diesel::sql_types::Integer;
use diesel::sqlite::Sqlite;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

use super::{Db, Error, Result, seals};

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();
/// The two marks that the migrations set in the file's header.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"LUDA");
const FORMAT_VERSION: i32 = 1;

diesel::table! {
    #[sql_name = "__diesel_schema_migrations"]
    applied (version) {
        version -> Text,
    }
}

#[derive(Debug, PartialEq)]
pub enum Format {
    Blank,
    Older,
    Current,
}

/// Only reads, so a foreign or newer file is refused untouched.
pub fn format(db: &mut Db, path: &Path) -> Result<Format> {
    let (application, version, tables): (i32, i32, i32) = diesel::select((
        sql::<Integer>("(SELECT application_id FROM pragma_application_id)"),
        sql::<Integer>("(SELECT user_version FROM pragma_user_version)"),
        sql::<Integer>("(SELECT count(*) FROM sqlite_schema)"),
    ))
    .get_result(db)
    .map_err(|error| Error::on_opening(path, &error))?;
    if (application, tables) == (0, 0) {
        return Ok(Format::Blank);
    }
    if application != APPLICATION_ID {
        return Err(Error::Foreign(path.to_owned()));
    }
    let known: Vec<String> = MigrationSource::<Sqlite>::migrations(&MIGRATIONS)
        .map_err(|error| Error::Other(error.to_string()))?
        .iter()
        .map(|migration| migration.name().version().to_string())
        .collect();
    let applied: Vec<String> = applied::table.select(applied::version).load(db)?;
    if version > FORMAT_VERSION || applied.iter().any(|version| !known.contains(version)) {
        return Err(Error::Newer(path.to_owned()));
    }
    Ok(if applied.len() < known.len() {
        Format::Older
    } else {
        Format::Current
    })
}

/// Runs those that the archive lacks, and seals the changes from before there were seals.
pub fn migrate(db: &mut Db) -> Result<()> {
    db.run_pending_migrations(MIGRATIONS)
        .map_err(|error| Error::from_message(error.to_string()))?;
    seals::extend(db)
}
