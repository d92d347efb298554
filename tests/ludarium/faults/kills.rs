//! The program dies in the middle of writing.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use serde_json::Value;

use super::conditions::killed_at;
use super::{CORRECT, count, records, small, texts, wait_until};
use crate::support::{TestArchive, assert_says};

/// Evenly spread up to the size that the finished file has, and so through the log and then the file.
fn moments(finished: &TestArchive, how_many: u64) -> impl Iterator<Item = u64> {
    let last = finished.db().metadata().unwrap().len() - 1024;
    (0..how_many).map(move |step| last * step / (how_many - 1))
}

/// How many rows each table has. It is read from a copy, so that the program must recover the archive by itself.
fn tables(archive: &TestArchive) -> Vec<String> {
    let copy = TestArchive::of_file(&fs::read(archive.db()).unwrap());
    if let Ok(log) = fs::read(archive.path("ludarium.db-wal")) {
        copy.write("ludarium.db-wal", log);
    }
    let counts = "SELECT format('SELECT %Q || count(*) AS text FROM %s', name || ' ', name) AS text
                  FROM sqlite_schema WHERE type = 'table' ORDER BY name";
    texts(&copy, &texts(&copy, counts).join(" UNION ALL "))
}

fn exported(archive: &TestArchive) -> Value {
    let mut all = archive.json(&["export"]);
    for record in all.as_array_mut().unwrap() {
        record["provenance"]["at"].take();
    }
    all
}

/// Kills a command at moments that close in on its commit from both sides. Each time the archive must be as it was or
/// as the command leaves it, and end up like one whose command was never killed.
#[track_caller]
fn assert_whole_or_not_at_all(start: &TestArchive, command: &[&str]) {
    const PAGE: u64 = 4096;
    let (file, before) = (fs::read(start.db()).unwrap(), tables(start));
    start.ok(command);
    let (after, records) = (tables(start), exported(start));
    assert_ne!(before, after);

    // Below this, SQLite cannot even make the index of its log.
    let (mut early, mut late) = (8 * PAGE, start.db().metadata().unwrap().len());
    let (mut deaths_before, mut deaths_after) = (0, 0);
    while late - early > PAGE {
        let (archive, moment) = (TestArchive::of_file(&file), early.midpoint(late));
        let run = killed_at(&archive, moment).command(command).output();
        let log = archive.path("ludarium.db-wal").metadata();
        let died_writing =
            run.unwrap().status.signal().is_some() && log.is_ok_and(|log| log.len() > 0);
        let found = tables(&archive);
        if found == before {
            (early, deaths_before) = (moment, deaths_before + usize::from(died_writing));
            archive.ok(command);
        } else {
            assert_eq!(found, after, "killed at byte {moment}");
            (late, deaths_after) = (moment, deaths_after + usize::from(died_writing));
        }
        assert_says(&archive.ok(&["verify"]), "sound");
        assert_eq!(tables(&archive), after, "killed at byte {moment}");
        assert_eq!(exported(&archive), records, "killed at byte {moment}");
    }
    assert!(
        deaths_before > 0 && deaths_after > 0,
        "it died {deaths_before} times before its commit, and {deaths_after} times after"
    );
}

fn signed<'a>(command: &[&'a str]) -> Vec<&'a str> {
    [command, &["--by", "Tester B", "--why", "A test"]].concat()
}

#[test]
fn an_import_killed_at_any_moment_is_stored_whole_or_not_at_all() {
    let archive = small();
    let more = archive.path("more.json");
    assert_whole_or_not_at_all(&archive, &["import", more.to_str().unwrap()]);
}

#[test]
fn an_undo_killed_at_any_moment_is_stored_whole_or_not_at_all() {
    let archive = small();
    archive.ok(&["import", "more.json"]);
    assert_whole_or_not_at_all(&archive, &signed(&["undo", "3"]));
}

#[test]
fn a_merge_killed_at_any_moment_is_stored_whole_or_not_at_all() {
    let (archive, other) = (small(), small());
    archive.ok(&CORRECT);
    other.import("records.json", records(12, "New Game").to_string());
    other.ok(&signed(&["correct", "T.0", "date=1800"]));
    other.ok(&signed(&["suppress", "T.1", "content"]));
    other.ok(&["selection", "add", "Paper", "T.0"]);
    other.ok(&["selection", "share", "Paper"]);
    let bundle = other.path("sent.zip");
    let bundle = bundle.to_str().unwrap();
    other.ok(&["export", "--format", "bundle", "--output", bundle]);
    assert_whole_or_not_at_all(&archive, &["import", bundle]);
    assert_says(&archive.ok(&["conflicts"]), "Tester B says “1800”");
}

#[test]
fn a_suppression_killed_at_any_moment_is_stored_whole_or_not_at_all() {
    let archive = small();
    archive.ok(&CORRECT);
    assert_whole_or_not_at_all(&archive, &signed(&["suppress", "T.0"]));
}

#[test]
fn an_upgrade_killed_at_any_moment_leaves_the_first_releases_archive_or_a_wholly_new_one() {
    assert_whole_or_not_at_all(&TestArchive::of_file(super::FIRST_RELEASE), &["changes"]);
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

    archive.ok(&CORRECT);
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
