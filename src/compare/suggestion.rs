//! What the automatic comparison makes of one record.

use serde::{Deserialize, Serialize};

use super::{Finding, Language, Part, Verdict};
use crate::ruleset::Text;
use crate::text::Span;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Suggestion {
    /// The description, in order.
    pub clauses: Vec<Clause>,
    /// Likeliest first.
    pub findings: Vec<Finding>,
    /// The parts of `content`, in order.
    pub parts: Vec<Part>,
    pub basis: Against,
    /// The language of most of the text that the description was set against, if it can be told.
    pub language: Option<Language>,
    /// Whole sentences that say what limits this comparison.
    pub limits: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Clause {
    /// In `rules`.
    pub span: Span,
    pub verdict: Verdict,
    /// If not, the verdict and the passages are only the best guess, and raise no finding.
    pub sure: bool,
    /// In `content`, best first.
    pub support: Vec<Span>,
    pub reason: String,
}

/// What the description was set against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Against {
    Quotation,
    /// There is no quotation, so the editors' own remarks stood in. They attest nothing about the source.
    Remarks,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub side: Text,
    pub span: Span,
}
