//! A backup takes the place of an archive that is being served.

use std::fs;
use std::path::Path;

use super::{CORRECT, count, small};
use crate::support::{Server, TestArchive, assert_says};

const WAYS: [fn(&Path, &Path); 2] = [
    |backup, archive| fs::rename(backup, archive).unwrap(),
    |backup, archive| fs::copy(backup, archive).map(drop).unwrap(),
];

fn served(server: &Server) -> usize {
    server.json("/evidence.json").as_array().unwrap().len()
}

#[test]
fn the_server_follows_a_backup_whose_latest_change_has_the_same_number() {
    for put in WAYS {
        let (archive, other) = (small(), small());
        other.ok(&["import", "more.json"]);
        other.ok(&["backup", "backup.db"]);
        let server = archive.serve();
        archive.ok(&CORRECT);
        let tag = server.page("/evidence.json").header("etag").to_owned();
        put(&other.path("backup.db"), &archive.db());
        let again = server.send("GET", "/evidence.json", &[("if-none-match", &tag)], b"");
        assert_eq!((again.status, served(&server)), (200, 60));
        server.page("/health");
    }
}

#[test]
fn an_edit_made_before_the_server_has_noticed_is_kept() {
    for (put, is_backup) in WAYS.into_iter().flat_map(|put| [(put, true), (put, false)]) {
        let (archive, other) = (small(), small());
        other.ok(&["import", "more.json"]);
        other.ok(&["backup", "backup.db"]);
        let server = archive.serve();
        assert_eq!(served(&server), 3);
        archive.ok(&["settings", "title=Before"]);
        assert_eq!(served(&server), 3);
        let source = if is_backup {
            other.path("backup.db")
        } else {
            other.db()
        };
        put(&source, &archive.db());
        archive.ok(&CORRECT);
        assert_eq!(server.json("/evidence/T.0.json")["date"]["text"], "1900");
        assert_eq!(served(&server), 60);
        drop(server);
        assert_says(&archive.ok(&["verify"]), "sound");
        assert_eq!(archive.json(&["export", "--from", "1900"])[0]["id"], "T.0");
    }
}

#[test]
fn a_backup_of_the_first_release_is_upgraded_under_the_server() {
    let archive = small();
    let server = archive.serve();
    assert_eq!(served(&server), 3);
    archive.write("old.db", super::FIRST_RELEASE);
    fs::rename(archive.path("old.db"), archive.db()).unwrap();
    assert_eq!(server.json("/evidence/T.1.json")["game"], "Test Race");
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn the_log_of_the_replaced_file_is_set_aside_and_not_applied() {
    let archive = small();
    archive.ok(&["backup", "backup.db"]);
    // An open connection keeps a change in the log, as a killed program would.
    let mut killed = archive.connect();
    diesel::connection::SimpleConnection::batch_execute(&mut killed, "DROP TABLE findings")
        .unwrap();
    let restored = TestArchive::of_file(&fs::read(archive.path("backup.db")).unwrap());
    fs::copy(
        archive.path("ludarium.db-wal"),
        restored.path("ludarium.db-wal"),
    )
    .unwrap();
    assert_eq!(count(&restored), 3);
    assert_says(&restored.ok(&["verify"]), "sound");
    assert_says(&super::file_names(&restored).join(" "), "-wal.replaced-");
}
