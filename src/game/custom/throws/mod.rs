//! Custom rules inside the throws and moves of races and tables games.
//!
//! [`Steered`] plays an engine's move in pieces, with an event between each two, and keeps all that only custom rules need
//! out of the engine's own state. The parts are declared in `rules/throws.toml`.

mod effects;
mod engine;
mod explain;
mod moving;
mod parts;
mod routes;
mod steered;
mod ways;

pub use engine::{DiceEngine, HAND, HOME, OUT, Progress};
pub use parts::Part;
pub use steered::{State, Steered};
pub use ways::Way;
