//! Helps a scholar to write a ruleset file.

mod anchoring;
mod parts;
mod reference;
mod rewriting;

pub use anchoring::{anchored_anew, by_position, copied, lost_among, lost_anchors};
pub use parts::shared_parts;
pub use reference::reference;
pub use rewriting::{as_data, records_named, rewritten};

/// Starts a comment that repeats the record's text, so that it can be told from the author's own.
pub const QUOTING_COMMENT: &str = "#>";
