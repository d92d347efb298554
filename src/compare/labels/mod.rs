//! A language model's verdicts on a record's clauses, and the rules that it finds only in the quotation.

mod answer;
mod bundled;
mod pinned;
mod question;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::Serialize;

pub use pinned::Labelling;
pub use question::Question;

use super::{Opinion, Origin, Words};
use crate::text::Span;

/// A model's verdict on words that stand as it read them.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[schema(as = ModelLabel)]
pub struct Label {
    /// Says that it is model-labelled, and by which model.
    pub by: String,
    /// In the description. Empty if the verdict is `omitted`.
    #[serde(skip)]
    pub clause: Span,
    #[serde(flatten)]
    pub opinion: Opinion,
    pub clash: Option<Clash>,
    /// Of a difference that was read twice: 3 changes play beyond doubt, 2 is real but small, and 1 is arguable.
    pub weight: Option<u8>,
}

/// The few words of a clause and of its first passage that cannot both hold.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Clash {
    pub described: Words,
    pub quoted: Words,
}

/// What still counts of one model's reading of a record.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[schema(as = ModelReading)]
pub struct Labels {
    /// Says that it is model-labelled, and by which model.
    pub by: String,
    /// How many of its labels count.
    pub current: usize,
    /// How many give no verdict, since the texts have changed. Nothing else of them is shown.
    pub stale: usize,
    #[serde(skip)]
    pub clauses: Vec<Label>,
    #[serde(skip)]
    pub omitted: Vec<Label>,
    /// The stretches of the quotation that the model never saw.
    #[serde(skip)]
    unseen: Vec<Span>,
    /// Whether the description says just what it said to the model.
    #[serde(skip)]
    has_same_description: bool,
}

/// What stands beside a verdict, given its label's `by`. A user's model is named, since nobody has measured it.
pub fn credit(by: &str) -> &str {
    if by == bundled::BY {
        Origin::Model.label()
    } else {
        by
    }
}

impl Label {
    /// Of the pieces into which its words may be cut, only one holds its difference.
    pub fn differs_in(&self, piece: Span) -> bool {
        let clash = self.clash.as_ref().map(|own| own.described.span);
        let start = clash
            .filter(|own| own.overlaps(self.clause))
            .map_or(0, |own| own.start);
        (piece.start..piece.end).contains(&start.max(self.clause.start))
    }
}

impl Labels {
    pub fn has_seen(&self, passage: Span) -> bool {
        !self.unseen.iter().any(|own| own.overlaps(passage))
    }

    /// Whether the model has answered if the description drops a rule of this passage.
    pub fn settles_omission(&self, passage: Span) -> bool {
        let mut listed = self.omitted.iter().flat_map(|own| &own.opinion.support);
        self.has_same_description && self.has_seen(passage)
            || listed.any(|words| words.span.overlaps(passage))
    }
}

/// Whole sentences that say whose labels they are, and how many no longer count.
impl fmt::Display for Labels {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Verdicts {}: {}.", self.by, self.current)?;
        if self.stale > 0 {
            write!(
                out,
                " Left out, since the texts have changed: {}.",
                self.stale
            )?;
        }
        Ok(())
    }
}
