//! Race games: pieces follow a route by the throw of dice.

mod build;
mod engine;
mod explain;
mod route;
mod rules;

pub use engine::Race;

use super::{AnyGame, Family};

pub static FAMILY: Family = Family {
    name: "race",
    summary: "Pieces follow a route by the throw of dice, and the first side home wins.",
    sides: &[
        ["First player", "piece", "pieces"],
        ["Second player", "piece", "pieces"],
        ["Third player", "piece", "pieces"],
        ["Fourth player", "piece", "pieces"],
    ],
    rules: rules::RULES,
    build: |settings| Ok(AnyGame::Race(Box::new(build::build(settings)?))),
};
