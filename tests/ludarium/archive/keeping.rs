use serde_json::json;

use super::signed;
use crate::support::{TestArchive, assert_says};

fn small() -> TestArchive {
    TestArchive::holding(
        &json!([{"id": "T.1", "game": "Test Game", "rules": "Two test pieces."}, {"id": "T.2", "game": "象棋"}]),
    )
}

#[test]
fn a_command_that_only_reads_refuses_a_missing_archive_and_makes_none() {
    let archive = TestArchive::absent();
    for command in ["export", "verify", "find", "changes"] {
        assert_says(
            &archive.fails(&["--db", "typo.db", command]),
            "no archive at typo.db",
        );
    }
    assert!(!archive.path("typo.db").exists());
}

#[test]
fn init_leaves_an_existing_archive_alone() {
    let archive = small();
    assert_says(&archive.fails(&["init", "--empty"]), "already");
    assert_eq!(archive.json(&["export"]).as_array().unwrap().len(), 2);
}

#[test]
fn newer_and_foreign_files_are_refused_untouched() {
    for (sql, cause) in [
        ("PRAGMA user_version = 2", "newer Ludarium"),
        (
            "INSERT INTO __diesel_schema_migrations (version) VALUES ('9999')",
            "newer Ludarium",
        ),
        ("PRAGMA application_id = 0", "not a Ludarium archive"),
    ] {
        let archive = small();
        archive.tamper(sql).unwrap();
        let before = std::fs::read(archive.db()).unwrap();
        assert_says(&archive.fails(&["import", "records.json"]), cause);
        assert_says(&archive.fails(&["export"]), cause);
        assert_eq!(std::fs::read(archive.db()).unwrap(), before);
    }
    let archive = TestArchive::absent();
    archive.write(
        "ludarium.db",
        "These are someone's notes, and no database at all.",
    );
    assert_says(&archive.fails(&["init"]), "not a Ludarium archive");
}

#[test]
fn history_cannot_be_updated_or_deleted() {
    let archive = small();
    for sql in [
        "UPDATE revisions SET game = 'x'",
        "DELETE FROM revision_texts",
        "DELETE FROM changes",
        "UPDATE blobs SET bytes = x'00'",
    ] {
        assert_says(&archive.tamper(sql).unwrap_err().to_string(), "append-only");
    }
}

#[test]
fn verify_finds_each_kind_of_tampering() {
    for (sql, fault) in [
        (
            "DROP TRIGGER revision_texts_no_update; UPDATE revision_texts SET rules = 'x'",
            "checksum does not match",
        ),
        (
            "DROP TRIGGER changes_no_update; UPDATE changes SET made_by = 'x'",
            "checksum does not match",
        ),
        (
            "DROP TRIGGER blobs_no_update; UPDATE blobs SET bytes = x'00'",
            "records.json no longer",
        ),
        (
            "PRAGMA foreign_keys = OFF; DROP TRIGGER revisions_no_delete; DELETE FROM revisions WHERE id = 1",
            "gap",
        ),
        (
            "INSERT INTO search (search) VALUES ('delete-all')",
            "search index",
        ),
    ] {
        let archive = small();
        archive.ok(&signed(&["correct", "T.1", "date=1900"]));
        assert_says(&archive.ok(&["verify"]), "sound");
        archive.tamper(sql).unwrap();
        let run = archive.run(&["verify"], b"");
        assert!(!run.succeeded, "{sql}");
        assert_says(&String::from_utf8(run.stdout).unwrap(), fault);
    }
}

#[test]
fn an_index_from_another_version_is_rebuilt_on_opening() {
    let archive = small();
    archive.tamper("INSERT INTO search (search) VALUES ('delete-all'); UPDATE index_versions SET version = -1",
    )
    .unwrap();
    assert_says(&archive.ok(&["find", "pieces"]), "T.1");
}

#[test]
fn a_backup_of_a_served_archive_is_whole_and_never_replaces_a_file() {
    let archive = small();
    let _server = archive.serve();
    archive.ok(&signed(&["correct", "T.1", "date=1900"]));
    archive.ok(&["backup", "copy.db"]);
    archive.ok(&["--db", "copy.db", "verify"]);
    assert_eq!(
        archive.ok(&["--db", "copy.db", "export"]),
        archive.ok(&["export"])
    );
    assert_says(&archive.fails(&["backup", "copy.db"]), "exists already");
    assert_says(
        &archive.fails(&["export", "--output", "copy.db"]),
        "would be lost",
    );
}

