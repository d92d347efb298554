//! Tables games: two sides move their pieces along the points of a board, a move for each die.

mod account;
mod build;
mod ending;
mod engine;
mod estimate;
mod explain;
mod layout;
mod moves;
mod options;
mod refusal;
mod state;
mod steering;
#[cfg(test)]
mod tests;
mod throw;

pub use engine::Tables;

use std::sync::LazyLock;

use super::{AnyGame, Family, rulebook};

const RULES: &str = concat!(
    include_str!("../../../rules/tables.toml"),
    include_str!("../../../rules/throws.toml")
);

pub static FAMILY: Family = Family {
    name: "tables",
    book: LazyLock::new(|| rulebook(RULES, layout::FORMS)),
    version: 1,
    build: |settings| Ok(AnyGame::Tables(Box::new(build::build(settings)?))),
};
