//! The ways in which a text states a rule or shows its family, as `rules/` gives them. `claim::reader` applies them.

use serde::{Deserialize, Serialize};

use super::Value;

/// What a rule settles in any family, so that like rules can be set side by side.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Question {
    Board,
    Marks,
    Pieces,
    Dice,
    First,
    Direction,
    Movement,
    Capture,
    Win,
}

/// With neither `value` nor `says`, a wording only points at words that speak of the rule.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Wording {
    /// In it and in `says`, `{a}`, `{b}`, `{list}` and `{sum}` stand for the numbers that were read.
    pub value: Option<Value>,
    /// In place of the rule's own sentence.
    pub says: Option<String>,
    /// Patterns, of which one must fit.
    pub words: Vec<String>,
    /// Patterns that must all fit somewhere in the same sentence.
    pub with: Vec<String>,
    pub unless: Vec<String>,
    /// Patterns that must all fit somewhere in the text.
    pub with_text: Vec<String>,
    pub unless_text: Vec<String>,
    /// The least and the most that `{a}` may be.
    pub range: Option<(u32, u32)>,
    /// It holds even after "if" or "when".
    pub conditional: bool,
    /// It fits several times, and `{sum}` adds up each `{a}`.
    pub together: bool,
    /// The text says more than `says` does, so two such claims need not agree.
    pub partial: bool,
    /// A sentence that it reads. The tests try each.
    pub example: String,
}

/// Patterns by which a family is told from the others.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Signs {
    pub sure: Vec<String>,
    pub likely: Vec<String>,
    pub against: Vec<String>,
    /// Another set, scored apart, for games of the family that are told by other words.
    pub or: Option<Box<Signs>>,
    /// Words that call a game one of the family. Only these count in a game's description, which tells of its kin too.
    pub named: Vec<String>,
}
