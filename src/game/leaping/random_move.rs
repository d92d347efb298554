//! A random move in a leaping game, found by guessing where that is quicker than listing.

use super::engine::{Duty, Leaping};
use super::flights::Flight;
use super::state::State;
use crate::game::board::PointSet;
use crate::game::hopping::{Action, Roll, seat};
use crate::game::{Point, Random};

/// Guesses among long kings' moves, before all the moves are listed instead.
const GUESSES: usize = 24;

impl Leaping {
    /// `None` leaves it to the caller to list the moves.
    #[inline]
    pub(super) fn guess(&self, state: &State, random: &mut Random) -> Option<Action> {
        let bound = !state.able.is_empty()
            && (self.options.duty == Duty::Forced || self.options.most_captures);
        if bound || state.hopper.is_some() || state.owes_replacement() {
            return None;
        }
        let kings = state.own() & state.kings;
        let ((over, onto), vacant) = (self.hop_targets(state), state.vacant());
        if (kings | state.huffable).is_empty() {
            let ways = &self.ways[seat(state.mover)];
            let (from, way) = ways.guess(state.own(), random, |way| {
                vacant.contains(way.step) | way.is_open(over, onto)
            })?;
            Some(way.action(from, vacant))
        } else if kings.is_empty() || self.captures_from_afar() && self.flights.distinct {
            self.guess_widely(state, kings, random)
        } else {
            None
        }
    }

    /// Each huff, each direction of a plain piece and each flight of a king has the same chance.
    fn guess_widely(&self, state: &State, kings: PointSet, random: &mut Random) -> Option<Action> {
        let ways = &self.ways[seat(state.mover)];
        let ((over, onto), vacant) = (self.hop_targets(state), state.vacant());
        let (mut plain, mut crowned) = (Roll::EMPTY, Roll::EMPTY);
        plain.enrol(state.own() & !kings);
        crowned.enrol(kings);
        let flights = crowned.count * self.flights.stride;
        let moves = flights + plain.count * ways.stride();
        let slots = moves + state.huffable.count();
        for _ in 0..GUESSES {
            let (slot, bits) = (random.below(slots), random.bits() as u32);
            if slot < flights {
                let (from, number) = crowned.draw(bits, self.flights.stride);
                if let Some(action) = self.fly(state, from, self.flights.flight(from, number)) {
                    return Some(action);
                }
            } else if slot < moves {
                let (from, direction) = plain.draw(bits, ways.stride());
                let way = ways.way(from, direction);
                if vacant.contains(way.step) | way.is_open(over, onto) {
                    return Some(way.action(from, vacant));
                }
            } else {
                return { state.huffable }.nth(slot - moves).map(Action::Huff);
            }
        }
        None
    }

    #[inline(always)]
    fn fly(&self, state: &State, from: Point, flight: Flight) -> Option<Action> {
        let (to, mut met) = (flight.to, flight.passed & !state.vacant());
        if state.vacant().contains(to) & met.is_empty() {
            return Some(Action::Step { from, to });
        }
        if !state.able.contains(from) && self.captures_bind() {
            return None;
        }
        let over = met.next()?;
        let lands =
            state.vacant().contains(to) && (!self.options.lands_next || over == flight.last);
        (met.is_empty() && lands && state.enemy().contains(over)).then_some(Action::Hop {
            from,
            over,
            to,
        })
    }
}
