//! Why a move in a leaping game is not allowed.

use super::engine::{Kings, Leaping};
use super::state::State;
use crate::game::hopping::{Action, NOWHERE, words};
use crate::game::{Account, Point};

impl Leaping {
    pub(super) fn refuse(&self, state: &State, from: Point, to: Option<Point>) -> Account {
        let (board, piece) = (&self.board, self.piece(state, from));
        match (state.hopper, to) {
            (_, None) if state.owes_replacement() && state.vacant().contains(from) => Account::new(
                "The replacement must go on one of its side's starting points.",
                &["replacement-place"],
            ),
            _ if state.owes_replacement() => Account::new(
                "First the captured piece must be replaced, on a vacant point.",
                &["replacement"],
            ),
            (_, None) if !state.huffable.is_empty() && state.enemy().contains(from) => {
                Account::new(
                    "Only a piece that could have captured may be removed.",
                    &["huffing"],
                )
            }
            _ if !state.own().contains(from) => {
                words::no_piece(board, &self.names, state.mover, from)
            }
            (Some(hopper), _) if hopper != from => {
                words::other_hopper(board, self.piece(state, hopper), hopper)
            }
            (_, Some(to)) => self.refuse_move(state, from, to),
            _ if self.can_hop_from(state, from) => longer_chain(),
            _ if self.steps(state, from).is_empty() => words::blocked(board, piece, from),
            _ => words::capture_owed(),
        }
    }

    fn refuse_move(&self, state: &State, from: Point, to: Point) -> Account {
        let lands = |state: &State| {
            let mut lands = false;
            self.each_hop(state, from, |hop| {
                lands |= matches!(hop, Action::Hop { to: landing, .. } if landing == to);
            });
            lands
        };
        let mut unbarred = *state;
        unbarred.crossed = NOWHERE;
        if lands(state) {
            longer_chain()
        } else if lands(&unbarred) {
            Account::new("A chain may not turn straight back.", &["turn-back"])
        } else if self.steps(state, from).contains(to) {
            state
                .hopper
                .map_or_else(words::capture_owed, |_| words::step_in_chain())
        } else if self.options.kings == Kings::Long && state.kings.contains(from) {
            self.refuse_long_move(state, from, to)
        } else {
            match words::meant(&self.board, from, to) {
                Some(Action::Hop { over, .. }) => self.refuse_hop(state, over, to),
                Some(_) if state.vacant().contains(to) => {
                    Account::new("A piece may not step in that direction.", &["step"])
                }
                Some(_) => words::occupied(&self.board, to, "step"),
                None => words::no_line(&self.board, from, to),
            }
        }
    }

    fn refuse_hop(&self, state: &State, over: Point, to: Point) -> Account {
        let (crossable, landings) = self.hop_targets(state);
        if crossable.contains(over) && landings.contains(to) {
            Account::new(
                "A piece may not capture in that direction.",
                &["capture-direction"],
            )
        } else if self.options.over_own {
            Account::new(
                "A hop goes over a piece of one's own, and lands on an enemy piece.",
                &["capture"],
            )
        } else if landings.contains(to) {
            Account::new(
                format!(
                    "There is no enemy piece on {} to hop over.",
                    self.board.name(over)
                ),
                &["capture"],
            )
        } else {
            words::occupied(&self.board, to, "capture")
        }
    }

    fn refuse_long_move(&self, state: &State, from: Point, to: Point) -> Account {
        let Some(path) = self.board.between(from, to) else {
            return words::no_line(&self.board, from, to);
        };
        let mut pieces = path
            .into_iter()
            .filter(|&point| !state.vacant().contains(point));
        match (pieces.next(), pieces.next()) {
            _ if !state.vacant().contains(to) => words::occupied(&self.board, to, "kings"),
            (Some(over), None) if state.enemy().contains(over) && !self.options.over_own => {
                let place = if self.options.lands_next {
                    "just beyond the piece that it captures"
                } else {
                    "where it can capture again"
                };
                Account::new(format!("A king must land {place}."), &["king-landing"])
            }
            _ => Account::new(
                "Other pieces stand in the king's way.",
                &["kings", "capture"],
            ),
        }
    }
}

fn longer_chain() -> Account {
    Account::new(
        "Another capture takes more pieces, and must be chosen.",
        &["most-captures"],
    )
}
