//! A leaping game as custom rules see and steer it.

use super::engine::{Blocked, Leaping};
use super::state::{End, State};
use crate::game::board::PointSet;
use crate::game::custom::PointEngine;
use crate::game::hopping::{Action, NOWHERE};
use crate::game::{Point, Side, Spot, seat};

impl PointEngine for Leaping {
    fn points_of(state: &State, side: Side) -> PointSet {
        state.of(side)
    }

    fn count(&self, state: &State, side: Side, spot: Spot) -> u8 {
        match spot {
            Spot::Point(_) => 1,
            Spot::Hand(_) => state.reserve[seat(side)],
            Spot::Store(_) => state.lost[seat(side)],
        }
    }

    fn lift(&self, state: &mut State, side: Side, spot: Spot) {
        let own = seat(side);
        match spot {
            Spot::Point(point) => {
                for set in [
                    &mut state.pieces[own],
                    &mut state.kings,
                    &mut state.huffable,
                ] {
                    set.remove(point);
                }
                if state.hopper == Some(point) {
                    self.hand_to(state, side ^ 1);
                }
            }
            Spot::Hand(_) => state.reserve[own] -= 1,
            Spot::Store(_) => state.lost[own] -= 1,
        }
        state.owed[own] = state.owed[own].min(state.reserve[own]);
    }

    fn put(&self, state: &mut State, side: Side, spot: Spot) {
        let own = seat(side);
        match spot {
            Spot::Point(point) => state.pieces[own].insert(point),
            Spot::Hand(_) => state.reserve[own] += 1,
            Spot::Store(_) => {
                state.lost[own] += 1;
                state.owed[own] = state.reserve[own].min(state.owed[own] + 1);
            }
        }
    }

    fn singled_out(&self, state: &State) -> PointSet {
        state.kings
    }

    fn crown(&self, state: &mut State, points: PointSet) {
        state.kings = state.kings | points;
    }

    fn plain_move(&self, state: &State, from: Point, to: Point) -> Option<Action> {
        (state.hopper.is_none() && !state.owes_replacement()).then_some(Action::Step { from, to })
    }

    fn hand_to(&self, state: &mut State, side: Side) {
        if state.hopper.is_some() {
            self.promote(state);
        }
        (state.hopper, state.crossed, state.mover) = (None, NOWHERE, side);
        state.huffable = state.huffable & state.enemy();
        state.able = self.bound_hoppers(state);
    }

    fn review(&self, state: &mut State) {
        if state.hopper.is_none() {
            state.able = self.bound_hoppers(state);
        }
        let mut sides = [state.opponent(), state.mover].into_iter();
        let beaten = sides.find(|&side| state.lost[seat(side)] >= self.options.target);
        state.end = state.end.or(beaten.map(End::Captured));
    }

    fn unblock(&self, state: &mut State) {
        state.end = state.end.filter(|end| !matches!(end, End::Blocked(_)));
    }

    fn is_hopping(state: &State) -> bool {
        state.hopper.is_some()
    }

    fn rule_blocked(&self, state: &mut State) {
        if state.hopper.is_some() {
            self.hand_to(state, state.opponent());
        } else if self.options.blocked != Blocked::Pass {
            state.end = Some(End::Blocked(state.mover));
        }
    }
}
