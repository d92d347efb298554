//! What one record says on each of the topics by which a game's accounts are set side by side.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Passage, Side};
use crate::record::Record;
use crate::text::{Span, sentences};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Board,
    Pieces,
    Dice,
    Direction,
    Capture,
    Win,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub topic: Topic,
    /// Short enough for a cell of a table: "2×6", "anticlockwise", or the text's own words, cut with "…".
    pub value: String,
    /// The numbers in a value that is a size or a count: rows and columns, pieces, dice.
    pub numbers: Vec<u32>,
    pub passage: Passage,
}

/// At most one statement a topic, in the order of the topics.
pub fn account(record: &Record) -> Vec<Statement> {
    let rules = record.rules.as_deref().unwrap_or_default();
    let spans = sentences(rules, Span::whole(rules));
    let statement = |&topic: &Topic| {
        let word = if topic == Topic::Direction {
            "clockwise"
        } else {
            topic.into()
        };
        let span = *spans.iter().find(|span| span.of(rules).contains(word))?;
        let value = span.of(rules).to_owned();
        Some(Statement {
            topic,
            value,
            numbers: Vec::new(),
            passage: Passage {
                side: Side::Rules,
                span,
            },
        })
    };
    Topic::VARIANTS.iter().filter_map(statement).collect()
}
