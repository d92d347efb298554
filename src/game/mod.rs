//! The game interface, boards, dice, and one engine for each family of games.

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
pub use scene::{Die, Figure, Mark, Route, Scene, Stack, Tray};
