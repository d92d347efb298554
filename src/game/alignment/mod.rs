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
mod steering;
#[cfg(test)]
mod tests;

pub use engine::Alignment;

use std::sync::LazyLock;

use super::{AnyGame, Family, rulebook};

const RULES: &str = concat!(
    include_str!("../../../rules/alignment.toml"),
    include_str!("../../../rules/points.toml")
);

pub static FAMILY: Family = Family {
    name: "alignment",
    book: LazyLock::new(|| rulebook(RULES, &[])),
    version: 1,
    build: |settings| Ok(AnyGame::Alignment(Box::new(build::build(settings)?))),
};
