//! Computer players, replays, simulation and statistics.

pub mod experiments;
mod parting;
mod perft;
mod player;
mod playout;
mod replay;
mod search;
mod simulation;
mod table;
#[cfg(test)]
mod tests;

pub use parting::parting;
pub use perft::perft;
pub use player::{Player, Strength};
pub use playout::{Playout, Playouts};
pub use replay::{Legal, Refusal, Replay, SEEDED_THROW, Source, Step};
pub use simulation::Simulation;
