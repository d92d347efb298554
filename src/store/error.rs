//! What can go wrong with the archive's file, in words for its keeper.

use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The last is all that the search index says when its own pages cannot be read.
const SIGNS_OF_DAMAGE: [&str; 4] = [
    "malformed",
    "not a database",
    "corrupt",
    "vtable constructor",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no archive at {0}. Check the path, or make one with `ludarium init`.")]
    Missing(PathBuf),
    #[error("{0} is not a Ludarium archive. It was left as it is; choose another file with --db.")]
    Foreign(PathBuf),
    #[error(
        "{0} was written by a newer Ludarium. It was left as it is; upgrade the program to open it."
    )]
    Newer(PathBuf),
    #[error("Cannot open {path}: {cause}. Check that its folder exists and that you may use it.")]
    Unopenable { path: PathBuf, cause: String },
    #[error(
        "Another program is writing to the archive. Nothing was changed; try again when it has finished."
    )]
    Busy,
    #[error("The disk is full. Nothing was changed; free some space and try again.")]
    Full,
    #[error(
        "The disk refused the work: it may be full, over your quota, or failing. Nothing was changed; free some space and try again."
    )]
    Disk,
    #[error(
        "The archive or its folder is read-only. Nothing was changed; make both writable, or work on a copy."
    )]
    ReadOnly,
    #[error(
        "The archive is from another version of Ludarium and must be brought up to date first. {0}"
    )]
    NotUpgraded(Box<Error>),
    #[error("The archive's file is being replaced, or just was. Nothing was changed; try again.")]
    Replaced,
    #[error("The search was stopped, since nobody was waiting for it.")]
    Abandoned,
    #[error("The archive is damaged ({0}). Set the file aside, and restore a backup.")]
    Damaged(String),
    #[error("The database failed: {0}. Nothing was changed; `ludarium verify` checks the file.")]
    Other(String),
}

impl Error {
    pub(super) fn unopenable(path: &Path, cause: &impl ToString) -> Self {
        Self::Unopenable {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }

    /// The first query on a file fails in ways that later ones do not.
    pub(super) fn on_opening(path: &Path, error: &diesel::result::Error) -> Self {
        match error.to_string() {
            message if message.contains("not a database") => Self::Foreign(path.to_owned()),
            message if message.contains("unable to open") => Self::unopenable(
                path,
                &"the files that SQLite keeps beside it cannot be made",
            ),
            message => Self::from_message(message),
        }
    }

    /// Explains why a command that only reads has tried to write.
    pub fn on_upgrading(self) -> Self {
        if self.bars_writing() {
            Self::NotUpgraded(Box::new(self))
        } else {
            self
        }
    }

    /// Whether the archive may still be read.
    pub fn bars_writing(&self) -> bool {
        matches!(self, Self::Busy | Self::Full | Self::Disk | Self::ReadOnly)
    }

    /// Diesel passes on SQLite's message but not its code, so the message has to tell the causes apart.
    pub(super) fn from_message(message: String) -> Self {
        let says = |words| message.contains(words);
        if says("database is locked") {
            Self::Busy
        } else if says("disk is full") {
            Self::Full
        } else if says("disk I/O error") {
            Self::Disk
        } else if says("readonly database") || says("unable to open database file") {
            Self::ReadOnly
        } else if SIGNS_OF_DAMAGE.into_iter().any(says) {
            Self::Damaged(message)
        } else {
            Self::Other(message)
        }
    }
}

impl From<diesel::result::Error> for Error {
    fn from(error: diesel::result::Error) -> Self {
        match error {
            diesel::result::Error::DeserializationError(cause) => Self::Damaged(cause.to_string()),
            error => Self::from_message(error.to_string()),
        }
    }
}

/// Reads back a name that we stored.
pub(super) fn stored_name<T: std::str::FromStr>(name: &str) -> Result<T> {
    name.parse()
        .map_err(|_| Error::Damaged(format!("it holds the unknown name {name:?}")))
}
