//! Sets a description against its quotation.
//!
//! `engine` has the steps: `claim::prose` reads both texts, `support` matches clauses to passages, `clash` finds
//! differences, and `checks` the other faults.

mod checks;
mod clash;
mod copies;
mod difference;
mod engine;
mod finding;
mod limits;
mod suggestion;
mod support;
mod trial;
mod weights;

pub use crate::claim::prose::parts::{Part, PartKind};
pub use crate::ruleset::Verdict;
pub use crate::text::Language;
pub use checks::citations::cited_pages;
pub use copies::{copied, fingerprint};
pub use engine::{suggest, suggest_texts, unmarked};
pub use finding::{Finding, FindingKind};
pub use suggestion::{Against, Clause, Passage, Suggestion};
pub use trial::Trial;

/// Raised whenever the method, the vocabulary or the bundled labels change, so that stored findings are made afresh.
pub const VERSION: u32 = 10;

// Suggestions, reviews and rulesets, joined into what people see.
pub mod across_sources;
mod claims;
mod collation;
mod comparison;
mod copy_group;
mod judgement;
pub mod labels;
mod report;
mod review;
mod reviewable;
mod shown;
mod unlisted;

use crate::claim::as_text;
pub use crate::claim::{Origin, Words};
pub use claims::{quoted_spans, record_claims, suggested_claims};
pub use collation::{CollatedRule, Collation, Note, Stated};
pub use comparison::{Apparatus, Comparison};
pub use copy_group::{Copies, CopyGroup};
pub use judgement::{Judgement, Opinion};
pub use labels::{Label, Labelling, Labels};
pub use report::{Reported, Standing};
pub use review::{About, Decision, Ending, Review, Status, Subject};
pub use reviewable::Reviewable;
pub use shown::Shown;
pub use unlisted::unlisted_works;
