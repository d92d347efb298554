//! Leaping games: two equal sides capture by hopping, as in alquerque and draughts.

mod build;
mod captures;
mod engine;
mod explain;
mod flights;
mod random_move;
mod refusal;
mod rules;
mod setup;
mod state;
#[cfg(test)]
mod tests;

pub use engine::Leaping;

use super::{AnyGame, Family, Side};

/// The side that starts at the bottom of the board.
const NEAR: Side = 0;
const FAR: Side = 1;

pub static FAMILY: Family = Family {
    name: "leaping",
    summary: "Two equal sides capture by hopping, as in alquerque and draughts. The first of the `sides` starts at the bottom.",
    sides: &[["South", "piece", "pieces"], ["North", "piece", "pieces"]],
    rules: rules::RULES,
    build: |settings| Ok(AnyGame::Leaping(Box::new(build::build(settings)?))),
};
