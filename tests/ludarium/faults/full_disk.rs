//! The disk takes no more.

use std::fs;

use super::conditions::with_room;
use super::{CORRECT, count, file_names, records, small};
use crate::support::{TestArchive, assert_lacks, assert_says};

/// Enough for the files that SQLite keeps beside an archive, and for little else.
const LITTLE: u64 = 40 << 10;

#[test]
fn an_import_that_does_not_fit_stores_nothing_and_can_be_run_again() {
    let archive = small();
    // So large that SQLite has to write before the commit.
    let padding = " ".repeat(3 << 20);
    archive.write("large.json", format!("{}{padding}", records(5, "New Game")));
    let before = archive.ok(&["export"]);
    for (file, room) in [
        ("more.json", 0),
        ("more.json", LITTLE),
        ("large.json", LITTLE),
    ] {
        let message = with_room(&archive, room).fails(&["import", file]);
        assert_says(&message, "may be full");
        assert_says(&message, "Nothing was changed");
        assert_eq!(archive.ok(&["export"]), before);
    }
    archive.ok(&["import", "more.json"]);
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn a_first_start_that_does_not_fit_can_be_made_again() {
    let archive = TestArchive::absent();
    let init = ["init", "--empty"];
    assert_says(&with_room(&archive, LITTLE).fails(&init), "may be full");
    archive.ok(&init);
}

#[test]
fn with_no_room_at_all_the_archive_can_still_be_read_and_served() {
    let archive = small();
    let full = with_room(&archive, 0);
    assert_eq!(count(&full), 3);
    assert_says(&full.ok(&["verify"]), "sound");
    let server = full.serve();
    assert_says(&server.page("/evidence?q=synthetic").text(), "T.2");
    archive.ok(&CORRECT);
    assert_eq!(server.json("/evidence/T.0.json")["date"]["text"], "1900");
}

#[test]
fn a_backup_or_export_that_does_not_fit_leaves_every_file_as_it_was() {
    let archive = small();
    archive.ok(&["import", "more.json"]);
    archive.write("out", "earlier");
    let names = file_names(&archive);
    let message = with_room(&archive, LITTLE).fails(&["backup", "copy.db"]);
    assert_says(&message, "copy.db: the disk is full");
    assert_eq!(file_names(&archive), names);
    for format in ["csv", "json", "xlsx", "datapackage"] {
        let export = ["export", "--format", format, "--output", "out"];
        let message = with_room(&archive, 1024).fails(&export);
        assert_says(&message, "Cannot write out. The disk is full");
        assert_eq!(fs::read(archive.path("out")).unwrap(), b"earlier");
    }
    archive.ok(&["changes"]);
    assert_eq!(file_names(&archive), names);
}

#[test]
fn output_that_is_cut_short_fails_the_command() {
    let archive = small();
    let file = fs::File::create(archive.path("out.csv")).unwrap();
    let mut export = with_room(&archive, 1024).command(&["export"]);
    let run = export.stdout(file).output().unwrap();
    assert!(!run.status.success());
    let message = String::from_utf8_lossy(&run.stderr);
    assert_says(&message, "The output is incomplete. The disk is full");
}

#[test]
fn a_site_that_does_not_fit_leaves_the_earlier_one() {
    let archive = TestArchive::holding(&records(1, "Old Game"));
    archive.ok(&["publish", "site"]);
    let home = || fs::read(archive.path("site/index.html")).unwrap();
    let before = home();
    archive.ok(&["settings", "title=A New Title"]);
    let message = with_room(&archive, LITTLE).fails(&["publish", "site"]);
    assert_says(&message, "the disk is full");
    assert_eq!(home(), before);
}

#[test]
fn an_upload_that_does_not_fit_is_refused_in_words_and_gives_its_room_back() {
    let archive = small();
    let server = with_room(&archive, LITTLE).curate();
    let more = fs::read(archive.path("more.json")).unwrap();
    let preview = server.upload("/edit/upload", &[], "more.json", &more);
    let field = |name| {
        preview
            .attributes(&format!("[name={name}]"), "value")
            .remove(0)
    };
    let (ticket, seen) = (field("ticket"), field("seen"));
    // The upload still waits after the first refusal.
    for _ in 0..2 {
        let reply = server.post(
            "/edit/upload/confirm",
            &[("ticket", &ticket), ("seen", &seen)],
        );
        assert_eq!(reply.status, 507);
        assert_says(&reply.text(), "Nothing was changed; free some space");
    }
    assert_eq!(archive.path("ludarium.db-wal").metadata().unwrap().len(), 0);
    assert_eq!(server.json("/evidence.json").as_array().unwrap().len(), 3);
    assert_lacks(&server.log(), "panicked");
}
