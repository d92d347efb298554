//! When a game is won, what it is worth in a match, and why.

use super::engine::Tables;
use super::options::{Rout, Win};
use super::state::{HAND, Phase, State};
use crate::game::{Account, Side, seat};

impl Tables {
    #[inline]
    pub(super) fn has_won(&self, state: &State, side: Side) -> bool {
        self.has_finished(state, side) || self.is_beaten(state, side ^ 1)
    }

    #[inline]
    fn has_finished(&self, state: &State, side: Side) -> bool {
        let force = state.force(side);
        match self.options.win {
            Win::AllHome => force.off > 0 && force.places().next().is_none(),
            Win::OneHome => force.off > 0,
            Win::Gathered => self.is_gathered(force, side),
            Win::Capture | Win::Other => false,
        }
    }

    #[inline]
    fn is_beaten(&self, state: &State, side: Side) -> bool {
        let force = state.force(side);
        self.options.captured_out && force.in_play() + force.off <= self.options.beaten_at
    }

    /// The points for a win, with the rule that gives more than one and the loser's plight.
    fn worth(&self, state: &State, loser: Side) -> (u8, Option<(&'static str, &'static str)>) {
        let (force, quarter) = (state.force(loser), self.course(loser).length() / 4);
        let plight = |rout| match rout {
            Rout::NoneOff if force.off == 0 => Some("has borne nothing off"),
            Rout::NotGathered if !self.is_gathered(force, loser) => {
                Some("has not brought every piece home")
            }
            Rout::FirstQuarter if force.rear() <= quarter => {
                Some("has not cleared the first quarter of the route")
            }
            Rout::Waiting if force.on(HAND) > 0 => Some("still has a piece to enter"),
            _ => None,
        };
        match (
            plight(self.options.triple_win),
            plight(self.options.double_win),
        ) {
            (Some(plight), _) => (3, Some(("triple-win", plight))),
            (_, Some(plight)) => (2, Some(("double-win", plight))),
            _ => (1, None),
        }
    }

    /// Counts a game towards the match, and sets up the next unless the match is won.
    pub(super) fn score_game(&self, state: &mut State, winner: Side) {
        state.scores[seat(winner)] += self.worth(state, winner ^ 1).0;
        if state.scores[seat(winner)] < self.options.match_points {
            *state = State {
                scores: state.scores,
                captures: state.captures,
                faces: state.faces,
                ..self.start
            };
        }
    }

    pub(super) fn score_words(&self, state: &State) -> String {
        let [first, second] =
            [0, 1].map(|side| format!("{} {}", self.names.side(side), state.scores[seat(side)]));
        format!(
            "The score is {first}, {second}, in a match to {}.",
            self.options.match_points
        )
    }

    /// Why one game has ended.
    pub(super) fn result(&self, state: &State) -> Account {
        let Phase::Won(winner) = state.phase else {
            return Account::new(
                "No throw would let either player move again.",
                &["deadlock"],
            );
        };
        let (won, lost) = (self.names.side(winner), self.names.side(winner ^ 1));
        let (piece, force) = (self.names.piece(winner), state.force(winner ^ 1));
        let (text, rules): (String, &[&str]) = match self.options.win {
            _ if self.is_beaten(state, winner ^ 1) => {
                let left = self
                    .names
                    .count(winner ^ 1, (force.in_play() + force.off).into());
                (
                    format!("{lost} has {left} left."),
                    &["win", "beaten-at", "captured-piece"],
                )
            }
            _ if !self.has_finished(state, winner) => (
                format!("{lost} has left a number unplayed, which loses."),
                &["unplayed-numbers"],
            ),
            Win::OneHome => (
                format!("{won} is the first to bear off a {piece}."),
                &["win"],
            ),
            Win::Gathered => (
                format!("{won} has brought every {piece} home."),
                &["win", "home"],
            ),
            _ => (format!("{won} has borne off every {piece}."), &["win"]),
        };
        let mut account = Account::new(text, rules);
        match self.worth(state, winner ^ 1) {
            (points, Some((rule, plight))) => {
                account.add(
                    &format!("{lost} {plight}, so the game counts {points} points."),
                    &[rule],
                );
            }
            _ if self.options.double_win != Rout::Never => {
                account.add("The game counts 1 point.", &["double-win"]);
            }
            _ => {}
        }
        account
    }
}
