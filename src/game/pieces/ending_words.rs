//! Why a side is out or the game is over, in words.

use super::Pieces;
use super::options::{BareKing, Goal, Partners, Stalemate, Win};
use super::state::{End, Phase, State};
use crate::game::{Account, Game, Outcome};
use crate::rule::listed;

impl Pieces {
    pub(super) fn cause(&self, state: &State, why: End) -> Account {
        let (name, options) = (|side| self.names.side(side), &self.options);
        let arrival = |side, goals| {
            self.reached(state, side, goals)
                .map_or("", |goal: &Goal| &goal.words)
        };
        let (text, rules): (String, &[&str]) = match why {
            End::Mated(side) if options.king_answers => (
                format!(
                    "{} is checkmated: the {} is attacked and has no safe square.",
                    name(side),
                    self.king_name(side)
                ),
                &["win", "check-answer"],
            ),
            End::Mated(side) => (
                format!(
                    "{} is checkmated: the {} is attacked and no move saves it.",
                    name(side),
                    self.king_name(side)
                ),
                &["win"],
            ),
            End::KingTaken(side) => (
                format!(
                    "The {} of {} has been captured.",
                    self.king_name(side),
                    name(side)
                ),
                &["win"],
            ),
            End::Reduced(side) if options.beaten_at > 0 => (
                format!(
                    "{} is down to {} or fewer.",
                    name(side),
                    self.names.count(side, options.beaten_at)
                ),
                &["beaten-at"],
            ),
            End::Reduced(side) => (format!("No piece of {} is left.", name(side)), &["win"]),
            End::Stuck(side) if options.win == Win::Blocking => {
                (format!("{} cannot move.", name(side)), &["win"])
            }
            End::Stuck(side) if options.stalemate == Stalemate::Forbidden => (
                format!(
                    "{} cannot move, and the opponent had no other move to make.",
                    name(side)
                ),
                &["stalemate"],
            ),
            End::Stuck(side) if options.win == Win::Checkmate => (
                format!(
                    "{} cannot move, though not in check: a stalemate.",
                    name(side)
                ),
                &["stalemate"],
            ),
            End::Stuck(side) => (format!("{} cannot move.", name(side)), &["stalemate"]),
            End::Bare(side) => {
                let half = if options.bare_king == BareKing::HalfLoses {
                    ", which counts as half a win for the opponent"
                } else {
                    ""
                };
                (
                    format!(
                        "Only the {} of {} is left{half}.",
                        self.king_name(side),
                        name(side)
                    ),
                    &["bare-king"],
                )
            }
            End::BareMatched(side) => (
                format!(
                    "Only the {} of {} is left, but it can bare the other in reply.",
                    self.king_name(side),
                    name(side)
                ),
                &["bare-king"],
            ),
            End::Goal(side) => (
                format!(
                    "{} succeeded in {}.",
                    name(side),
                    arrival(side, &options.goals)
                ),
                &["goal", "win"],
            ),
            End::Refuge(side) => (
                format!(
                    "{} succeeded in {}.",
                    name(side),
                    arrival(side, &options.refuges)
                ),
                &["refuge"],
            ),
            End::Counted(side, 0) => (
                format!(
                    "The count allows these pieces no move in which to mate the lone {} of {}.",
                    self.king_name(side),
                    name(side)
                ),
                &["counting"],
            ),
            End::Counted(side, moves) => (
                format!(
                    "The lone {} of {} was not mated by move {moves} of the count.",
                    self.king_name(side),
                    name(side)
                ),
                &["counting"],
            ),
            End::TwoKings => ("Only the kings are left.".to_owned(), &["two-kings"]),
            End::Quiet => (
                format!(
                    "{} moves have passed without a capture.",
                    options.quiet_moves
                ),
                &["quiet-moves"],
            ),
            End::Repeated => (
                "The same position has come for the third time.".to_owned(),
                &["repetition"],
            ),
            End::AllPassed => ("Every player has passed.".to_owned(), &["may-pass"]),
            End::AllStuck => ("Nobody can move.".to_owned(), &["stalemate"]),
        };
        Account::new(text, rules)
    }

    pub(super) fn ending_account(&self, state: &State) -> Account {
        let Phase::Over(outcome, why) = state.phase else {
            return Account::new("The game goes on.", &["win"]);
        };
        let mut account = self.cause(state, why);
        if self.options.win == Win::MostCaptured && !matches!(why, End::Goal(_) | End::Refuge(_)) {
            let scores = (0..self.sides()).map(|side| {
                format!(
                    "{} for {}",
                    state.score[usize::from(side)],
                    self.names.side(side)
                )
            });
            account.add(
                &format!("The captures count {}.", listed(scores, "and")),
                &["win", "points"],
            );
        } else if outcome == Outcome::Draw {
            account.add("That is a draw.", &[]);
        } else if self.options.partners != Partners::None && state.out != 0 {
            account.add("Partners win and lose together.", &["partners"]);
        } else if self.sides() > 2 && state.out.count_ones() + 1 == u32::from(self.sides()) {
            account.add("Only one player is left.", &["players"]);
        }
        account
    }
}