#[test]
fn settings_show_on_pages_and_bad_ones_are_refused() {
    let archive = small();
    archive.ok(&[
        "settings",
        "title=Test <Archive>",
        "keeper=Tester A",
        "licence=CC0-1.0",
    ]);
    let page = archive.serve().page("/");
    assert_eq!(page.texts(".brand"), ["Test <Archive>"]);
    assert_says(
        &page.texts("footer").concat(),
        "Kept by Tester A. Licence of the data: CC0-1.0.",
    );
    assert_says(
        &archive.fails(&["settings", "base-url=javascript:alert(1)"]),
        "https://",
    );
    assert_says(
        &archive.fails(&["settings", "colour=red"]),
        "no setting “colour”",
    );
}

#[test]
fn the_keepers_ruleset_stays_current_when_bundled_ones_arrive() {
    let archive = TestArchive::empty();
    let bundled = include_str!("../../../evidence/rulesets/panchi.toml");
    archive.import("own.toml", format!("{bundled}\n# The keeper's own.\n"));
    archive.ok(&["settings", "bundled-rulesets=yes"]);
    let rulesets = archive.json(&["ruleset", "list"]);
    let is_bundled = |game: &str| {
        &rulesets
            .as_array()
            .unwrap()
            .iter()
            .find(|listing| listing["game"] == game)
            .unwrap()["bundled"]
    };
    assert_eq!(
        (is_bundled("Panchi"), is_bundled("Sher Bakar")),
        (&json!(false), &json!(true))
    );
}

#[test]
fn a_port_in_use_is_named_with_a_way_out() {
    let archive = small();
    let server = archive.serve();
    assert_says(
        &archive.fails(&[
            "serve",
            "--bind",
            server.origin.trim_start_matches("http://"),
        ]),
        "already in use",
    );
}

#[test]
fn a_backup_says_what_is_private_in_it_and_whether_it_is_damaged() {
    let archive = small();
    let said = |name| archive.run(&["backup", name], b"").stderr;
    assert!(said("a.db").ends_with("The copy is sound.\n"));
    archive.ok(&["selection", "add", "Paper", "T.1", "--note", "A doubt"]);
    assert_says(&said("b.db"), "keep it to yourself");
    let sql = "UPDATE selection_marks SET text = 'No doubt' WHERE field = 'note'";
    archive.tamper(sql).unwrap();
    assert_says(&archive.fails(&["backup", "c.db"]), "“Paper” was altered");
    assert!(archive.path("c.db").exists());
    let health = archive.serve().get("/health");
    assert!(health.status == 503 && !health.body().contains("Paper"));
}

#[cfg(unix)]
#[test]
fn only_its_maker_can_read_a_new_archive_or_its_backup() {
    use std::os::unix::fs::MetadataExt;
    let archive = small();
    archive.ok(&["backup", "copy.db"]);
    for name in ["ludarium.db", "copy.db"] {
        assert_eq!(archive.path(name).metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_deleted_selection_leaves_no_note_in_the_file() {
    let (archive, note) = (small(), "Zqdoubt ".repeat(2_000));
    let file = || String::from_utf8_lossy(&std::fs::read(archive.db()).unwrap()).into_owned();
    archive.ok(&["selection", "add", "Paper", "T.1", "--note", &note]);
    assert!(file().contains("Zqdoubt"));
    archive.ok(&["selection", "delete", "Paper"]);
    assert!(!file().contains("Zqdoubt"));
}

#[test]
fn a_server_warns_of_an_archive_in_a_synchronised_folder() {
    for (folder, is_warned) in [("OneDrive - Test/Documents", true), ("Documents", false)] {
        let (archive, path) = (small(), format!("{folder}/a.db"));
        archive.write(&path, std::fs::read(archive.db()).unwrap());
        let elsewhere = archive.launched(move || {
            let mut command = std::process::Command::new(crate::support::PROGRAM);
            command.args(["--db", &path]);
            command
        });
        let server = elsewhere.serve();
        server.page("/health");
        assert_eq!(server.log().contains("synchronising"), is_warned);
    }
}
