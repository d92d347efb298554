//! Why a use case failed. Each message is a whole sentence for the person who asked.

use super::Change;
use crate::store;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    NotFound(String),
    /// The record was withdrawn.
    #[error("The record {id} was withdrawn by {} on {}. The reason given: {}",
        .change.by.as_deref().unwrap_or_default(), .change.when(), .change.why.as_deref().unwrap_or_default())]
    Gone { id: String, change: Box<Change> },
    #[error("The ruleset {id} was withdrawn by {} on {}. The reason given: {}",
        .change.by.as_deref().unwrap_or_default(), .change.when(), .change.why.as_deref().unwrap_or_default())]
    RulesetGone { id: String, change: Box<Change> },
    /// It is stored, but may not be given out.
    #[error("{0}")]
    Withheld(String),
    #[error("{0}")]
    Invalid(String),
    /// The archive has moved on since the request was prepared.
    #[error("{0}")]
    Outdated(String),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("{0}")]
    Io(#[from] std::io::Error),
}

impl Error {
    pub(super) fn no_record(id: &str) -> Self {
        Self::NotFound(format!("The archive has no record with the id “{id}”."))
    }

    pub(super) fn no_ruleset(id: &str) -> Self {
        Self::NotFound(format!("The archive has no ruleset with the id “{id}”."))
    }

    pub(super) fn no_change(number: i32) -> Self {
        Self::NotFound(format!("The archive has no change {number}."))
    }
}
