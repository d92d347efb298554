//! The folder that a site goes into. It lists the files that we wrote, and no other is ever touched.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path};

use itertools::Itertools;

use super::Error;
use super::stage::Stage;
use crate::import::folder::is_of_desktop;

const LIST: &str = "ludarium-files.txt";
/// Where a new site waits until all of it is on the disk.
const PARTIAL: &str = ".ludarium-partial";
const HEADING: &str = "# Written by `ludarium publish`. Publishing here again replaces these files, and leaves all others.";

pub struct Folder<'a> {
    path: &'a Path,
    ours: BTreeSet<String>,
}

impl<'a> Folder<'a> {
    /// The folder must be absent, empty, or an earlier site.
    pub fn claim(path: &'a Path) -> Result<Self, Error> {
        let is_unseen = |name: &str| name == PARTIAL || is_of_desktop(name);
        let is_empty = match fs::read_dir(path) {
            Ok(mut entries) => entries.all(|entry| {
                entry.is_ok_and(|entry| entry.file_name().to_str().is_some_and(is_unseen))
            }),
            Err(error) if error.kind() == ErrorKind::NotFound => true,
            Err(error) => return Err(Error::at(path)(error)),
        };
        if is_empty {
            return Ok(Self {
                path,
                ours: BTreeSet::new(),
            });
        }
        let list = fs::read_to_string(path.join(LIST)).unwrap_or_default();
        let mut lines = list.lines();
        let is_within = |file: &str| {
            !file.is_empty()
                && Path::new(file)
                    .components()
                    .all(|part| matches!(part, Component::Normal(_)))
        };
        if lines.next() == Some(HEADING) && lines.clone().all(is_within) {
            Ok(Self {
                path,
                ours: lines.map(str::to_owned).collect(),
            })
        } else {
            Err(Error::ForeignFolder(path.to_owned()))
        }
    }

    /// The earlier site stays until the disk has taken the new one.
    pub fn fill(&self, stage: &Stage, files: &BTreeSet<String>) -> Result<(), Error> {
        // Some file systems take a name in another case for the same file.
        let ours: BTreeSet<String> = self.ours.iter().map(|file| file.to_lowercase()).collect();
        let mut new = files
            .iter()
            .filter(|file| !ours.contains(&file.to_lowercase()))
            .map(|file| self.path.join(file));
        if let Some(taken) = new.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::ForeignFile(taken));
        }
        let partial = self.path.join(PARTIAL);
        // A run that was killed may have left one.
        let _ = fs::remove_dir_all(&partial);
        let outcome = copy(stage, files, &partial)
            .map_err(|cause| Error::NotCopied {
                path: self.path.to_owned(),
                cause,
            })
            .and_then(|()| self.swap(&partial));
        let _ = fs::remove_dir_all(&partial);
        outcome
    }

    /// All of the earlier site goes first, since it may hold what this one leaves out.
    fn swap(&self, partial: &Path) -> Result<(), Error> {
        self.ours.iter().try_for_each(|file| self.remove(file))?;
        // Listed before they are moved, so that an interrupted run can be run again.
        move_into(&partial.join(LIST), &self.path.join(LIST))?;
        move_into(partial, self.path)
    }

    fn remove(&self, file: &str) -> Result<(), Error> {
        let path = self.path.join(file);
        fs::remove_file(&path).or_else(|error| {
            if error.kind() == ErrorKind::NotFound {
                Ok(())
            } else {
                Err(Error::at(&path)(error))
            }
        })?;
        for folder in path.ancestors().skip(1).take(file.matches('/').count()) {
            // Fails, as it should, on the first that still holds something.
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(())
    }
}

/// A folder goes in one piece, unless the keeper has one of that name.
fn move_into(from: &Path, to: &Path) -> Result<(), Error> {
    if !(to.is_dir() && from.is_dir()) {
        return fs::rename(from, to).map_err(Error::at(to));
    }
    let entries = fs::read_dir(from).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    (entries.map_err(Error::at(from))?.iter())
        .try_for_each(|entry| move_into(&entry.path(), &to.join(entry.file_name())))
}

fn copy(stage: &Stage, files: &BTreeSet<String>, target: &Path) -> io::Result<()> {
    fs::create_dir_all(target)?;
    let list = format!("{HEADING}\n{}\n", files.iter().join("\n"));
    fs::write(target.join(LIST), list)?;
    let mut made = HashSet::new();
    files.iter().try_for_each(|file| {
        for (end, _) in file.match_indices('/') {
            if made.insert(&file[..end]) {
                fs::create_dir_all(target.join(&file[..end]))?;
            }
        }
        fs::write(target.join(file), stage.read(file)?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_looks_empty_on_a_desktop_is_taken() {
        let site = tempfile::tempdir().unwrap();
        for (name, is_taken) in [(".DS_Store", true), ("desktop.ini", true), (".git", false)] {
            fs::write(site.path().join(name), "").unwrap();
            assert_eq!(Folder::claim(site.path()).is_ok(), is_taken, "{name}");
        }
    }

    #[test]
    fn the_earlier_site_stays_if_the_new_one_cannot_be_copied_whole() {
        let site = tempfile::tempdir().unwrap();
        let publish = |text: &str, files: &[&str]| {
            let mut stage = Stage::new().unwrap();
            stage.write("a.html", text.as_bytes()).unwrap();
            let files = files.iter().map(ToString::to_string).collect();
            Folder::claim(site.path())?.fill(&stage, &files)
        };
        publish("earlier", &["a.html"]).unwrap();
        let failure = publish("later", &["a.html", "never-staged.html"]).unwrap_err();
        assert!(matches!(failure, Error::NotCopied { .. }), "{failure}");
        assert_eq!(fs::read(site.path().join("a.html")).unwrap(), b"earlier");
        assert!(!site.path().join(PARTIAL).exists());
    }
}
