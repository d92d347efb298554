//! Race games: pieces follow a route by the throw of dice.

mod account;
mod build;
mod course;
mod engine;
mod estimate;
mod explain;
mod forms;
mod moves;
mod notation;
mod options;
mod random_move;
mod refusal;
mod route;
mod state;
mod steering;
#[cfg(test)]
mod tests;
mod throw;

pub use engine::Race;

use std::sync::LazyLock;

use super::{AnyGame, Family, rulebook};

const RULES: &str = concat!(
    include_str!("../../../rules/race.toml"),
    include_str!("../../../rules/throws.toml")
);

pub static FAMILY: Family = Family {
    name: "race",
    book: LazyLock::new(|| rulebook(RULES, forms::FORMS)),
    version: 1,
    build: |settings| Ok(AnyGame::Race(Box::new(build::build(settings)?))),
};
