//! Keeps rulesets on their words while a record is revised.

mod changes;
mod confirming;
mod pinning;

pub use changes::Changes;
pub use confirming::Confirmation;
pub use pinning::Pinned;
