//! Hunt games: a few hunters capture by hopping, and many prey try to hem them in.

mod build;
mod ending;
mod engine;
mod estimate;
mod explain;
mod forms;
mod random_move;
mod refusal;
mod setup;
mod state;
mod steering;
#[cfg(test)]
mod tests;

pub use engine::Hunt;

use std::sync::LazyLock;

use super::{AnyGame, Family, Side, rulebook};

const HUNTERS: Side = 0;
const PREY: Side = 1;

const RULES: &str = concat!(
    include_str!("../../../rules/hunt.toml"),
    include_str!("../../../rules/points.toml")
);

pub static FAMILY: Family = Family {
    name: "hunt",
    book: LazyLock::new(|| rulebook(RULES, forms::FORMS)),
    version: 1,
    build: |settings| Ok(AnyGame::Hunt(Box::new(build::build(settings)?))),
};
