//! A position in a race, and the actions that change it.

use super::course::{Course, NOWHERE, OUT, Progress};
use crate::game::purse::Purse;
use crate::game::{Point, Side};

pub const MAX_SIDES: usize = 4;
pub const MAX_PIECES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The dice fall in the way that has this index.
    Throw(u8),
    Move(Move),
    /// Gives up every value in hand.
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Progress,
    pub to: Progress,
    /// Used once for each piece that moves.
    pub value: u8,
    /// How many move together.
    pub pieces: u8,
    /// The loop is run against the way in which the route is written.
    pub turned: bool,
}

impl Move {
    /// Pieces that move together go twice as far as one.
    #[inline]
    pub fn distance(value: u8, pieces: u8) -> u8 {
        if pieces > 1 { value * 2 } else { value }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) runners: [Runner; MAX_SIDES],
    pub(super) purse: Purse,
    /// Whose turn it is.
    pub(super) seat: Side,
    /// Whose pieces move: the seat's own, or those of the partner for whom it throws.
    pub(super) mover: Side,
    /// The last throw.
    pub(super) fall: Option<u8>,
    /// The two throws before the next, where a third like them would be lost.
    pub(super) streak: [Option<u8>; 2],
    /// How many throws have been saved up.
    pub(super) saved: u8,
    /// The throwing is over, and the purse is to be played.
    pub(super) thrown: bool,
    /// Another throw follows when the purse is spent.
    pub(super) again: bool,
    pub(super) won: bool,
    pub(super) captures: u16,
}

impl State {
    #[inline]
    pub(super) fn runner(&self, side: Side) -> &Runner {
        &self.runners[usize::from(side & 3)]
    }

    #[inline]
    pub(super) fn runner_mut(&mut self, side: Side) -> &mut Runner {
        &mut self.runners[usize::from(side & 3)]
    }
}

/// One side's pieces, and what the side has done so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Runner {
    /// Highest first, so that like positions are equal. Only the ruleset's number of them are in play.
    pub pieces: [Progress; MAX_PIECES],
    /// Where each stands, so that one comparison of 16 bytes tells who is on a square.
    points: [Point; MAX_PIECES],
    pub begun: bool,
    pub has_captured: bool,
    /// `None` until the player has chosen which way to go round.
    pub turned: Option<bool>,
}

impl Runner {
    pub const ABSENT: Runner = Runner {
        pieces: [OUT; MAX_PIECES],
        points: [NOWHERE; MAX_PIECES],
        begun: true,
        has_captured: false,
        turned: Some(false),
    };

    /// Sets the first pieces anew.
    pub fn arrange(&mut self, course: &Course, pieces: &mut [Progress]) {
        pieces.sort_unstable_by(|one, other| other.cmp(one));
        for ((piece, point), &progress) in
            self.pieces.iter_mut().zip(&mut self.points).zip(&*pieces)
        {
            (*piece, *point) = (progress, course.point(progress));
        }
    }

    /// Without an early exit, so that it compiles to one comparison.
    #[inline]
    pub fn is_on(&self, point: Point) -> bool {
        self.points
            .iter()
            .fold(false, |found, &at| found | (at == point))
    }

    #[inline]
    pub fn count_on(&self, point: Point) -> u8 {
        self.points.iter().map(|&at| u8::from(at == point)).sum()
    }

    /// Moves one of the first `count` pieces, and keeps them in order.
    #[inline]
    pub fn shift(&mut self, count: u8, from: Progress, to: Progress, point: Point) {
        let count = usize::from(count).min(MAX_PIECES);
        let Some(mut index) = self.pieces[..count].iter().position(|&piece| piece == from) else {
            return;
        };
        while index > 0 && self.pieces[index - 1] < to {
            (self.pieces[index], self.points[index]) =
                (self.pieces[index - 1], self.points[index - 1]);
            index -= 1;
        }
        while index + 1 < count && self.pieces[index + 1] > to {
            (self.pieces[index], self.points[index]) =
                (self.pieces[index + 1], self.points[index + 1]);
            index += 1;
        }
        (self.pieces[index], self.points[index]) = (to, point);
    }

    #[inline]
    pub fn piece_on(&self, point: Point) -> Option<Progress> {
        self.points
            .iter()
            .position(|&at| at == point)
            .map(|index| self.pieces[index])
    }
}
