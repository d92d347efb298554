//! What an export of ours says of the revision that each of its records was.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exported {
    pub revision: i32,
    /// The change that made that revision, in the archive that wrote the export.
    pub change: Option<i32>,
    /// The time of that change as the file gives it: RFC 3339, unless a spreadsheet has rewritten it.
    pub at: Option<String>,
}

impl Exported {
    /// `cell` gives the text under `revision`, `change` or `at`. A row that was added to an export has none.
    pub(super) fn read(cell: impl Fn(&str) -> String) -> Option<Self> {
        // Where a column has a blank, pandas writes its other numbers as 3.0.
        let number = |key| {
            let text = cell(key);
            let digits = text.trim().trim_end_matches(".0");
            digits.parse().ok().filter(|&number: &i32| number > 0)
        };
        Some(Self {
            revision: number("revision")?,
            change: number("change"),
            at: Some(cell("at").trim().to_owned()).filter(|at| !at.is_empty()),
        })
    }
}
