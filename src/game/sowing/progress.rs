//! How far a move has got, in a game with custom rules. A question can interrupt it after any counter.

use super::event::Stop;
use super::holes::{Hole, Holes};
use super::layout::Way;
use super::state::{Action, Halt};
use crate::game::Side;

/// What comes next, unless a step decides otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Due {
    #[default]
    Nothing,
    /// The steps at `lift`.
    Lift(Hole),
    Lifting(Hole),
    /// A lap of the handful, whose first counter falls after this hole.
    LapAfter(Hole),
    LapInto(Hole),
    /// The search for the hole after this one.
    Onward(Hole),
    /// The steps at `reach`.
    Reach(Hole),
    Drop(Hole, u8),
    /// What follows the steps at `drop`.
    Dropped(Hole),
    /// What the named rules make of a lap's end.
    Landed(Hole),
    Stop(Stop),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    pub due: Due,
    /// `None` for a sowing that a step has begun between moves.
    pub action: Option<Action>,
    /// Who was to move before such a sowing.
    pub waiting: Side,
    pub way: Way,
    pub first_way: Way,
    pub origin: Hole,
    /// The hole that was lifted last.
    pub from: Hole,
    /// The hole that was sown last.
    pub last: Hole,
    /// Where the handful came from. Nowhere, if it was captured.
    pub source: Holes,
    /// The holes that this lap has sown.
    pub sown: Holes,
    pub laps: u16,
    pub may_capture: bool,
    pub ignores_counts: bool,
    /// The named rules capture nothing by this counter.
    pub is_spared: bool,
    /// Holes passed over since a counter last fell.
    pub skips: u8,
    /// The mover has just been found to have no move.
    pub is_blocked: bool,
    /// Players in a row who have had no move.
    pub passes: u8,
    /// A step has called for the end of the round.
    pub is_called: bool,
    /// The round is to be counted now.
    pub halt: Option<Halt>,
    pub has_another_round: bool,
}

impl Progress {
    /// From 1. A lap counts from the moment that its hole is about to be lifted.
    pub fn lap(&self) -> u16 {
        self.laps + u16::from(matches!(self.due, Due::Lifting(_)))
    }
}
