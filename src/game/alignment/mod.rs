//! Alignment games: two sides place and move pieces to form lines, which win or capture.

mod account;
mod build;
mod engine;
mod estimate;
mod explain;
mod lines;
mod options;
mod random_move;
mod refusal;
mod state;
#[cfg(test)]
mod tests;

pub use engine::Alignment;

use std::sync::LazyLock;

use super::{AnyGame, Family, rulebook};

pub static FAMILY: Family = Family {
    name: "alignment",
    book: LazyLock::new(|| rulebook(include_str!("../../../rules/alignment.toml"), &[])),
    version: 1,
    build: |settings| Ok(AnyGame::Alignment(Box::new(build::build(settings)?))),
};
