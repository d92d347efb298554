//! The archive may be read, but not written.

use super::conditions::{set_mode, unprivileged};
use super::{CORRECT, count, file_names, small};
use crate::support::{TestArchive, assert_says};

const WRITABLE: (u32, u32) = (0o777, 0o666);
const READ_ONLY: (u32, u32) = (0o555, 0o444);

/// The archive is writable again once this is dropped.
struct Modes<'a>(&'a TestArchive);

impl<'a> Modes<'a> {
    fn set(archive: &'a TestArchive, (folder, file): (u32, u32)) -> Self {
        set_mode(&archive.path(""), folder);
        set_mode(&archive.db(), file);
        Self(archive)
    }
}

impl Drop for Modes<'_> {
    fn drop(&mut self) {
        set_mode(&self.0.path(""), WRITABLE.0);
        set_mode(&self.0.db(), WRITABLE.1);
    }
}

#[test]
fn a_read_only_file_or_folder_is_read_served_and_copied_but_not_changed() {
    let archive = small();
    let (user, names) = (unprivileged(&archive), file_names(&archive));
    let elsewhere = TestArchive::absent();
    set_mode(&elsewhere.path(""), 0o777);
    for modes in [(0o777, 0o444), (0o555, 0o666), READ_ONLY] {
        let _modes = Modes::set(&archive, modes);
        assert_eq!(count(&user), 3);
        assert_says(&user.ok(&["verify"]), "sound");
        assert_says(&user.fails(&CORRECT), "read-only. Nothing was changed");
        user.ok(&["backup", elsewhere.db().to_str().unwrap()]);
        elsewhere.ok(&CORRECT);
        std::fs::remove_file(elsewhere.db()).unwrap();

        let server = user.curate();
        for path in [
            "/health",
            "/evidence/T.0",
            "/evidence?q=words",
            "/evidence.csv",
        ] {
            server.page(path);
        }
        let signed = [("by", "Tester A"), ("why", "A test"), ("revision", "1")];
        let refusal = server.post("/edit/evidence/T.0/withdraw", &signed);
        assert_eq!(refusal.status, 403);
        assert_says(&refusal.text(), "read-only. Nothing was changed");
        assert_eq!(file_names(&archive), names);
    }
    user.ok(&CORRECT);
}

#[test]
fn a_server_that_may_only_read_follows_the_changes_of_a_keeper_who_may_write() {
    let archive = small();
    let modes = Modes::set(&archive, READ_ONLY);
    let server = unprivileged(&archive).serve();
    let served = || server.json("/evidence.json").as_array().unwrap().len();
    assert_eq!(served(), 3);
    drop(modes);
    archive.ok(&["import", "more.json"]);
    let _modes = Modes::set(&archive, READ_ONLY);
    assert_eq!(served(), 60);
}

#[test]
fn a_read_only_archive_that_needs_upgrading_says_so() {
    let outdated = small();
    let sql = "UPDATE index_versions SET version = -1";
    outdated.tamper(sql).unwrap();
    for archive in [TestArchive::of_file(super::FIRST_RELEASE), outdated] {
        let _modes = Modes::set(&archive, READ_ONLY);
        let message = unprivileged(&archive).fails(&["export"]);
        assert_says(&message, "must be brought up to date");
        assert_says(&message, "work on a copy");
    }
}
