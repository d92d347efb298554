//! Sets a description against its quotation.
//!
//! `engine` has the steps: `claim::prose` reads both texts, `support` matches clauses to passages, and `checks` finds faults.

mod account;
mod checks;
mod copies;
mod difference;
mod engine;
mod finding;
mod limits;
mod suggestion;
mod support;
mod verdict;

pub use crate::claim::prose::parts::{Part, PartKind};
pub use crate::text::Language;
pub use account::{Statement, Topic, account};
pub use copies::{copied, fingerprint};
pub use engine::{suggest, suggest_texts};
pub use finding::{Finding, FindingKind};
pub use suggestion::{Basis, Clause, Passage, Side, Suggestion};
pub use verdict::Verdict;

/// Raised whenever the method or the vocabulary changes, so that stored suggestions are made afresh.
pub const VERSION: u32 = 6;

// Suggestions, reviews and rulesets, joined into what people see.
mod collation;
mod comparison;
mod judgement;
mod report;
mod review;
mod texts;
mod words;

pub use collation::{CollatedRule, Collation, Note, Stated};
pub use comparison::{Apparatus, Comparison};
pub use judgement::{Judgement, Origin};
pub use report::{Reported, Standing};
pub use review::{About, Decision, Ending, Review, Status, Subject};
pub use texts::Texts;
pub use words::Words;

fn as_text<S: serde::Serializer>(
    value: &impl std::fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
