//! The value of a custom rule: up to three steps of *when, if, then*, put together from declared parts.

mod normal;
mod part;
mod sentence;
mod step;
mod syntax;
mod term;
#[cfg(test)]
mod tests;

pub use normal::normal_form;
pub use part::{Part, Sort, Vocabulary};
pub use sentence::sentence;
pub use step::{Step, read_steps};
pub use term::Term;
