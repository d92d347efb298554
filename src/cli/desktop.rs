//! For someone who starts the program with no command, perhaps by a double click.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::{Outcome, tell};

/// Whether someone sits at this machine, and sees what is printed.
pub fn is_attended() -> bool {
    io::stdout().is_terminal()
        && is_desktop(|name| env::var_os(name).is_some_and(|value| !value.is_empty()))
}

/// `is_set` tells whether the environment has a variable.
fn is_desktop(is_set: impl Fn(&str) -> bool) -> bool {
    let has_screen =
        cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    has_screen && !is_set("SSH_CONNECTION")
}

/// Windows starts a program that is still in its zip in a folder of its own, where an archive would be lost.
pub fn check_folder(archive: &Path) -> Outcome {
    if !cfg!(windows) || archive.exists() {
        return Ok(());
    }
    let system = env::var_os("SystemRoot").map(PathBuf::from);
    let unsafe_folders = Vec::from_iter(system.into_iter().chain([env::temp_dir()]));
    let folder = std::path::absolute(archive)?.with_file_name("");
    if lies_in(&folder, &unsafe_folders) {
        return Err(format!(
            "An archive in {} could be lost, since Windows keeps that folder for itself. If Ludarium is still in \
             its zip, extract it to a folder of your own, and start it from there.",
            folder.display()
        )
        .into());
    }
    Ok(())
}

/// However either is spelt: Windows has short names for long ones.
fn lies_in(folder: &Path, outer: &[PathBuf]) -> bool {
    let mut outer = outer.iter().filter_map(|own| own.canonicalize().ok());
    (folder.canonicalize()).is_ok_and(|folder| outer.any(|own| folder.starts_with(own)))
}

/// Windows closes a program's window as it ends, before an error can be read.
pub fn hold_window() {
    if cfg!(windows) && io::stdin().is_terminal() {
        tell("Press Enter to close.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_screen_is_a_desktop_unless_it_is_reached_from_afar() {
        assert!(super::is_desktop(|name| name == "DISPLAY"));
        assert!(!super::is_desktop(|_| true));
    }

    #[test]
    fn a_folder_lies_in_another_however_that_is_spelt() {
        let root = tempfile::tempdir().unwrap();
        let [inner, apart] = ["temp/a.zip", "temples"].map(|name| root.path().join(name));
        for folder in [&inner, &apart] {
            std::fs::create_dir_all(folder).unwrap();
        }
        let outer = [apart.join("../temp")];
        assert!(super::lies_in(&inner, &outer) && !super::lies_in(&apart, &outer));
    }
}
