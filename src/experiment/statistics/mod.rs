//! The statistics for asking whether a rule changes a game.

mod effect;
mod interval;
mod sample;
#[cfg(test)]
mod tests;

pub use effect::{Clarity, Effect};
pub use interval::{Estimate, critical_value};
pub use sample::{Measure, Sample};
