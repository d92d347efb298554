use std::time::Duration;

use serde_json::json;

use super::everywhere::Outputs;
use super::{marked_archive, records};
use crate::support::TestArchive;

#[test]
fn a_killed_publish_leaves_no_file_behind() {
    let many = (0..2_000)
        .map(|number| json!({"id": number.to_string(), "game": "Test", "content": "Zqquoted"}));
    let archive = TestArchive::holding(&many.collect());
    let temporary = tempfile::tempdir().unwrap();
    let mut command = archive.command(&["publish", "site", "--without-quotations"]);
    let mut child = command.env("TMPDIR", temporary.path()).spawn().unwrap();
    // SQLite makes this file as the reading starts.
    while !archive.path("ludarium.db-shm").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    for _ in 0..50 {
        assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
    assert!(!archive.path("site").exists());
}

#[test]
fn no_local_path_is_shown() {
    let archive = marked_archive();
    archive.write(
        "zqfolder/more.json",
        records("Elsewhere").to_string().replace("T.2", "T.3"),
    );
    archive.json(&[
        "import",
        archive.path("zqfolder/more.json").to_str().unwrap(),
    ]);
    let mut outputs = Outputs::everywhere(&archive, &archive.curate());
    outputs
        .0
        .retain(|(place, _)| place.starts_with('/') || place.starts_with("site"));
    let folder = archive.path("").to_str().unwrap().to_lowercase();
    outputs.assert_lack(&["zqfolder", folder.trim_end_matches('/')]);
}
