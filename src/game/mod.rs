//! The game interface, boards, dice, and one engine for each family of games.

/// An enum for each rule that is a choice, read from the words that its rulebook gives.
macro_rules! choices {
    ($($name:ident: $($value:ident)|+;)+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($value),+ }
    )+};
}

/// Refuses the first rule that is at odds with the others: `"rule" if clash => "why";`.
macro_rules! clashes {
    ($($rule:literal if $clash:expr => $why:expr;)+) => {{
        $(if $clash {
            return Err(crate::rule::Unplayable::new($rule, $why));
        })+
    }};
}

mod alignment;
pub mod board;
#[cfg(test)]
mod cases;
mod custom;
mod dice;
mod explain;
mod family;
mod hopping;
mod hunt;
mod interface;
mod leaping;
mod pieces;
mod purse;
mod race;
mod random;
mod scene;
mod sowing;
mod tables;
mod track;

pub use crate::rule::Side;
pub use board::{Board, Point};
pub use custom::Custom;
pub use explain::{Account, Explain, Fact, Gesture, Spot, Stage};
pub(crate) use family::with_game;
pub use family::{AnyGame, FAMILIES, Family, rulebook};
use interface::seat;
pub use interface::{Game, Outcome, Turn};
pub use random::Random;
pub use scene::{Die, Figure, Mark, Route, Scene, Stack, StoreSide, Tray};
