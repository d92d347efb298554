//! A random move in a leaping game, found by guessing where that is quicker than listing.

use super::engine::{Duty, Leaping};
use super::flights::Flight;
use super::state::State;
use crate::game::board::PointSet;
use crate::game::hopping::Action;
use crate::game::{Point, Random, seat};

/// Guesses, before all the moves are listed instead.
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
        let ways = &self.ways[seat(state.mover)];
        if (kings | state.huffable).is_empty() && !ways.slides.are_few() {
            let (from, way) = ways.guess(state.own(), random, |way| {
                vacant.contains(way.step) | way.is_open(over, onto)
            })?;
            Some(way.action(from, vacant))
        } else if kings.is_empty()
            || self.captures_from_afar() && self.flights.distinct && !self.options.lands_onward
        {
            self.guess_widely(state, kings, random)
        } else {
            None
        }
    }

    /// Each step, each huff, each direction of a piece that can hop and each flight of a king has the same chance.
    #[inline]
    fn guess_widely(&self, state: &State, kings: PointSet, random: &mut Random) -> Option<Action> {
        let (ways, plain) = (&self.ways[seat(state.mover)], state.own() & !kings);
        let ((over, onto), vacant) = (self.hop_targets(state), state.vacant());
        let hoppers = if self.captures_bind() {
            plain & state.able
        } else {
            ways.leaps.hoppers(plain, over, onto)
        };
        let steps = ways.slides.steps(plain, vacant)?;
        let flights = steps.count + kings.count() * self.flights.stride;
        let hops = flights + hoppers.len() as usize * ways.stride();
        let slots = hops + state.huffable.count();
        for _ in 0..GUESSES {
            let slot = random.below(slots);
            if slot < steps.count {
                return steps.nth(slot);
            } else if slot < flights {
                let (from, number) = share(kings, self.flights.stride, slot - steps.count)?;
                if let Some(action) = self.fly(state, from, self.flights.flight(from, number)) {
                    return Some(action);
                }
            } else if slot < hops {
                let (from, direction) = share(hoppers, ways.stride(), slot - flights)?;
                let way = ways.way(from, direction);
                if way.is_open(over, onto) {
                    return Some(way.hop(from));
                }
            } else {
                return { state.huffable }.nth(slot - hops).map(Action::Huff);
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

/// Where each piece has so many slots in turn, whose a slot is and which of its own.
#[inline(always)]
fn share(mut pieces: PointSet, each: usize, slot: usize) -> Option<(Point, usize)> {
    let (slot, each) = (slot as u32, each as u32);
    Some((
        pieces.nth(slot.checked_div(each)? as usize)?,
        (slot % each) as usize,
    ))
}
