//! Why a move in a hunt is not allowed.

use super::engine::Hunt;
use super::state::State;
use super::{HUNTERS, PREY};
use crate::game::hopping::{Action, words};
use crate::game::{Account, Point, seat};

impl Hunt {
    pub(super) fn refuse(&self, state: &State, from: Point, to: Option<Point>) -> Account {
        let (board, mover) = (&self.board, state.mover);
        let piece = self.names.piece(mover);
        let own = state.of(mover).contains(from);
        match (state.hopper, to) {
            _ if own && self.is_waiting(state, mover) => Account::new(
                format!("No {piece} may move while there are pieces to place."),
                &["placing"],
            ),
            (None, None) if !own && state.hand(mover) > 0 => self
                .refuse_entry(state, from, "placing")
                .unwrap_or_else(words::capture_owed),
            _ if !own => words::no_piece(board, &self.names, mover, from),
            (Some(hopper), _) if hopper != from => words::other_hopper(board, piece, hopper),
            (_, Some(to)) => match words::meant(board, from, to) {
                Some(Action::Hop { over, .. }) => self.refuse_hop(state, over, to),
                Some(_) => self.refuse_step(state, from, to),
                None => words::no_line(board, from, to),
            },
            _ if self.steps(state, mover, from).is_empty() => words::blocked(board, piece, from),
            _ => words::capture_owed(),
        }
    }

    /// What keeps the mover from a point, however it gets there.
    fn refuse_entry(&self, state: &State, to: Point, rule: &'static str) -> Option<Account> {
        let (mover, name) = (state.mover, self.board.name(to));
        if !self.ground[seat(mover)].contains(to) {
            let rule = if mover == HUNTERS {
                "hunters-on-prey-start"
            } else {
                "hunters-only"
            };
            return Some(Account::new(
                format!("A {} may not stand on {name}.", self.names.piece(mover)),
                &[rule],
            ));
        }
        if self.open(state, mover).contains(to) {
            return None;
        }
        Some(if mover == PREY && state.of(PREY).contains(to) {
            let stacks = if self.stack_points.contains(to) {
                "restacking"
            } else {
                "stacking"
            };
            self.say(
                &format!("A {{piece1}} may not join another on {name}."),
                &[stacks, rule],
            )
        } else {
            words::occupied(&self.board, to, rule)
        })
    }

    fn refuse_step(&self, state: &State, from: Point, to: Point) -> Account {
        self.refuse_entry(state, to, "step").unwrap_or_else(|| {
            if state.hopper.is_some() {
                words::step_in_chain()
            } else if self.steps(state, state.mover, from).contains(to) {
                words::capture_owed()
            } else {
                let rules: &[&str] = if state.mover == PREY {
                    &["prey-direction", "step"]
                } else {
                    &["step"]
                };
                Account::new(
                    format!(
                        "A {} may not step in that direction.",
                        self.names.piece(state.mover)
                    ),
                    rules,
                )
            }
        })
    }

    fn refuse_hop(&self, state: &State, over: Point, to: Point) -> Account {
        if state.mover == PREY {
            return self.say(
                "A {piece1} moves one step, and never hops.",
                &["step", "capture"],
            );
        }
        let name = self.board.name(over);
        self.refuse_entry(state, to, "capture").unwrap_or_else(|| {
            if state.crossed.contains(over) {
                Account::new(
                    format!("This chain has already crossed {name}."),
                    &["hop-back"],
                )
            } else if state.of(PREY).contains(over) {
                Account::new("There is no hopping in this game.", &["capture"])
            } else {
                self.say(
                    &format!("There is no {{piece1}} on {name} to hop over."),
                    &["capture"],
                )
            }
        })
    }
}
