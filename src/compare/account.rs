//! What one record says on each of the topics by which a game's accounts are set side by side.
//!
//! A wrong cell is worse than an empty one, so a cell keeps the text's own words unless they are nothing but a value.

mod equipment;
mod gist;
mod layout;
mod play;
mod said;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::said::Said;
use super::engine::unmarked;
use super::{PartKind, Passage, Side};
use crate::claim::prose::Prose;
use crate::claim::prose::parts::parts;
use crate::claim::prose::short_citation::short_citations;
use crate::record::Record;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Board,
    /// The spaces of the board that are marked.
    Marks,
    Pieces,
    Dice,
    Direction,
    Capture,
    Win,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub topic: Topic,
    /// Short enough for a cell of a table: "2×6", "anticlockwise", or the text's own words, cut with "…" if need be.
    pub value: String,
    /// The same for two values that say the same in other words, such as "3 rows" and "a board with three rows".
    pub gist: String,
    /// The numbers in a value that is an exact size or count: rows and columns, pieces, dice.
    pub numbers: Vec<u32>,
    pub passage: Passage,
}

/// At most one statement a topic, in the order of the topics. A record with no description speaks by its quotation.
pub fn account(record: &Record) -> Vec<Statement> {
    let (side, prose) = match (record.rules.as_deref(), record.content.as_deref()) {
        (Some(rules), _) => (Side::Rules, Prose::description(rules)),
        (None, Some(content)) => {
            let (mut parts, _) = parts(content, &short_citations(content), unmarked(record));
            parts.retain(|part| part.kind == PartKind::Quotation);
            (Side::Content, Prose::content(content, &parts))
        }
        (None, None) => return Vec::new(),
    };
    let statement = |&topic: &Topic| {
        let Said {
            value,
            numbers,
            span,
        } = match (topic, side) {
            (Topic::Board, _) => layout::board(&prose, side),
            (Topic::Pieces, _) => equipment::pieces(&prose, side),
            (Topic::Direction, _) => play::direction(&prose),
            // A source tells of these in passing and by example, so no one sentence can stand for its rule.
            (_, Side::Content) => None,
            (Topic::Marks, _) => layout::marks(&prose),
            (Topic::Dice, _) => equipment::dice(&prose),
            (Topic::Capture, _) => play::capture(&prose),
            (Topic::Win, _) => play::win(&prose),
        }?;
        // Words that a cell has no room for may make a variant.
        let is_cut = value.contains('…');
        Some(Statement {
            topic,
            gist: gist::of(topic, if is_cut { span.of(prose.text) } else { &value }),
            value,
            numbers,
            passage: Passage { side, span },
        })
    };
    Topic::VARIANTS.iter().filter_map(statement).collect()
}

#[cfg(test)]
mod tests;
