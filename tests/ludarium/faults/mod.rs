//! What can go wrong around the program: nothing may be lost, and the message must say what to do.
//!
//! No test here depends on how fast the machine is. Each waits for a condition, or is stopped by a
//! limit that the system counts in bytes or in the program's own processor time.

mod changed_bytes;
mod client;
mod conditions;
mod crowds;
mod damage;
mod downloads;
mod floods;
mod full_disk;
mod kills;
mod limits;
mod read_only;
mod restoring;
mod stopping;

use std::time::{Duration, Instant};

use diesel::{QueryableByName, RunQueryDsl};
use serde_json::{Value, json};

use crate::support::TestArchive;

const FIRST_RELEASE: &[u8] = include_bytes!("../../compatibility/0.1.0/archive.db");
const PATIENCE: Duration = Duration::from_secs(180);
const CORRECT: [&str; 7] = [
    "correct",
    "T.0",
    "date=1900",
    "--by",
    "Tester A",
    "--why",
    "A test",
];

/// Records from `T.0` on, each of which names its edition.
fn records(count: usize, edition: &str) -> Value {
    let record = |number| {
        // The dashes take room on the disk, and no time to index.
        let content = format!("Synthetic words {number}. {}", "-".repeat(800));
        json!({"id": format!("T.{number}"), "game": edition, "content": content})
    };
    (0..count).map(record).collect()
}

/// Three records, and beside them `more.json`, which changes those and adds more.
fn small() -> TestArchive {
    let archive = TestArchive::holding(&records(3, "Old Game"));
    archive.write("more.json", records(60, "New Game").to_string());
    archive
}

fn count(archive: &TestArchive) -> usize {
    archive.json(&["export"]).as_array().unwrap().len()
}

#[derive(QueryableByName)]
struct Row {
    #[diesel(sql_type = diesel::sql_types::Text)]
    text: String,
}

/// The column `text` of a query.
fn texts(archive: &TestArchive, sql: &str) -> Vec<String> {
    let rows = diesel::sql_query(sql).load::<Row>(&mut archive.connect());
    rows.unwrap().into_iter().map(|row| row.text).collect()
}

fn file_names(archive: &TestArchive) -> Vec<String> {
    let entries = std::fs::read_dir(archive.path("")).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
