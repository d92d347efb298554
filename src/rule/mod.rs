//! What a rule is: its declaration, its values, and the sentences that say them.

mod custom;
mod declaration;
mod kinds;
mod names;
mod rulebook;
mod settings;
mod steps;
#[cfg(test)]
mod tests;
mod wording;

pub use declaration::{
    ACTION_LIMIT, Kind, Need, Rule, Topic, Value, each, read_value, write_value,
};
pub use kinds::{KIND, MAX_KINDS, Picture, PieceKind};
pub use names::{Names, Side, SideName, capitalised, listed, suggestion, with_article};
pub use rulebook::{Form, Rulebook};
pub use settings::{Settings, Unplayable, unfit};
pub use steps::{Part, Sort, Step, Term, Vocabulary, read_steps, sentence};
pub use wording::{Question, Signs, Wording};
