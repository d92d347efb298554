//! Sets a description against its quotation.

mod account;
mod copies;
mod engine;
mod finding;
mod language;
mod parts;
mod suggestion;
mod verdict;

pub use account::{Statement, Topic, account};
pub use copies::{Fingerprint, copied, fingerprint};
pub use engine::{suggest, suggest_texts};
pub use finding::{Finding, FindingKind};
pub use language::Language;
pub use parts::{Part, PartKind};
pub use suggestion::{Basis, Clause, Passage, Side, Suggestion};
pub use verdict::Verdict;

/// Raised whenever the method or the vocabulary changes, so that stored suggestions are made afresh.
pub const VERSION: u32 = 1;
