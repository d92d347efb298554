//! What can go wrong with the archive's file, in words for its keeper.

use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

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
    #[error("The archive or its folder is read-only. Nothing was changed.")]
    ReadOnly,
    #[error("The archive is damaged ({0}). Run `ludarium verify`, and restore a backup.")]
    Damaged(String),
    #[error("The database failed: {0}. Nothing was changed.")]
    Other(String),
}

impl Error {
    /// Diesel passes on SQLite's message but not its code, so the message has to tell the causes apart.
    pub(super) fn from_message(message: String) -> Self {
        let says = |words| message.contains(words);
        if says("database is locked") {
            Self::Busy
        } else if says("disk is full") {
            Self::Full
        } else if says("readonly database") {
            Self::ReadOnly
        } else if says("malformed") || says("not a database") || says("corrupt") {
            Self::Damaged(message)
        } else {
            Self::Other(message)
        }
    }
}

impl From<diesel::result::Error> for Error {
    fn from(error: diesel::result::Error) -> Self {
        Self::from_message(error.to_string())
    }
}

/// Reads back a name that we stored.
pub(super) fn stored_name<T: std::str::FromStr>(name: &str) -> Result<T> {
    name.parse()
        .map_err(|_| Error::Damaged(format!("it holds the unknown name {name:?}")))
}
