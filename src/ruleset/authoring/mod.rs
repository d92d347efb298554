//! Helps a scholar to write a ruleset file.

mod anchoring;

pub use anchoring::{Texts, by_position, lost_anchors};
