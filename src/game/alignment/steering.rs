//! An alignment game as custom rules see and steer it.

use super::engine::Alignment;
use super::options::{Blocked, Movement};
use super::state::{Action, Ending, State};
use crate::game::board::PointSet;
use crate::game::custom::PointEngine;
use crate::game::{Point, Side, Spot, seat};

impl PointEngine for Alignment {
    const DRAW_LOCKED: Option<fn(&mut State)> = Some(|state| state.ending = Some(Ending::Deadlock));

    fn points_of(state: &State, side: Side) -> PointSet {
        state.pieces[seat(side)]
    }

    fn count(&self, state: &State, side: Side, spot: Spot) -> u8 {
        match spot {
            Spot::Point(_) => 1,
            Spot::Hand(_) => state.hands[seat(side)],
            Spot::Store(_) => self.options.pieces - state.left[seat(side)],
        }
    }

    fn lift(&self, state: &mut State, side: Side, spot: Spot) {
        match spot {
            Spot::Point(point) => state.pieces[seat(side)].remove(point),
            Spot::Hand(_) => state.hands[seat(side)] -= 1,
            Spot::Store(_) => state.left[seat(side)] += 1,
        }
    }

    fn put(&self, state: &mut State, side: Side, spot: Spot) {
        match spot {
            Spot::Point(point) => state.pieces[seat(side)].insert(point),
            Spot::Hand(_) => state.hands[seat(side)] += 1,
            Spot::Store(_) => state.left[seat(side)] -= 1,
        }
    }

    fn singled_out(&self, state: &State) -> PointSet {
        self.lined(state, 0) | self.lined(state, 1)
    }

    fn plain_move(&self, state: &State, from: Point, to: Point) -> Option<Action> {
        (state.owed == 0).then_some(Action::Move(from, to))
    }

    fn hand_to(&self, state: &mut State, side: Side) {
        (state.owed, state.mover) = (0, side);
    }

    fn review(&self, state: &mut State) {
        let mut sides = [state.mover, state.mover ^ 1].into_iter();
        if let Some(side) = sides.find(|&side| state.left[seat(side ^ 1)] <= self.options.beaten_at)
        {
            (state.ending, state.mover) = (Some(Ending::Captures), side);
        }
    }

    fn unblock(&self, state: &mut State) {
        state.ending = state
            .ending
            .filter(|ending| !matches!(ending, Ending::Blocked | Ending::Deadlock));
    }

    fn rule_blocked(&self, state: &mut State) {
        if state.owed > 0 {
            self.hand_to(state, state.mover ^ 1);
        } else if self.options.movement != Movement::None && self.options.blocked != Blocked::Passes
        {
            state.ending = Some(Ending::Blocked);
        } else if (0..2).all(|side| !self.can_move(state, side)) {
            state.ending = Some(Ending::Deadlock);
        }
    }
}
