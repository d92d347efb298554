//! How a move in a race is written, where its two ends are not enough.

use std::cmp::Reverse;

use super::course::{HAND, HOME};
use super::engine::Race;
use super::state::{Action, Move, State};
use crate::game::{Explain, Game};

impl Race {
    /// What tells a move from others between the same spots.
    pub(super) fn suffix(&self, state: &State, step: Move) -> String {
        let mut actions = Vec::new();
        self.actions(state, &mut actions);
        let gesture = self.gesture(state, Action::Move(step));
        // The move that ranks first needs no suffix. The ranking is fixed here, whatever order moves are listed in.
        let rank = |step: Move| (Reverse(step.value), Reverse(step.from), step.turned);
        let twins = actions.iter().filter_map(|&action| match action {
            Action::Move(twin)
                if twin.pieces == step.pieces
                    && rank(twin) < rank(step)
                    && self.gesture(state, action) == gesture =>
            {
                Some(twin)
            }
            _ => None,
        });
        let twins: Vec<Move> = twins.collect();
        // Any value may enter or finish between the same spots. Naming it by the last throw, and not by
        // the other moves that are open, keeps its notation the same under every reading.
        let names_value = if step.to == HOME || (step.from == HAND && !self.options.enter_by_throw)
        {
            step.value != self.last_throw(state).value
        } else {
            twins.iter().any(|twin| twin.value != step.value)
        };
        let parts = [
            (step.pieces > 1, format!("_x{}", step.pieces)),
            (
                twins.iter().any(|twin| twin.from != step.from),
                format!("_{}", self.course(state, state.mover).place(step.from)),
            ),
            (names_value, format!("_v{}", step.value)),
            (
                twins.iter().any(|twin| twin.turned != step.turned),
                "_turned".to_owned(),
            ),
        ];
        parts
            .into_iter()
            .filter_map(|(needed, part)| needed.then_some(part))
            .collect()
    }
}
