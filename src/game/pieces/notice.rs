//! What the side to move should know: a check, a duty, its hand and the count.

use super::Pieces;
use super::state::{Action, Phase, State};
use crate::game::{Account, Game};
use crate::rule::{listed, with_article};

impl Pieces {
    pub(super) fn notices(&self, state: &State) -> Option<Account> {
        let side = state.mover;
        let check = self
            .checker(state, side)
            .filter(|_| state.phase != Phase::Placing)
            .map(|point| {
                let (king, piece, at) = (
                    self.king_name(side),
                    self.name_at(state, point),
                    self.board.name(point),
                );
                Account::new(
                    format!("The {king} is in check from the {piece} on {at}."),
                    &["win"],
                )
            });
        let hand = (state.in_hand[usize::from(side)] > 0).then(|| {
            Account::new(
                format!(
                    "To be placed on an empty square: {}.",
                    self.hand_words(state)
                ),
                &["pieces"],
            )
        });
        let count = (0..self.sides())
            .filter(|&bare| self.is_bare(state, bare))
            .find_map(|bare| {
                let made = state.counted.saturating_sub(1);
                let text = format!(
                    "The count against the lone {} stands at {made} of {}.",
                    self.king_name(bare),
                    self.allowance(state, bare)?
                );
                Some(Account::new(text, &["counting"]))
            });
        Account::joined([check, self.duty(state), hand, count].into_iter().flatten())
    }

    fn hand_words(&self, state: &State) -> String {
        let held = (0..)
            .zip(state.hands[usize::from(state.mover)])
            .filter(|&(_, count)| count > 0);
        let said = held.map(
            |(kind, count)| match (count, self.named(kind).name.as_str()) {
                (1, _) => with_article(self.kind_name(state.mover, kind)),
                (_, "piece") => self.names.count(state.mover, count.into()),
                _ => format!("{count} {}", self.named(kind).plural),
            },
        );
        listed(said, "and")
    }

    fn duty(&self, state: &State) -> Option<Account> {
        let more = |what: &str| {
            format!(
                "{} more {what}{}",
                state.left,
                if state.left == 1 { "" } else { "s" }
            )
        };
        let (text, rule) = match state.phase {
            Phase::Placing => (format!("{} in this turn.", more("placement")), "placing"),
            Phase::Opening => (format!("{} in this turn.", more("opening move")), "opening"),
            Phase::Sequel {
                optional,
                capturing,
            } => {
                let (piece, at) = (self.name_at(state, state.last), self.board.name(state.last));
                let (must, go) = (
                    if optional { "may" } else { "must" },
                    if capturing { "capture" } else { "move" },
                );
                (
                    format!("The {piece} on {at} {must} {go} again."),
                    self.sequel_rule(state),
                )
            }
            Phase::Stuck if self.lists(state, |action| matches!(action, Action::Remove(_))) => (
                "No move is open, so choose an enemy piece to remove.".to_owned(),
                "stalemate",
            ),
            Phase::Moving
                if self.options.forced_capture
                    && self.lists(state, |action| self.is_capture(state, action)) =>
            {
                (
                    "A capture is open, and must be made.".to_owned(),
                    "forced-capture",
                )
            }
            Phase::Moving if self.options.throws.is_some() => (
                format!(
                    "The throw moves {}.",
                    self.kind_words(state.mover, self.thrown(state))
                ),
                "throws",
            ),
            _ => return None,
        };
        Some(Account::new(text, &[rule]))
    }

    pub(super) fn sequel_rule(&self, state: &State) -> &'static str {
        match state.phase {
            Phase::Sequel {
                capturing: true, ..
            } => "after-capture",
            _ => self.kind(state.piece(state.last)).rules.moves,
        }
    }

    pub(super) fn lists(&self, state: &State, is_wanted: impl Fn(Action) -> bool) -> bool {
        let mut actions = Vec::new();
        self.actions(state, &mut actions);
        actions.into_iter().any(is_wanted)
    }
}
