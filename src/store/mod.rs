//! The SQLite file: all of diesel lives here, behind functions that take and give plain types.

pub mod arrivals;
pub mod catalogue;
pub mod changes;
pub mod comparisons;
mod connection;
pub mod corrections;
mod database;
mod error;
pub mod figures;
pub mod files;
pub mod former;
pub mod index_versions;
mod interest;
pub mod joins;
pub mod maintenance;
pub mod mappings;
mod migrations;
mod pinned;
pub mod placings;
mod reader;
pub mod redaction;
pub mod revisions;
pub mod ruleset_withdrawals;
pub mod rulesets;
mod schema;
pub mod seals;
pub mod search;
pub mod selections;
pub mod settings;
mod side_files;
mod stamp;
pub mod suppressions;
pub mod undoings;
pub mod work_in_progress;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use connection::Db;
pub use database::Database;
pub use error::{Error, Result};
pub use interest::Interest;
pub use migrations::migrate;
pub use stamp::Stamp;

/// What our locks guard is whole at every moment, so a thread that panicked has spoilt nothing.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
