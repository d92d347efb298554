//! What an export is given: records with their provenance, and a description of the whole.

use serde::Serialize;
use utoipa::ToSchema;

use crate::record::Record;

/// A record at one revision.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
#[schema(as = ExportedRecord)]
pub struct Entry {
    #[serde(flatten)]
    pub record: Record,
    pub provenance: Provenance,
}

/// Where a revision came from.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Provenance {
    pub revision: i64,
    /// The number of the change to the archive that made this revision.
    pub change: i64,
    pub by: Option<String>,
    /// RFC 3339.
    pub at: String,
    pub why: Option<String>,
    /// The imported file, its checksum, and the record's place in it.
    pub file: Option<String>,
    pub sha256: Option<String>,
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
    /// Tells the state that is cited from another with the same number.
    pub check: Option<String>,
    /// The time of that change, in RFC 3339.
    pub changed_at: String,
    /// The path and query that give these records again. They end in the change's number.
    pub address: String,
    /// What the query asks for, in words. Empty for the whole archive.
    pub conditions: String,
    /// Every heading in the records' `extra`, since a table's header is written before its rows are seen.
    pub extra_columns: Vec<String>,
}

impl Dataset {
    /// The permanent address, if the archive's own is known.
    pub fn url(&self) -> Option<String> {
        (!self.base_url.is_empty())
            .then(|| [&*self.base_url, &self.checked(&self.address)].concat())
    }

    /// A path that ends in the number of a change or a revision, with the check after it.
    pub fn checked(&self, path: &str) -> String {
        itertools::join(
            [Some(path), self.check.as_deref()].into_iter().flatten(),
            "-",
        )
    }
}
