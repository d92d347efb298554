//! `verify` notices one changed byte in any column of any table.

use diesel::prelude::*;
use diesel::sql_types::Text;

use super::{FIRST_RELEASE, texts};
use crate::support::{TestArchive, assert_says};

/// SQLite's own checks cover the pages of the search index, the saved catalogue has tests of its own,
/// and the other two hold nothing that is shown. The order of findings counts, but not their row ids,
/// and nor does the number of unfinished work.
const COLUMNS: &str = "
    SELECT t.name AS \"table\", c.name, c.type AS kind FROM pragma_table_list t, pragma_table_info(t.name) c
    WHERE t.schema = 'main' AND t.type = 'table' AND t.name NOT LIKE 'sqlite%'
    AND t.name NOT IN ('__diesel_schema_migrations', 'index_versions', 'catalogue')
    AND (t.name, c.name) NOT IN (VALUES ('findings', 'id'), ('work_in_progress', 'id'))";

#[derive(QueryableByName)]
struct Column {
    #[diesel(sql_type = Text)]
    table: String,
    #[diesel(sql_type = Text)]
    name: String,
    #[diesel(sql_type = Text)]
    kind: String,
}

/// The first release's archive has something of every kind that it knew.
fn archive() -> TestArchive {
    let archive = TestArchive::of_file(FIRST_RELEASE);
    assert_says(&archive.ok(&["verify"]), "sound");
    let rules = "Each player has fourteen pieces. Pieces capture by hopping over an enemy piece. The player who captures all of the other pieces wins the game.";
    let record = serde_json::json!([{"id": "T.9", "game": "Test", "date": "whenever", "rules": rules,
        "content": "\"They play with stones, and nobody wrote down how.\" Tester 1900: 2."}]);
    archive.import("more.json", record.to_string());
    archive.ok(&["selection", "add", "Paper", "T.9", "--note", "A doubt"]);
    let begun = archive.curate().post("/edit/editor", &[("change", "T.1")]);
    assert_eq!(begun.status, 303);
    let drops =
        "SELECT 'DROP TRIGGER ' || name || ';' AS text FROM sqlite_schema WHERE type = 'trigger'";
    archive.tamper(&texts(&archive, drops).concat()).unwrap();
    archive
}

const LAWLESS: &str = "PRAGMA foreign_keys = OFF; PRAGMA ignore_check_constraints = ON;";

fn insert(table: &str, columns: &[Column]) -> String {
    let value = |column: &Column| match (column.name.as_str(), column.kind.as_str()) {
        ("change_id", _) => "(SELECT max(id) FROM changes)",
        ("part", _) => "'record'",
        (_, "TEXT") => "'test'",
        (_, "BLOB") => "x'01'",
        _ => "1",
    };
    let own = columns.iter().filter(|column| column.table == table);
    format!(
        "INSERT INTO {table} VALUES ({});",
        itertools::join(own.map(value), ", ")
    )
}

/// Gives each table of history that is still empty a row, and has the program seal it.
fn fill(archive: &TestArchive, columns: &[Column]) {
    let mut sql = format!(
        "{LAWLESS} INSERT INTO changes (summary, made_at) VALUES ('Test rows', '2000-01-01T00:00:00Z');"
    );
    for Column { table, .. } in columns.iter().filter(|column| column.name == "change_id") {
        if texts(archive, &format!("SELECT 'x' AS text FROM {table}")).is_empty() {
            sql += &insert(table, columns);
        }
    }
    archive.tamper(&sql).unwrap();
    archive.ok(&["settings", "title=Sealed"]);
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn verify_fails_whichever_column_has_a_byte_changed() {
    let sound = archive();
    let columns: Vec<Column> = diesel::sql_query(COLUMNS)
        .load(&mut sound.connect())
        .unwrap();
    fill(&sound, &columns);
    let file = std::fs::read(sound.db()).unwrap();
    for Column { table, name, kind } in &columns {
        let column = format!("\"{name}\"");
        let changed = match kind.as_str() {
            "TEXT" => format!("'~' || substr({column}, 2)"),
            _ if ["quoted", "is_shared", "are_notes_shared"].contains(&&**name) => {
                format!("NOT {column}")
            }
            "BLOB" => format!("unhex('7E' || substr(hex({column}), 3))"),
            _ => format!("{column} + 64"),
        };
        let copy = TestArchive::of_file(&file);
        let mut db = copy.connect();
        diesel::connection::SimpleConnection::batch_execute(&mut db, LAWLESS).unwrap();
        let update = format!(
            "UPDATE {table} SET {column} = coalesce({changed}, 1) WHERE {column} IS (SELECT max({column}) FROM {table})"
        );
        // An index that is rightly empty has no byte to change, and must stay empty.
        if diesel::sql_query(update).execute(&mut db).unwrap() == 0 {
            diesel::sql_query(insert(table, &columns))
                .execute(&mut db)
                .unwrap();
        }
        drop(db);
        assert!(!copy.run(&["verify"], b"").succeeded, "{table}.{name}");
    }
}
