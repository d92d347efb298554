//! The folder that a site goes into. It lists the files that we wrote, and no other is ever touched.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use itertools::Itertools;

use super::Error;

const LIST: &str = "ludarium-files.txt";
const HEADING: &str = "# Written by `ludarium publish`. Publishing here again replaces these files, and leaves all others.";

pub struct Folder<'a> {
    path: &'a Path,
    ours: BTreeSet<String>,
}

impl<'a> Folder<'a> {
    /// The folder must be absent, empty, or an earlier site.
    pub fn claim(path: &'a Path) -> Result<Self, Error> {
        let is_empty = match fs::read_dir(path) {
            Ok(mut entries) => entries.next().is_none(),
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

    /// All of the earlier site goes first, since it may hold what this one leaves out.
    pub fn fill(&self, stage: &Path, files: &BTreeSet<String>) -> Result<(), Error> {
        // Some file systems take a name in another case for the same file.
        let ours: BTreeSet<String> = self.ours.iter().map(|file| file.to_lowercase()).collect();
        let mut new = files
            .iter()
            .filter(|file| !ours.contains(&file.to_lowercase()))
            .map(|file| self.path.join(file));
        if let Some(taken) = new.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::ForeignFile(taken));
        }
        fs::create_dir_all(self.path).map_err(Error::at(self.path))?;
        self.ours.iter().try_for_each(|file| self.remove(file))?;
        // Listed before they are written, so that an interrupted run can be run again.
        let list = self.path.join(LIST);
        fs::write(&list, format!("{HEADING}\n{}\n", files.iter().join("\n")))
            .map_err(Error::at(&list))?;
        for file in files {
            let (from, to) = (stage.join(file), self.path.join(file));
            fs::create_dir_all(to.with_file_name(""))
                .and_then(|()| fs::copy(from, &to))
                .map_err(Error::at(&to))?;
        }
        Ok(())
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
