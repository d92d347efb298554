//! The SQLite file: all of diesel lives here, behind functions that take and give plain types.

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
pub mod settings;
mod side_files;
mod stamp;
pub mod suppressions;
pub mod undoings;

pub use connection::Db;
pub use database::Database;
pub use error::{Error, Result};
pub use interest::Interest;
pub use stamp::Stamp;
