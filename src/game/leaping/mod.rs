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
#[cfg(test)]
mod tests;

pub use engine::Leaping;

use std::sync::LazyLock;

use super::{AnyGame, Family, Side, rulebook};

/// The side that starts at the bottom of the board.
const NEAR: Side = 0;
const FAR: Side = 1;

pub static FAMILY: Family = Family {
    name: "leaping",
    book: LazyLock::new(|| rulebook(include_str!("../../../rules/leaping.toml"), forms::FORMS)),
    version: 1,
    build: |settings| Ok(AnyGame::Leaping(Box::new(build::build(settings)?))),
};
