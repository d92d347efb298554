//! Computer players, replays and their addresses, diagrams and simulation.

pub mod address;
pub mod diagram;
mod divergence;
pub mod news;
mod perft;
mod play_session;
mod player;
mod playout;
mod replay;
mod search;
pub mod set_up;
mod simulation;
pub mod switches;
mod table;
#[cfg(test)]
mod tests;
mod transcript;

pub use divergence::divergence;
pub use perft::perft;
pub use play_session::PlaySession;
pub use player::{Player, Strength};
pub use playout::{Playout, Playouts};
pub use replay::{DRAW, Legal, RESIGN, Refusal, Replay, SEEDED_THROW, Source, Step};
pub use search::Search;
pub use simulation::Simulation;
pub use table::{Table, table};
pub use transcript::transcript;
