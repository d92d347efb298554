//! A random move in a hunt, found by guessing where that is quicker than listing.

use super::engine::Hunt;
use super::state::State;
use super::{HUNTERS, PREY};
use crate::game::hopping::Action;
use crate::game::{Random, Side, seat};

impl Hunt {
    /// `None` leaves it to the caller to list the moves.
    #[inline(always)]
    pub(super) fn guess(&self, state: &State, random: &mut Random) -> Option<Action> {
        if state.hands != [0; 2]
            && (state.hand(state.mover) > 0 || self.is_waiting(state, state.mover))
        {
            None
        } else if state.mover == PREY {
            self.guess_for(state, PREY, random)
        } else if state.hopper.is_none() && !self.options.forced_capture && self.wedges.is_empty() {
            self.guess_for(state, HUNTERS, random)
        } else {
            None
        }
    }

    /// Inlined by force, so that each side gets code of its own.
    #[inline(always)]
    fn guess_for(&self, state: &State, side: Side, random: &mut Random) -> Option<Action> {
        let (open, over, onto) = (self.open(state, side), state.exposed(), state.vacant());
        let (from, way) = self.ways[seat(side)].guess(state.of(side), random, |way| {
            open.contains(way.step) | (side == HUNTERS && way.is_open(over, onto))
        })?;
        Some(if side == HUNTERS {
            way.action(from, open)
        } else {
            Action::Step { from, to: way.step }
        })
    }
}
