//! The SQLite file: all of diesel lives here, behind functions that take and give plain types.

pub mod catalogue;
pub mod changes;
pub mod comparisons;
pub mod corrections;
mod database;
mod error;
pub mod figures;
pub mod files;
pub mod index_versions;
pub mod maintenance;
mod migrations;
pub mod redaction;
pub mod revisions;
pub mod rulesets;
mod schema;
pub mod search;
pub mod settings;

pub use database::{Database, Db};
pub use error::{Error, Result};
