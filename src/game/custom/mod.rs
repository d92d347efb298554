//! Custom rules: one wrapper that plays their steps around the engine of any family.
//!
//! # Letting a family have them
//!
//! 1. Write `impl Offers for Engine`, and add the engine to the list in `host.rs`. Steps can then
//!    forbid and prefer moves, keep tallies, marks and phases, ask questions, play further rounds and end the game.
//! 2. Override `track` and `seen` if the family has routes, or seats that do not face each other.
//! 3. Say in the family's file in `rules/` what else the engine can do, and implement it:
//!
//!    ```toml
//!    [custom]
//!    place = "square"
//!    can = ["transfers"]    # Offers::transfer
//!
//!    [custom.parts]
//!    land = { gives = "event", says = "when a piece lands", here = "its square", amount = "the throw" }
//!    kind = { gives = "places", takes = ["word"], says = "the squares that hold a {1}" }
//!    ```
//!
//! 4. For such parts of its own, make `Part` an enum with a variant for each (events too), deriving `Clone`, `Copy`,
//!    `PartialEq`, `strum::VariantArray` and `strum::IntoStaticStr` in kebab case. Work them out in `number`, `places` and
//!    `effect`. A part with a shared name and no variant only words the shared one anew.
//! 5. For events inside a move, let [`Offers::play`] call [`Run::narrate`], and then play the action with
//!    `run.fire(self, state, Part::Land, at)` at the right moments. Effects leave their mark in the state, and tell
//!    what they did with [`Run::tell`]. Only an event with `waits = true` can ask a question: `play` must then return
//!    as soon as [`Run::is_interrupted`], and go on in `resume`.
//!
//! Search, replay and explanation are compiled once for [`Custom`], whatever is inside it. Each custom rule of a bundled
//! ruleset needs a case in `tests/positions/`.

mod answers;
mod choices;
mod compile;
mod deadlock;
mod effects;
mod engine;
mod explain;
mod host;
mod memory;
mod offers;
mod places;
mod points;
mod program;
mod run;
mod scratch;
mod selections;
#[cfg(test)]
mod setup;
#[cfg(test)]
mod tests;
pub(super) mod throws;
mod transfers;
mod trial;
mod turns;
mod values;
mod world;

pub use engine::Custom;
pub use offers::{Arguments, At, Offers};
pub use places::{Place, Places};
pub use points::PointEngine;
pub use run::Run;
pub use values::Call;
