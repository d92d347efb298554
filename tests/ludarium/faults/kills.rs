//! The program dies in the middle of writing.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use serde_json::Value;

use super::conditions::killed_at;
use super::{count, records, small, wait_until};
use crate::support::{TestArchive, assert_says};

/// Evenly spread up to the size that the finished file has, and so through the log and then the file.
fn moments(finished: &TestArchive, how_many: u64) -> impl Iterator<Item = u64> {
    let last = finished.db().metadata().unwrap().len() - 1024;
    (0..how_many).map(move |step| last * step / (how_many - 1))
}

#[test]
fn an_import_killed_at_any_moment_is_stored_whole_or_not_at_all() {
    let finished = small();
    let (file, old) = (fs::read(finished.db()).unwrap(), finished.ok(&["export"]));
    finished.ok(&["import", "more.json"]);
    let more = finished.path("more.json");
    let import = ["import", more.to_str().unwrap()];

    let mut counts = BTreeSet::new();
    for moment in moments(&finished, 8) {
        let archive = TestArchive::of_file(&file);
        killed_at(&archive, moment).run(&import, b"");
        assert_says(&archive.ok(&["verify"]), "sound");
        let stored = count(&archive);
        counts.insert(stored);
        if stored == 3 {
            assert_eq!(archive.ok(&["export"]), old, "killed at byte {moment}");
            assert_says(&archive.ok(&import), "57 new, 3 changed");
        } else {
            assert_says(&archive.ok(&import), "60 unchanged");
        }
    }
    assert_eq!(
        counts,
        [3, 60].into(),
        "it died before and after the commit"
    );
}

#[test]
fn an_import_killed_beside_a_server_leaves_it_serving_and_the_archive_open_to_writers() {
    let archive = small();
    let server = archive.serve();
    archive.write("many.json", records(1500, "New Game").to_string());
    let mut command = archive.command(&["import", "many.json"]);
    let quiet = command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut import = quiet.spawn().unwrap();
    wait_until("the import writes", || {
        let log = archive.path("ludarium.db-wal").metadata();
        log.is_ok_and(|log| log.len() > 0) || import.try_wait().unwrap().is_some()
    });
    import.kill().unwrap();
    import.wait().unwrap();

    archive.ok(&super::CORRECT);
    let served = server.json("/evidence.json").as_array().unwrap().len();
    assert!([3, 1500].contains(&served), "{served}");
    assert_eq!(count(&archive), served);
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn a_first_start_killed_at_any_moment_leaves_no_half_made_archive() {
    let finished = TestArchive::bundled();
    let summaries = |archive: &TestArchive| {
        let changes = archive.json(&["changes"]);
        let summary = |change: &Value| change["summary"].clone();
        changes
            .as_array()
            .unwrap()
            .iter()
            .map(summary)
            .collect::<Vec<_>>()
    };
    let whole = summaries(&finished);
    // Halfway through the log, and as the log is copied into the file.
    for moment in moments(&finished, 3).skip(1) {
        let archive = TestArchive::absent();
        killed_at(&archive, moment).fails(&["init"]);
        let server = archive.serve();
        assert_eq!(server.json("/evidence.json").as_array().unwrap().len(), 2);
        assert_eq!(summaries(&archive), whole);
    }
}

#[test]
fn an_empty_archive_killed_as_it_is_made_is_either_there_or_can_be_made_again() {
    let init = ["init", "--empty"];
    for moment in moments(&TestArchive::empty(), 10) {
        let archive = TestArchive::absent();
        killed_at(&archive, moment).run(&init, b"");
        let again = archive.run(&init, b"");
        assert!(
            again.succeeded || again.stderr.contains("already"),
            "{}",
            again.stderr
        );
        assert_says(&archive.ok(&["verify"]), "sound");
    }
}

/// As a program that knew only the first migration, and indexed in another way, would have left it.
pub fn make_older(archive: &TestArchive) {
    let migration = include_str!("../../../migrations/0002_comparisons/up.sql");
    let tables: Vec<&str> = migration.split("CREATE TABLE ").skip(1).collect();
    assert!(!tables.is_empty());
    for table in tables.iter().rev() {
        let name = table.split(' ').next().unwrap();
        archive.tamper(&format!("DROP TABLE {name}")).unwrap();
    }
    // 0008 and 0014 add columns to those tables.
    let forget =
        "DROP TABLE arrivals; DROP TABLE settlements; ALTER TABLE undoings DROP COLUMN subject;
                  DELETE FROM __diesel_schema_migrations WHERE version IN ('0002', '0008', '0014');
                  UPDATE index_versions SET version = -1";
    archive.tamper(forget).unwrap();
}

#[test]
fn a_migration_killed_at_any_moment_is_finished_by_the_next_start() {
    let older = small();
    let records = older.ok(&["export"]);
    make_older(&older);
    let file = fs::read(older.db()).unwrap();
    // The log of a migration is short, so the early moments are close together.
    let early = (32..120).step_by(12).map(|kibibytes| kibibytes << 10);
    let mut deaths = 0;
    for moment in early.chain(moments(&older, 3)) {
        let archive = TestArchive::of_file(&file);
        deaths += usize::from(!killed_at(&archive, moment).run(&["changes"], b"").succeeded);
        assert_says(&archive.ok(&["verify"]), "sound");
        assert_eq!(archive.ok(&["export"]), records, "killed at byte {moment}");
    }
    assert!(deaths > 3, "only {deaths} runs were cut short");
}

#[test]
fn a_killed_backup_or_export_never_looks_like_a_whole_one() {
    let archive = small();
    archive.ok(&["import", "more.json"]);
    archive.write("records.csv", "earlier");
    let dying = killed_at(&archive, 40 << 10);
    dying.fails(&["backup", "copy.db"]);
    dying.fails(&["export", "--output", "records.csv"]);
    assert!(!archive.path("copy.db").exists());
    assert_eq!(fs::read(archive.path("records.csv")).unwrap(), b"earlier");
}
