//! What an export is given: records with their provenance, and a description of the whole.

use serde::Serialize;

use crate::record::Record;

/// A record at one revision.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub record: Record,
    pub provenance: Provenance,
}

/// Where a revision came from.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Provenance {
    pub revision: i64,
    pub change: i64,
    pub by: String,
    /// RFC 3339.
    pub at: String,
    pub why: String,
    pub file: Option<String>,
    pub sha256: Option<String>,
    /// The record's place in the file.
    pub place: Option<String>,
}

/// The records of one export, taken together.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    pub title: String,
    pub keeper: Option<String>,
    pub licence: Option<String>,
    /// With no slash at the end.
    pub base_url: String,
    /// The last change that the records reflect.
    pub change: i64,
    /// The time of that change, in RFC 3339.
    pub changed_at: String,
    /// The path and query that give these records again.
    pub address: String,
    /// Every heading in the records' `extra`, since a table's header is written before its rows are seen.
    pub extra_columns: Vec<String>,
}
