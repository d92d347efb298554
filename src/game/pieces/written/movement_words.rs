//! A move in words.

use std::fmt;

use super::movement::FAR;
use super::{Captures, Gait, Move, Region, Ways, When, any_of, when};

impl When {
    pub fn words(self) -> &'static str {
        match self {
            When::Once => "once in the game",
            When::Unmoved => "if it has not moved before",
            When::JustPromoted => "as its first move after promotion",
            When::Backed => "while the piece that began behind it has not left its square",
            When::NoCaptureYet => "while no piece has been captured",
            When::NeverChecked => "if the king has never been in check",
            When::FirstCheck => "when the king is in check for the first time",
            When::InCheck => "when the king is in check",
            When::NotInCheck => "when the king is not in check",
            When::NotThroughCheck => "if it crosses no square that is attacked",
        }
    }
}

impl Move {
    fn distance(&self) -> String {
        match (self.least, self.most) {
            (1, 1) => "one step".to_owned(),
            (1, FAR) => "any distance".to_owned(),
            (least, FAR) => format!("{least} steps or more"),
            (1, most) => format!("up to {most} steps"),
            (least, most) if least == most => format!("{most} steps"),
            (least, most) => format!("{least} to {most} steps"),
        }
    }

    fn gait_words(&self) -> String {
        let (distance, ways) = (self.distance(), self.ways);
        match &self.gait {
            Gait::Slide if self.most == 1 || (self.least, self.most) == (1, FAR) => {
                format!("{distance} {ways}")
            }
            Gait::Slide => format!("{distance} {ways}, if the way is clear"),
            Gait::Jump => format!("{distance} {ways}, jumping over any piece between"),
            Gait::Leap(long, short) => {
                let leap = match (long, short) {
                    (2, 1) => "a knight's leap".to_owned(),
                    _ => format!("a leap of {long} steps one way and {short} the other"),
                };
                let (towards, again) = (
                    format!(" {ways}"),
                    format!(", made up to {} times in a line", self.most),
                );
                leap + when(ways != Ways::ANY, &towards) + when(self.most > 1, &again)
            }
            Gait::Path(legs) => {
                let said = legs.iter().map(|leg| match leg {
                    Some(ways) => format!(", then one {ways} outwards"),
                    None => ", then one at a right angle".to_owned(),
                });
                let (steps, whole) = (legs.len() as u8 + 1, format!(", {distance} in all"));
                format!(
                    "one step {ways}{}{}{}, if the way is clear{}",
                    said.collect::<String>(),
                    when(self.most > steps, " and straight on"),
                    when((self.least, self.most) != (steps, steps), &whole),
                    when(self.jumps > 0, &format!(" after step {}", self.jumps))
                )
            }
            Gait::Hop { over, lands_next } => {
                let is_owner = |word: &String| word == "own" || word == "enemy";
                let (owners, kinds): (Vec<_>, Vec<_>) = over.iter().cloned().partition(is_owner);
                let whose = match owners.as_slice() {
                    [own] if own == "own" => " of its own side",
                    [_] => " of the enemy",
                    _ => "",
                };
                let (kind, next) = (
                    format!(" ({})", any_of(&kinds)),
                    " to the square just beyond",
                );
                format!(
                    "{distance} {ways}, hopping over exactly one piece{whose}{}{}",
                    when(!kinds.is_empty(), &kind),
                    when(*lands_next, next)
                )
            }
            Gait::Fly => format!("directly to {}", self.to),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.gait_words())?;
        if self.from != Region::Anywhere {
            write!(out, ", from {}", self.from)?;
        }
        if self.to != Region::Anywhere && self.gait != Gait::Fly {
            write!(out, ", to {}", self.to)?;
        }
        out.write_str(match self.captures {
            Captures::Also => "",
            Captures::Never => ", but not to capture",
            Captures::Only => ", only to capture",
            Captures::Hopped => ", capturing the piece that it hops",
            Captures::Swaps => ", to change places with a piece of its own side",
        })?;
        if !self.takes.is_empty() {
            write!(out, " (only {})", any_of(&self.takes))?;
        }
        self.when
            .iter()
            .try_for_each(|when| write!(out, ", {}", when.words()))
    }
}
