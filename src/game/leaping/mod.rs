//! Leaping games: two equal sides capture by hopping, as in alquerque and draughts.

mod build;
mod captures;
mod engine;
mod explain;
mod flights;
mod forms;
mod random_move;
mod refusal;
mod setup;
mod state;
mod steering;
#[cfg(test)]
mod tests;

pub use engine::Leaping;

use std::sync::LazyLock;

use super::{AnyGame, Family, Side, rulebook};

/// The side that starts at the bottom of the board.
const NEAR: Side = 0;
const FAR: Side = 1;

const RULES: &str = concat!(
    include_str!("../../../rules/leaping.toml"),
    include_str!("../../../rules/points.toml")
);

pub static FAMILY: Family = Family {
    name: "leaping",
    book: LazyLock::new(|| rulebook(RULES, forms::FORMS)),
    version: 1,
    build: |settings| Ok(AnyGame::Leaping(Box::new(build::build(settings)?))),
};
