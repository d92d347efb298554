//! Sets a description against its quotation.

mod account;
mod alignment;
mod citation_check;
mod claim;
mod concept;
mod contrast;
mod copies;
mod count;
mod count_check;
mod difference;
mod engine;
mod field_check;
mod finding;
mod gaps;
mod keys;
mod lexicon;
mod likeness;
mod limits;
mod mention;
mod omissions;
mod order;
mod origin;
mod overlap;
mod parts;
mod prose;
mod reason;
mod short_citation;
mod signs;
mod size;
mod size_check;
mod suggestion;
mod support;
mod term;
mod verdict;
mod vocabulary;

pub use crate::text::Language;
pub use account::{Statement, Topic, account};
pub use copies::{copied, fingerprint};
pub use engine::{suggest, suggest_texts};
pub use finding::{Finding, FindingKind};
pub use parts::{Part, PartKind};
pub use suggestion::{Basis, Clause, Passage, Side, Suggestion};
pub use verdict::Verdict;

/// Raised whenever the method or the vocabulary changes, so that stored suggestions are made afresh.
pub const VERSION: u32 = 5;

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
