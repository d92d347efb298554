//! What every command shares: which archive, and how to answer.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Outcome, say, say_json, tell};
use crate::archive::Archive;

#[derive(clap::Args)]
pub struct Context {
    /// The archive's file [default: ludarium.db]
    #[arg(long, global = true, env = "LUDARIUM_DB", value_name = "FILE")]
    db: Option<PathBuf>,
    /// Give the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Context {
    pub fn path(&self) -> &Path {
        self.db.as_deref().unwrap_or(Path::new("ludarium.db"))
    }

    /// The archive, which must exist.
    pub fn open(&self) -> Outcome<Archive> {
        let archive = Archive::open(self.path())?;
        if archive.has_outdated_readings() {
            tell(
                "warning: An earlier version misread some dates, places or lists, and results still follow it. `ludarium reread --dry-run` lists them, and `ludarium reread` mends them.",
            );
        }
        Ok(archive)
    }

    /// For commands that can do without an archive: none, if none was named and the default is not there.
    pub fn open_if_any(&self) -> Outcome<Option<Archive>> {
        (self.db.is_some() || self.path().exists())
            .then(|| self.open())
            .transpose()
    }

    /// Gives the data under `--json`, and otherwise the words.
    pub fn answer(&self, data: &impl Serialize, words: impl Display) -> Outcome {
        if self.json {
            say_json(data)
        } else {
            say(words)
        }
    }

    /// Gives an array under `--json`, and otherwise a line for each item.
    pub fn list<T: Serialize>(&self, items: &[T], line: impl Fn(&T) -> String) -> Outcome {
        if self.json {
            say_json(&items)
        } else {
            items.iter().map(line).try_for_each(say)
        }
    }
}
