//! Positions in hunts and leaping games, each played with a rule and without it.

mod hunt;
mod leaping;

use itertools::Itertools;

use super::{game, moves};
use crate::game::{AnyGame, Turn, Unplayable};
use crate::play::Replay;
use crate::ruleset::Ruleset;

/// A ruleset file, with switches that are parted by semicolons.
#[derive(Clone)]
struct Setup {
    file: &'static str,
    switches: String,
}

impl Setup {
    fn new(file: &'static str) -> Setup {
        Setup {
            file,
            switches: String::new(),
        }
    }

    fn with(&self, switches: &str) -> Setup {
        Setup {
            file: self.file,
            switches: format!("{};{switches}", self.switches),
        }
    }

    fn switches(&self) -> Vec<&str> {
        self.switches
            .split(';')
            .filter(|switch| !switch.is_empty())
            .collect()
    }

    fn game(&self) -> AnyGame {
        game(self.file, &self.switches())
    }

    fn fault(&self) -> Unplayable {
        let ruleset = Ruleset::parse(self.file).unwrap();
        ruleset
            .game(&ruleset.variant(None, &self.switches()).unwrap())
            .unwrap_err()
    }

    fn after<T>(&self, played: &str, look: impl FnOnce(Replay) -> T) -> T {
        let game = self.game();
        let mut replay = Replay::new(&game, 0);
        replay.follow(&moves(played)).unwrap();
        look(replay)
    }

    /// The legal moves in alphabetical order, or the outcome and its rule.
    fn next(&self, played: &str) -> String {
        self.after(played, |replay| match replay.turn() {
            Turn::Over(outcome) => format!("{outcome:?} by {}", replay.remark().unwrap().rules[0]),
            _ => replay
                .legal()
                .into_iter()
                .map(|legal| legal.notation)
                .sorted()
                .join(" "),
        })
    }

    /// The rule that forbids the last of these moves, if any does.
    fn forbids(&self, played: &str) -> Option<&'static str> {
        let (before, last) = played.rsplit_once(' ').unwrap_or(("", played));
        self.after(before, |mut replay| {
            replay.play(last).err().map(|refusal| refusal.rules[0])
        })
    }
}
