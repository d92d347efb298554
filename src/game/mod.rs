//! The game interface, boards, dice, and one engine for each family of games.

mod alignment;
pub mod board;
#[cfg(test)]
mod cases;
mod dice;
mod explain;
mod family;
mod hopping;
mod hunt;
mod interface;
mod leaping;
mod names;
mod race;
mod random;
mod rule;
mod scene;
mod settings;
mod sowing;
mod tally;

pub use board::{Board, Point};
pub use explain::{Account, Explain, Fact, Gesture, Spot, Stage};
pub(crate) use family::with_game;
pub use family::{AnyGame, FAMILIES, Family};
use interface::seat;
pub use interface::{Game, Outcome, Side, Turn};
pub use names::{Names, SideName, capitalised, listed};
pub use random::Random;
pub use rule::{ACTION_LIMIT, Kind, Need, Rule, Topic, Value, read_value, write_value};
pub use scene::{Die, Mark, Route, Scene, Stack, Tray};
pub use settings::{Settings, Unplayable};

/// Part of every replay address. Raise it when the same ruleset, seed and moves would give another game.
pub const ENGINE_VERSION: u32 = 1;
