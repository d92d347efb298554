//! Custom rules inside the throws and moves of races and tables games.
//!
//! [`Steered`] plays an engine's move in pieces, with an event between each two, and keeps all that only custom rules need
//! out of the engine's own state. The parts are declared in `rules/throws.toml`.

mod effects;
mod explain;
mod moving;
mod parts;
mod routes;
mod runs;
mod steered;
mod ways;

pub use parts::Part;
pub use runs::{HAND, HOME, OUT, Progress, Runs};
pub use steered::{State, Steered};
pub use ways::Way;
