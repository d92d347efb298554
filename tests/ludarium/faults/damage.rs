//! The archive's file is cut off or overwritten.

use std::fs;

use super::small;
use crate::support::{TestArchive, assert_lacks, assert_says};

const PAGE: usize = 4096;

#[test]
fn a_file_that_is_cut_off_is_called_damaged_and_left_as_it_is() {
    let sound = small();
    let (file, more) = (fs::read(sound.db()).unwrap(), sound.path("more.json"));
    for length in [50, PAGE, file.len() / 2, file.len() - PAGE] {
        let archive = TestArchive::of_file(&file[..length]);
        for command in [
            &["verify"][..],
            &["export"],
            &["init"],
            &["backup", "copy.db"],
            &["import", more.to_str().unwrap()],
        ] {
            assert_says(&archive.fails(command), "restore a backup");
        }
        assert_eq!(fs::read(archive.db()).unwrap(), file[..length]);
    }
}

#[test]
fn whichever_page_is_overwritten_verify_fails_and_no_export_is_wrong() {
    let sound = small();
    // Without free pages, every page matters.
    sound.tamper("VACUUM").unwrap();
    let (file, records) = (fs::read(sound.db()).unwrap(), sound.bytes(&["export"]));
    for start in (PAGE..file.len()).step_by(PAGE) {
        let mut damaged = file.clone();
        damaged[start..start + PAGE].fill(0xa5);
        let archive = TestArchive::of_file(&damaged);
        let advice = archive.fails(&["verify"]).to_lowercase();
        assert_says(&advice, "restore a backup");
        let export = archive.run(&["export"], b"");
        if export.succeeded {
            assert!(export.stdout == records, "the page at {start}");
        } else {
            assert_says(&export.stderr, "restore a backup");
        }
    }
}

#[test]
fn a_server_says_that_the_archive_is_damaged_and_logs_the_cause() {
    let sound = small();
    sound.tamper("VACUUM").unwrap();
    let mut file = fs::read(sound.db()).unwrap();
    for page in file.chunks_mut(PAGE) {
        if String::from_utf8_lossy(page).contains("Synthetic words 1.") {
            page.fill(0xa5);
        }
    }
    let server = TestArchive::of_file(&file).serve();
    assert_eq!(server.get("/health").status, 503);
    let reply = server.get("/evidence/T.1");
    assert_eq!(reply.status, 503);
    assert_says(&reply.text(), "damaged");
    assert_says(&server.log(), "restore a backup");
    assert_lacks(&server.log(), "panicked");
}

#[test]
fn health_fails_once_a_served_archive_is_altered_and_recovers_with_a_backup() {
    let archive = small();
    archive.ok(&["backup", "backup.db"]);
    let server = archive.serve();
    server.page("/health");
    let sql =
        "DROP TRIGGER changes_no_update; UPDATE changes SET summary = 'x'; PRAGMA wal_checkpoint";
    archive.tamper(sql).unwrap();
    assert_eq!(server.get("/health").status, 503);
    fs::rename(archive.path("backup.db"), archive.db()).unwrap();
    server.page("/health");
}
