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
mod rules;
mod state;
#[cfg(test)]
mod tests;

pub use engine::Alignment;

use super::{AnyGame, Family};

pub static FAMILY: Family = Family {
    name: "alignment",
    summary: "Two sides place and move pieces to form lines, which win or capture, as in the morris games.",
    sides: &[
        ["First player", "piece", "pieces"],
        ["Second player", "piece", "pieces"],
    ],
    rules: rules::RULES,
    build: |settings| Ok(AnyGame::Alignment(Box::new(build::build(settings)?))),
};
