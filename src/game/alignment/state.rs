//! A position in an alignment game, and the actions that change it.

use crate::game::board::PointSet;
use crate::game::{Point, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) pieces: [PointSet; 2],
    pub(super) hands: [u8; 2],
    /// On the board and in hand together.
    pub(super) left: [u8; 2],
    /// In a game that is over, the side that made the line or the capture, or that has no move.
    pub(super) mover: Side,
    /// How many pieces the mover is still to remove.
    pub(super) owed: u8,
    pub(super) ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Line,
    Captures,
    Blocked,
    Deadlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Place(Point),
    Move(Point, Point),
    Remove(Point),
    Pass,
}

#[inline]
pub fn moved(own: PointSet, from: Point, to: Point) -> PointSet {
    own & !PointSet::only(from) | PointSet::only(to)
}
