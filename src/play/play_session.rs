//! A game as one request sees it: the moves of its address, and what the request adds to them.

use std::time::{Duration, Instant};

use super::address::Link;
use crate::game::{Account, AnyGame, Outcome, Turn};
use crate::play::{DRAW, Refusal, Replay};
use crate::rule::listed;
use crate::ruleset::Ruleset;

/// For all that the computer does in one request.
const THINKING_TIME: Duration = Duration::from_secs(2);
/// The computer agrees on a draw unless it stands better than this,
const SLIGHT_LEAD: f32 = 0.05;
/// or whatever its lead, after so many steps without a capture.
const LONG_LULL: usize = 100;

pub struct PlaySession<'a> {
    pub ruleset: &'a Ruleset,
    pub link: Link,
    pub replay: Replay<'a>,
    /// A move that was asked for and not played. The position is the one before it.
    pub refusal: Option<Refusal>,
    /// The refusal is the computer's answer to an offer, and no fault of the request.
    pub is_declined: bool,
}

impl<'a> PlaySession<'a> {
    pub fn resume(
        ruleset: &'a Ruleset,
        game: &'a AnyGame,
        link: Link,
    ) -> Result<PlaySession<'a>, String> {
        let mut replay = Replay::new(game, link.seed);
        if link.human.is_some_and(|side| side >= replay.sides()) {
            return Err(format!(
                "The parameter human must be a side from 1 to {}.",
                replay.sides()
            ));
        }
        let refused = replay.follow(&link.moves).err();
        let legal = replay.steps().len();
        let refusal = refused.map(|refusal| Account {
            text: format!(
                "Move {} of this address cannot be played. {}",
                legal + 1,
                refusal.text
            ),
            ..refusal
        });
        let link = if refusal.is_some() {
            link.cut(legal)
        } else {
            link
        };
        if link.at.is_some() {
            replay = Replay::new(game, link.seed);
            replay
                .follow(link.played())
                .map_err(|refusal| refusal.text)?;
        }
        Ok(PlaySession {
            ruleset,
            link,
            replay,
            refusal,
            is_declined: false,
        })
    }

    pub fn play(&mut self, token: &str) {
        self.is_declined = token == DRAW && self.computer_plays_on();
        self.refusal = if self.is_declined {
            let text = "The computer declines a draw, since it thinks that it is ahead.";
            Some(Account::new(text, &[]))
        } else {
            self.replay.play(token).err()
        };
        if self.refusal.is_none() {
            self.settle();
        }
    }

    fn computer_plays_on(&self) -> bool {
        let steps = self.replay.steps().iter().rev();
        let lull = steps.take_while(|step| step.action.account.captured.is_empty());
        let person = self.link.human.filter(|_| self.replay.mover().is_some());
        lull.count() < LONG_LULL
            && person.is_some_and(|side| self.replay.best_hope_against(side) > SLIGHT_LEAD)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.link
            .human
            .zip(self.replay.mover())
            .is_some_and(|(human, mover)| human != mover)
    }

    /// Plays until a person is to move or, for a page that shows moves one by one, a single choice.
    pub fn let_computer_play(&mut self, single: bool) {
        let deadline = Instant::now() + THINKING_TIME;
        while self.is_computers_turn() {
            let was_choice = matches!(self.replay.turn(), Turn::Choice(_));
            // Each choice leaves half of the time for those that may follow it.
            let now = Instant::now();
            self.refusal = self
                .replay
                .play_computer(
                    self.link.strength.into(),
                    now + deadline.saturating_duration_since(now) / 2,
                )
                .err();
            self.settle();
            if self.refusal.is_some()
                || (single && (was_choice || !matches!(self.replay.turn(), Turn::Choice(_))))
            {
                break;
            }
        }
    }

    fn settle(&mut self) {
        self.replay.play_forced();
        (self.link.moves, self.link.at) = (self.replay.tokens(), None);
    }

    /// Why the game is over, or else what the side to move should know.
    pub fn remark(&self) -> Option<Account> {
        let Some(side) = self.replay.resigned() else {
            return self.replay.remark();
        };
        let text = format!("{} resigned.", self.ruleset.names().side(side));
        Some(Account::new(text, &[]))
    }

    /// "Goats to move", "Won by Red".
    pub fn status(&self) -> String {
        let side = |side| self.ruleset.names().side(side);
        match self.replay.turn() {
            Turn::Choice(mover) => format!("{} to move", side(mover)),
            Turn::Chance(mover) => format!("{} to throw", side(mover)),
            Turn::Over(Outcome::Win(winner)) => format!(
                "Won by {}",
                listed(self.replay.team(winner).into_iter().map(side), "and")
            ),
            Turn::Over(Outcome::Draw) => "Drawn".to_owned(),
            Turn::Over(Outcome::Unfinished) => "Left unfinished".to_owned(),
        }
    }
}
