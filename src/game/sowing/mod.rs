//! Sowing games: counters are lifted from a hole and dropped one by one round rows of holes.

mod build;
mod capture;
mod clash;
mod effects;
mod engine;
mod event;
mod explain;
mod forms;
mod holes;
mod layout;
mod log;
mod narration;
mod offers;
mod opening;
mod options;
mod parts;
mod plan;
mod progress;
mod relay;
mod round;
mod sentence;
mod state;
mod stepped;
#[cfg(test)]
mod tests;

pub use engine::Sowing;

use std::sync::LazyLock;

use super::{AnyGame, Family, rulebook};

pub static FAMILY: Family = Family {
    name: "sowing",
    book: LazyLock::new(|| rulebook(include_str!("../../../rules/sowing.toml"), forms::FORMS)),
    version: 1,
    build: |settings| Ok(AnyGame::Sowing(Box::new(build::build(settings)?))),
};
