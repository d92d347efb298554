//! Makes one connection blind to the sources' words and pictures, or to all but some records.
//! The archive's file is not touched.
//!
//! SQLite looks for a name among a connection's temporary views first, so each of them stands in for its table.

use diesel::connection::SimpleConnection;
use diesel::prelude::*;
use diesel::sql_types::Text;
use itertools::Itertools;

use super::{Db, Result};
use crate::record::notice::LEFT_OUT;

/// Every other table looks empty, so that one which is added later gives nothing away.
const KEPT: [&str; 24] = [
    "__diesel_schema_migrations",
    "arrivals",
    "changes",
    "corrections",
    "files",
    "index_versions",
    "joins",
    "masked_reasons",
    "placings",
    "revision_extras",
    "revision_points",
    "revision_proofs",
    "revision_sources",
    "revision_terms",
    "revision_texts",
    "revision_warnings",
    "revisions",
    "ruleset_withdrawals",
    "rulesets",
    "seals",
    "settings",
    "settlements",
    "suppressions",
    "undoings",
];

/// These too are seen, unless quotations are hidden.
const QUOTING: [&str; 8] = [
    "blobs",
    "figure_removals",
    "figures",
    "findings",
    "fingerprints",
    "labels",
    "profiles",
    "reviews",
];

/// The ids of all that is to be seen.
pub struct Part {
    pub records: Vec<String>,
    pub rulesets: Vec<String>,
}

#[derive(QueryableByName)]
struct Column {
    #[diesel(sql_type = Text)]
    table_name: String,
    #[diesel(sql_type = Text)]
    name: String,
}

pub fn narrow(db: &mut Db, part: Option<&Part>, quotations: bool) -> Result<()> {
    if quotations && part.is_none() {
        return Ok(());
    }
    let columns: Vec<Column> = diesel::sql_query(
        "SELECT list.name AS table_name, info.name AS name
         FROM pragma_table_list AS list, pragma_table_info(list.name, 'main') AS info
         WHERE list.schema = 'main' AND list.type = 'table' AND list.name NOT LIKE 'sqlite%'
         ORDER BY list.name, info.cid",
    )
    .load(db)?;
    db.batch_execute("PRAGMA temp_store = MEMORY;")?;
    if let Some(part) = part {
        choose(db, "chosen_records", &part.records)?;
        choose(db, "chosen_rulesets", &part.rulesets)?;
    }
    for (table, columns) in &columns.iter().chunk_by(|column| &column.table_name) {
        let names = columns.map(|column| &*column.name).collect_vec();
        let shown = names.iter().map(|name| match quotations {
            true => quoted(name),
            false => format!("{} AS {}", cell(table, name), quoted(name)),
        });
        let shown = shown.collect_vec().join(", ");
        let chosen = part.map_or("true", |_| chosen_rows(table, &names));
        let rows = format!("({}) AND {chosen}", rows(table, quotations));
        let table = quoted(table);
        db.batch_execute(&format!(
            "CREATE TEMP VIEW {table} AS SELECT {shown} FROM main.{table} WHERE {rows}"
        ))?;
    }
    Ok(())
}

fn choose(db: &mut Db, table: &str, ids: &[String]) -> Result<()> {
    db.batch_execute(&format!(
        "CREATE TEMP TABLE {table} (chosen TEXT PRIMARY KEY)"
    ))?;
    diesel::sql_query(format!(
        "INSERT INTO {table} SELECT value FROM json_each(?)"
    ))
    .bind::<Text, _>(serde_json::json!(ids).to_string())
    .execute(db)?;
    Ok(())
}

fn chosen_rows(table: &str, columns: &[&str]) -> &'static str {
    match table {
        "rulesets" | "ruleset_withdrawals" => "name IN chosen_rulesets",
        "blobs" => "sha256 IN (SELECT sha256 FROM main.figures WHERE record IN chosen_records)",
        _ if columns.contains(&"record") => "record IN chosen_records",
        _ if columns.contains(&"revision_id") => {
            "revision_id IN (SELECT id FROM main.revisions WHERE record IN chosen_records)"
        }
        _ => "true",
    }
}

/// Whether this connection is blind to them.
pub fn hides_quotations(db: &mut Db) -> Result<bool> {
    let views = format!("EXISTS (SELECT 1 FROM sqlite_temp_schema WHERE instr(sql, '{LEFT_OUT}'))");
    Ok(diesel::select(diesel::dsl::sql::<diesel::sql_types::Bool>(&views)).get_result(db)?)
}

fn cell(table: &str, column: &str) -> String {
    let left_out = |when: &str| format!("iif({when}, '{LEFT_OUT}', {column})");
    match (table, column) {
        ("revision_texts", "content") | ("revision_proofs", "original") => {
            left_out(&format!("{column} IS NOT NULL"))
        }
        ("arrivals", "entry") => left_out("true"),
        ("corrections", "upstream") => left_out("field = 'content'"),
        // The reason for a correction often repeats the words that were corrected. A suppression's is its notice.
        ("changes", "reason") => {
            "iif(id IN (SELECT change_id FROM main.suppressions WHERE until IS NULL), reason, NULL)"
                .into()
        }
        _ => quoted(column),
    }
}

fn rows(table: &str, quotations: bool) -> &'static str {
    match table {
        _ if quotations && (KEPT.contains(&table) || QUOTING.contains(&table)) => "true",
        "revision_warnings" => "field <> 'content'",
        "masked_reasons" => {
            "change IN (SELECT change_id FROM main.suppressions WHERE until IS NULL)"
        }
        _ if KEPT.contains(&table) => "true",
        _ => "false",
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
