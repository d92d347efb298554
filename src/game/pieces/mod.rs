//! Games with kinds of piece, which capture by landing or by enclosing, as in chess, tafl and seega.

mod account;
mod acting;
mod attacks;
mod build;
mod build_kinds;
mod build_options;
mod candidates;
mod enclosing;
mod ending;
mod ending_words;
mod engine;
mod estimate;
mod explain;
mod grid;
mod landing;
mod legality;
mod notice;
mod obstacle_words;
mod options;
mod parts;
mod random_move;
mod reach;
mod refusal;
mod setup;
mod squares;
mod state;
#[cfg(test)]
mod tests;
mod turns;
mod written;

pub use engine::Pieces;

use std::sync::LazyLock;

use super::{AnyGame, Family, rulebook};

pub static FAMILY: Family = Family {
    name: "pieces",
    book: LazyLock::new(|| rulebook(include_str!("../../../rules/pieces.toml"), written::FORMS)),
    version: 1,
    build: |settings| Ok(AnyGame::Pieces(Box::new(build::build(settings)?))),
};
