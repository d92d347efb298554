//! Reviews and model labels, which are history, and the index of findings, which is derived.

pub mod findings;
pub mod fingerprints;
pub mod labels;
pub mod profiles;
pub mod reviews;
