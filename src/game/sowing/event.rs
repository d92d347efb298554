//! What happens in the course of an action. Play ignores it; the narration is made from it, so the two cannot part.

use super::holes::{Hole, Holes};
use super::layout::{MAX_SIDES, Way};
use super::state::{Halt, State};
use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A lap begins with this many counters, from these holes or, if there are none, from a capture.
    Lift(Holes, u8, Way),
    Drop(Hole),
    Skip(Hole, Skip),
    /// The last counter of a lap has fallen here, and made this count.
    Land(Hole, u8),
    /// An opening moves a whole hole into another.
    Pile {
        from: Hole,
        onto: Hole,
        count: u8,
    },
    Capture {
        holes: Holes,
        count: u8,
        captor: Side,
        cause: Cause,
    },
    /// A hole has a capturing count, but this rule spares it.
    Spare(Hole, &'static str),
    Claim(Hole),
    ClaimPair {
        own: Hole,
        opposite: Hole,
    },
    /// This rule sends the move on from this hole.
    SowOn(Hole, &'static str),
    Stop(Stop),
    /// Play stops, and only for the round if the game has several.
    Halt(Halt, bool),
    /// The counters left on the board have been shared out: so many to each side.
    Share([u8; MAX_SIDES]),
    NewRound,
    /// A custom rule has done something. This is the index of its own account of it.
    Note(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    Origin,
    Count,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Count,
    Passing,
    AfterMove,
    Across,
    Following,
    FromClaim,
    Chosen,
}

/// Why a move goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stop {
    SingleLap,
    EmptyHole,
    /// This hole would be lifted next, but is empty or claimed.
    Gap(Hole),
    ClaimedHole,
    Store,
    Capture,
    Again(Again),
    /// The mover has further holes to choose.
    Choosing,
    Opening,
    Limit,
    /// A custom rule says so.
    Ruled,
    /// A custom rule has left nothing to sow.
    EmptyHand,
}

/// The rules that can give another move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Again {
    StoreEnding,
    ClaimedEnding,
    AfterCapture,
}

pub trait Watcher {
    /// `state` is the position just after the event.
    fn see(&mut self, event: Event, state: &State);
}

impl Watcher for () {
    #[inline]
    fn see(&mut self, _: Event, _: &State) {}
}
