//! Why a side is out or the game is over, in words.

use super::Pieces;
use super::options::{BareKing, Beaten, Partners, Stalemate, Win};
use super::state::{End, Phase, State};
use crate::game::{Account, Game, Outcome, Side};
use crate::rule::listed;

impl Pieces {
    fn cause(&self, state: &State, why: End) -> Account {
        use End::*;
        let options = &self.options;
        let side = match why {
            Mated(side) | KingTaken(side) | Reduced(side) | PutOut(side) | Stuck(side) => side,
            Bare(side) | BareMatched(side) | Goal(side) | Refuge(side) | Counted(side, _) => side,
            TwoKings | Quiet | Repeated | AllStuck | AllPassed => state.mover,
        };
        let (name, king) = (self.names.side(side), self.king_name(side));
        let arrival = |goals| {
            self.reached(state, side, goals)
                .map_or("", |goal| goal.words.as_str())
        };
        let (mated, lone) = (
            format!("{name} is checkmated: the {king} is attacked"),
            format!("Only the {king} of {name} is left"),
        );
        let (few, quiet) = (
            self.names.count(side, options.beaten_at),
            options.quiet_moves,
        );
        let text: &str = match why {
            Mated(_) if options.king_answers => &format!("{mated} and has no safe square."),
            Mated(_) => &format!("{mated} and no move saves it."),
            KingTaken(_) => &format!("The {king} of {name} has been captured."),
            PutOut(_) => &format!("{name} has been put out of the game."),
            Reduced(_) if options.beaten_at > 0 => &format!("{name} is down to {few} or fewer."),
            Reduced(_) => &format!("No piece of {name} is left."),
            Stuck(_) if options.stalemate == Stalemate::Forbidden => {
                &format!("{name} cannot move, and the opponent had no other move to make.")
            }
            Stuck(_) if options.win == Win::Checkmate => {
                &format!("{name} cannot move, though not in check: a stalemate.")
            }
            Stuck(_) => &format!("{name} cannot move."),
            Bare(_) if options.bare_king == BareKing::HalfLoses => {
                &format!("{lone}, which counts as half a win for the opponent.")
            }
            Bare(_) => &format!("{lone}."),
            BareMatched(_) => &format!("{lone}, but it can bare the other in reply."),
            Goal(_) => &format!("{name} succeeded in {}.", arrival(&options.goals)),
            Refuge(_) => &format!("{name} succeeded in {}.", arrival(&options.refuges)),
            Counted(_, 0) => &format!("{lone}, and the count leaves no move in which to mate it."),
            Counted(_, last) => &format!("{lone}, and was not mated by move {last} of the count."),
            TwoKings => "Only the kings are left.",
            Quiet => &format!("{quiet} moves have passed without a capture."),
            Repeated => "The same position has come for the third time.",
            AllPassed => "Every player has passed.",
            AllStuck => "Nobody can move.",
        };
        let rules: &[&str] = match why {
            Mated(_) if options.king_answers => &["win", "check-answer"],
            Reduced(_) if options.beaten_at > 0 => &["beaten-at"],
            Stuck(_) if options.win == Win::Blocking => &["win"],
            Mated(_) | KingTaken(_) | PutOut(_) | Reduced(_) => &["win"],
            Stuck(_) | AllStuck => &["stalemate"],
            Bare(_) | BareMatched(_) => &["bare-king"],
            Goal(_) => &["goal", "win"],
            Refuge(_) => &["refuge"],
            Counted(..) => &["counting"],
            TwoKings => &["two-kings"],
            Quiet => &["quiet-moves"],
            Repeated => &["repetition"],
            AllPassed => &["may-pass"],
        };
        Account::new(text, rules)
    }

    /// Of a side that is out of a game which goes on.
    pub(super) fn fall_account(&self, state: &State, side: Side) -> Account {
        let why = state.beaten[usize::from(side)].unwrap_or(End::PutOut(side));
        let fate = match self.options.beaten {
            Beaten::Removed => "That player is out, and their pieces leave the board.",
            Beaten::Stay => "That player is out, but their pieces stay.",
            Beaten::JoinVictor => {
                "That player is out, and the victor, if there is one, takes over their pieces."
            }
        };
        let mut account = self.cause(state, why);
        account.add(fate, &["beaten"]);
        account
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
