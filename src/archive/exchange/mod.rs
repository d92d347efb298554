//! Work sent to and fro between archives, in bundles.
//!
//! Each part of a record, a ruleset or a name has versions. A version is named by the change that wrote it, and says
//! which versions it replaces. An archive's own are read off its history, and those of others are kept as they arrived.
//! What a part should say depends only on the set of its versions, so the order of bundles cannot matter. A bundle
//! holds the whole history of each thing in it, so none needs another before it.

mod clashes;
mod conflict;
mod history;
mod log;
mod own_acts;
mod putting;
mod receiving;
mod screen;
mod sending;
mod storing;
mod suppressions;
#[cfg(test)]
mod tests;
mod versions;

pub use clashes::Contested;
pub use conflict::Conflict;
pub(super) use log::refuse_if_built_on;
pub(super) use receiving::Receipt;

/// Starts the summary of each change that a bundle brought. It is stored, and tells a received suppression from an own.
const FROM_A_BUNDLE: &str = "From a bundle: ";
