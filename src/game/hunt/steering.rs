//! A hunt as custom rules see and steer it.

use super::engine::Hunt;
use super::state::{End, State};
use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::custom::PointEngine;
use crate::game::hopping::Action;
use crate::game::{Game, Point, Side, Spot, seat};

impl PointEngine for Hunt {
    fn points_of(state: &State, side: Side) -> PointSet {
        state.of(side)
    }

    fn count(&self, state: &State, side: Side, spot: Spot) -> u8 {
        let hunters = |state: &State| state.of(HUNTERS).len() as u8 + state.hand(HUNTERS);
        match spot {
            Spot::Point(point) => state.height(point),
            Spot::Hand(_) => state.hand(side),
            Spot::Store(_) if side == PREY => state.captured,
            Spot::Store(_) => hunters(&self.start).saturating_sub(hunters(state)),
        }
    }

    fn lift(&self, state: &mut State, side: Side, spot: Spot) {
        match spot {
            Spot::Point(point) => {
                state.lift(side, point, 1);
                state.blocked.remove(point);
                if state.hopper == Some(point) {
                    self.hand_to(state, PREY);
                }
            }
            Spot::Hand(_) => state.hands[seat(side)] -= 1,
            Spot::Store(_) => state.captured -= u8::from(side == PREY),
        }
    }

    fn put(&self, state: &mut State, side: Side, spot: Spot) {
        match spot {
            Spot::Point(point) => state.put(side, point, 1),
            Spot::Hand(_) => state.hands[seat(side)] += 1,
            Spot::Store(_) => state.captured += u8::from(side == PREY),
        }
    }

    fn plain_move(&self, state: &State, from: Point, to: Point) -> Option<Action> {
        state.hopper.is_none().then_some(Action::Step { from, to })
    }

    fn hand_to(&self, state: &mut State, side: Side) {
        (state.hopper, state.crossed, state.mover) = (None, PointSet::EMPTY, side);
    }

    fn review(&self, state: &mut State) {
        if state.captured >= self.endings.target {
            state.end = Some(End::Captured);
        }
    }

    fn unblock(&self, state: &mut State) {
        state.end = state.end.filter(|end| !matches!(end, End::Blocked(_)));
    }

    fn is_hopping(state: &State) -> bool {
        state.hopper.is_some()
    }

    fn rule_blocked(&self, state: &mut State) {
        let side = state.mover;
        let counts = match side {
            HUNTERS => state.hand(side) == 0 && !self.is_waiting(state, side) && !state.overdue,
            _ => state.hands == [0; 2],
        };
        if state.hopper.is_some() {
            self.apply(state, Action::Stop);
            self.unblock(state);
        } else if counts && self.endings.blocked_loses[seat(side)] {
            state.end = Some(End::Blocked(side));
        }
    }
}
