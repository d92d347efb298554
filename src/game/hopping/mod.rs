//! What hunts and leaping games share: steps and hops along the lines of a board.

mod action;
mod guess;
mod heading;
mod leaps;
mod slides;
mod ways;
pub mod words;

pub use action::Action;
pub use heading::Heading;
pub use ways::{NOWHERE, Ways};

use super::board::PointSet;
use super::{Board, Point};
use crate::rule::{Settings, Unplayable};

/// A point, as an index into a table of [`PointSet::CAPACITY`] entries.
#[inline]
pub fn index(point: Point) -> usize {
    usize::from(point) % PointSet::CAPACITY
}

/// The rule `board`, if its points fit a [`PointSet`] and leave room for [`NOWHERE`].
pub fn board(settings: &Settings) -> Result<Board, Unplayable> {
    let board = settings.board()?;
    if board.places.len() > usize::from(NOWHERE) {
        let message = format!(
            "it has {} points, and this family allows {NOWHERE}",
            board.places.len()
        );
        return Err(Unplayable::new("board", message));
    }
    Ok(board)
}
