//! Hunt games: a few hunters capture by hopping, and many prey try to hem them in.

mod build;
mod ending;
mod engine;
mod estimate;
mod explain;
mod random_move;
mod refusal;
mod rules;
mod setup;
mod state;
#[cfg(test)]
mod tests;

pub use engine::Hunt;

use super::{AnyGame, Family, Side};

const HUNTERS: Side = 0;
const PREY: Side = 1;

pub static FAMILY: Family = Family {
    name: "hunt",
    summary: "A few hunters capture by hopping, and many prey try to hem them in. The hunters are the first of the `sides`.",
    sides: &[
        ["Hunters", "hunter", "hunters"],
        ["Prey", "prey piece", "prey pieces"],
    ],
    rules: rules::RULES,
    build: |settings| Ok(AnyGame::Hunt(Box::new(build::build(settings)?))),
};
