//! `--output` and a file that is there already.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::{PROGRAM, TestArchive, assert_says};

const SHEET: &str = "id,game,rules\nT.1,Test Game,Two test pieces each.\n";
const WRITERS: [&[&str]; 4] = [
    &["export"],
    &["compare", "T.1"],
    &["audit"],
    &["files", "other.csv"],
];

fn imported() -> TestArchive {
    let archive = TestArchive::empty();
    archive.import("finds.csv", SHEET);
    archive.import("other.csv", "id,game\nT.2,Test Game\n");
    archive
}

fn read(archive: &TestArchive, name: &str) -> String {
    fs::read_to_string(archive.path(name)).unwrap()
}

/// Runs on a pseudo-terminal, which util-linux's `script` makes. Gives whether it succeeded, and what it said.
fn on_terminal(archive: &TestArchive, arguments: &str, answer: &str) -> (bool, String) {
    let line = format!("'{PROGRAM}' {arguments}");
    let script = archive.launched(|| Command::new("script"));
    let run = script.run(&["-qec", &line, "/dev/null"], answer.as_bytes());
    (run.succeeded, String::from_utf8(run.stdout).unwrap())
}

#[test]
fn on_a_terminal_every_command_asks_and_only_yes_replaces() {
    let archive = imported();
    let writers = WRITERS.map(|command| format!("{} -o mine.csv", command.join(" ")));
    for arguments in writers.iter().chain([&"template mine.csv".into()]) {
        archive.write("mine.csv", "Filled in by hand");
        for (answer, replaces) in [("\n", false), ("no\n", false), ("y\n", true)] {
            let (succeeded, said) = on_terminal(&archive, arguments, answer);
            assert_says(&said, "Replace it? [y/N]");
            assert_eq!(succeeded, replaces, "{arguments} {said}");
            assert_eq!(read(&archive, "mine.csv") != "Filled in by hand", replaces);
        }
    }
    let (_, said) = on_terminal(&archive, "export -o finds.csv", "\n");
    assert_says(&said, "the archive has imported");
    for unasked in ["export -o new.csv", "export -o finds.csv --force"] {
        assert!(on_terminal(&archive, unasked, "").0);
    }
}

#[test]
fn an_imported_file_is_spared_under_any_name_and_after_an_edit() {
    let archive = imported();
    let edited = format!("{SHEET}T.3,Test Game,Not imported yet.\n");
    archive.write("renamed.csv", SHEET);
    archive.write("finds.csv", &edited);
    for (name, text) in [("renamed.csv", SHEET), ("finds.csv", &edited)] {
        for command in WRITERS {
            assert_says(
                &archive.fails(&[command, &["-o", name]].concat()),
                "--force",
            );
            assert_eq!(read(&archive, name), text);
        }
        archive.ok(&["export", "-o", name, "--force"]);
        assert_says(&read(&archive, name), "T.2");
    }
    assert_says(
        &archive.fails(&["export", "-o", "ludarium.db", "--force"]),
        "database",
    );
}

#[test]
fn a_script_writes_the_same_files_again() {
    let archive = imported();
    fs::create_dir(archive.path("out")).unwrap();
    for game in ["Second Name", "Third Name"] {
        archive.ok(&[
            "correct",
            "T.1",
            &format!("game={game}"),
            "--by",
            "A",
            "--why",
            "B",
        ]);
        archive.ok(&["files", "finds.csv", "-o", "copy.csv"]);
        for name in ["all.csv", "out/finds.csv"] {
            archive.ok(&["export", "-o", name]);
            assert_says(&read(&archive, name), game);
        }
    }
    archive.write("out/finds.csv", "Filled in by hand");
    archive.fails(&["export", "-o", "out/finds.csv"]);
}

#[test]
fn a_replaced_file_keeps_its_mode_and_a_link_stays_a_link() {
    let archive = imported();
    archive.write("kept/private.csv", "Earlier");
    let private = archive.path("kept/private.csv");
    fs::set_permissions(&private, fs::Permissions::from_mode(0o600)).unwrap();
    for (link, target) in [
        ("link.csv", "kept/private.csv"),
        ("ahead.csv", "kept/new.csv"),
    ] {
        symlink(target, archive.path(link)).unwrap();
        archive.ok(&["export", "-o", link]);
        assert!(archive.path(link).is_symlink());
        assert_says(&read(&archive, target), "T.1");
    }
    assert_eq!(
        private.metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
    symlink("circle.csv", archive.path("circle.csv")).unwrap();
    assert_says(
        &archive.fails(&["export", "-o", "circle.csv"]),
        "round in a circle",
    );
}
