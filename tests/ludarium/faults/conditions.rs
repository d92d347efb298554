//! Hard conditions for the program, which need no privilege and touch no other process.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::support::{PROGRAM, TestArchive};

const NOBODY: u32 = 65534;

fn after(archive: &TestArchive, shell_commands: String) -> TestArchive {
    archive.launched(move || {
        // A Mac's `sh` counts a file's limit in blocks of another size.
        let is_mac = cfg!(target_os = "macos");
        let mut shell = Command::new(if is_mac { "dash" } else { "sh" });
        let script = format!("set -e; ulimit -c 0; {shell_commands}; exec \"$0\" \"$@\"");
        shell.args(["-c", &script, PROGRAM]);
        shell
    })
}

/// The system kills the program, without warning, as it writes past this place in any file.
pub fn killed_at(archive: &TestArchive, bytes: u64) -> TestArchive {
    after(archive, format!("ulimit -f {}", bytes / 512))
}

/// No file can grow past this size: writing fails, as on a full disk.
pub fn with_room(archive: &TestArchive, bytes: u64) -> TestArchive {
    after(archive, format!("trap '' XFSZ; ulimit -f {}", bytes / 512))
}

/// The program dies if it takes more than 1 GiB of memory or a minute of processor time.
pub fn capped(archive: &TestArchive) -> TestArchive {
    // Each thread's stack counts, and a large machine would start hundreds.
    let caps = "export RAYON_NUM_THREADS=2; ulimit -t 60";
    // Only Linux lets memory be limited so.
    let memory = if cfg!(target_os = "linux") {
        "; ulimit -d 1048576"
    } else {
        ""
    };
    after(archive, [caps, memory].concat())
}

/// As a user whom permissions bind. Root is none, so there a copy of the program runs as nobody.
pub fn unprivileged(archive: &TestArchive) -> TestArchive {
    if archive.path("").metadata().unwrap().uid() != 0 {
        return archive.launched(|| Command::new(PROGRAM));
    }
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("ludarium");
    // Were it written from here, another test's child could inherit it open, and it could not be run.
    let copied = Command::new("cp").arg(PROGRAM).arg(&copy).status();
    assert!(copied.unwrap().success());
    set_mode(folder.path(), 0o755);
    set_mode(&copy, 0o755);
    archive.launched(move || {
        let mut command = Command::new(folder.path().join("ludarium"));
        command.uid(NOBODY).gid(NOBODY);
        command
    })
}

pub fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}
