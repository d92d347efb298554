//! Race games: pieces follow a route by the throw of dice.

mod account;
mod build;
mod course;
mod engine;
mod estimate;
mod explain;
mod moves;
mod notation;
mod options;
mod random_move;
mod refusal;
mod route;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod throw;

pub use engine::Race;

use super::{AnyGame, Family};

pub static FAMILY: Family = Family {
    name: "race",
    summary: "Pieces follow a route by the throw of dice, to get home first or to catch the other side's.",
    sides: &[
        ["First player", "piece", "pieces"],
        ["Second player", "piece", "pieces"],
        ["Third player", "piece", "pieces"],
        ["Fourth player", "piece", "pieces"],
    ],
    rules: rules::RULES,
    build: |settings| Ok(AnyGame::Race(Box::new(build::build(settings)?))),
};
