//! A position in a hunt.

use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::hopping::{NOWHERE, index};
use crate::game::{Point, Side, seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    heights: [u8; PointSet::CAPACITY],
    /// By side.
    pieces: [PointSet; 2],
    /// By side.
    pub(super) hands: [u8; 2],
    /// Points that the present chain may not cross again.
    pub(super) crossed: PointSet,
    /// Hunters that the prey's last move left blocked, while the second block is owed.
    pub(super) blocked: PointSet,
    /// The second block came too late, so blocking does not win for now.
    pub(super) overdue: bool,
    /// The hunter in the middle of a chain.
    pub(super) hopper: Option<Point>,
    pub(super) mover: Side,
    pub(super) captured: u8,
    pub(super) end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Captured,
    Blocked(Side),
    BlockFailed,
    Confined,
    Goal(Side),
}

impl State {
    pub(super) fn empty(mover: Side) -> State {
        State {
            heights: [0; PointSet::CAPACITY],
            pieces: [PointSet::EMPTY; 2],
            hands: [0; 2],
            crossed: PointSet::EMPTY,
            blocked: PointSet::EMPTY,
            overdue: false,
            hopper: None,
            mover,
            captured: 0,
            end: None,
        }
    }

    #[inline]
    pub(super) fn of(&self, side: Side) -> PointSet {
        self.pieces[seat(side)]
    }

    #[inline]
    pub(super) fn hand(&self, side: Side) -> u8 {
        self.hands[seat(side)]
    }

    #[inline]
    pub(super) fn height(&self, point: Point) -> u8 {
        self.heights[index(point)]
    }

    #[inline]
    pub(super) fn vacant(&self) -> PointSet {
        !(self.of(HUNTERS) | self.of(PREY) | PointSet::only(NOWHERE))
    }

    /// The prey that a hop may cross.
    #[inline]
    pub(super) fn exposed(&self) -> PointSet {
        self.of(PREY) & !self.crossed
    }

    #[inline]
    pub(super) fn put(&mut self, side: Side, point: Point, count: u8) {
        self.heights[index(point)] += count;
        self.pieces[seat(side)].insert(point);
    }

    #[inline]
    pub(super) fn lift(&mut self, side: Side, point: Point, count: u8) {
        self.heights[index(point)] -= count;
        // Without a branch, which random play could not predict.
        let emptied = if self.height(point) == 0 {
            point
        } else {
            NOWHERE
        };
        self.pieces[seat(side)].remove(emptied);
    }

    #[inline]
    pub(super) fn shift(&mut self, side: Side, from: Point, to: Point) {
        self.lift(side, from, 1);
        self.put(side, to, 1);
    }
}
