//! A position in a leaping game.

use crate::game::board::PointSet;
use crate::game::hopping::NOWHERE;
use crate::game::{Point, Side, seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// By side.
    pub(super) pieces: [PointSet; 2],
    pub(super) kings: PointSet,
    /// The mover's pieces that can capture, kept only where that binds the mover.
    pub(super) able: PointSet,
    /// Enemy pieces that failed to capture in the last turn.
    pub(super) huffable: PointSet,
    /// By side, as are the next two.
    pub(super) reserve: [u8; 2],
    /// Pieces of the reserve that must come on before the side moves.
    pub(super) owed: [u8; 2],
    pub(super) lost: [u8; 2],
    /// The piece in the middle of a chain.
    pub(super) hopper: Option<Point>,
    /// The point that the chain's next hop may not cross, or [`NOWHERE`].
    pub(super) crossed: Point,
    pub(super) mover: Side,
    pub(super) end: Option<End>,
}

/// With the side that it befell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Captured(Side),
    Blocked(Side),
}

impl State {
    pub(super) fn new(pieces: [PointSet; 2], reserve: u8, mover: Side) -> State {
        State {
            pieces,
            kings: PointSet::EMPTY,
            able: PointSet::EMPTY,
            huffable: PointSet::EMPTY,
            reserve: [reserve; 2],
            owed: [0; 2],
            lost: [0; 2],
            hopper: None,
            crossed: NOWHERE,
            mover,
            end: None,
        }
    }

    #[inline]
    pub(super) fn of(&self, side: Side) -> PointSet {
        self.pieces[seat(side)]
    }

    #[inline]
    pub(super) fn opponent(&self) -> Side {
        self.mover ^ 1
    }

    #[inline]
    pub(super) fn own(&self) -> PointSet {
        self.of(self.mover)
    }

    #[inline]
    pub(super) fn enemy(&self) -> PointSet {
        self.of(self.opponent())
    }

    #[inline]
    pub(super) fn vacant(&self) -> PointSet {
        !(self.pieces[0] | self.pieces[1] | PointSet::only(NOWHERE))
    }

    #[inline]
    pub(super) fn owes_replacement(&self) -> bool {
        self.owed[seat(self.mover)] > 0
    }

    #[inline]
    pub(super) fn shift(&mut self, from: Point, to: Point) {
        self.pieces[seat(self.mover)] = self.own() & !PointSet::only(from) | PointSet::only(to);
        if self.kings.contains(from) {
            self.kings = self.kings & !PointSet::only(from) | PointSet::only(to);
        }
    }

    /// Takes an enemy piece off the board.
    #[inline]
    pub(super) fn take(&mut self, point: Point) {
        let enemy = seat(self.opponent());
        self.pieces[enemy].remove(point);
        self.kings.remove(point);
        self.lost[enemy] += 1;
        self.owed[enemy] = self.reserve[enemy].min(self.owed[enemy] + 1);
    }

    pub(super) fn replace(&mut self, point: Point) {
        let own = seat(self.mover);
        self.pieces[own].insert(point);
        self.reserve[own] -= 1;
        self.owed[own] -= 1;
    }
}
