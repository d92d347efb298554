//! Sowing games: counters are lifted from a hole and dropped one by one round two or four rows.

mod build;
mod capture;
mod clash;
mod engine;
mod event;
mod explain;
mod holes;
mod layout;
mod narration;
mod opening;
mod options;
mod relay;
mod round;
mod rules;
mod sentence;
mod state;
#[cfg(test)]
mod tests;

pub use engine::Sowing;

use super::{AnyGame, Family};

pub static FAMILY: Family = Family {
    name: "sowing",
    summary: "Counters are lifted from a hole and dropped one by one round two or four rows of holes.",
    sides: &[
        ["South", "counter", "counters"],
        ["North", "counter", "counters"],
    ],
    rules: rules::RULES,
    build: |settings| Ok(AnyGame::Sowing(Box::new(build::build(settings)?))),
};
