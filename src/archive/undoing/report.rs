//! What an undoing did, or would do.

use std::fmt;

use serde::Serialize;

use crate::archive::Change;
use crate::archive::difference::Alteration;
use crate::archive::importing::count;

#[derive(Default, Serialize)]
pub struct Undoing {
    pub undone: Change,
    /// The ids of the records whose fields go back, of those that leave, and of those that come back.
    pub reverted: Vec<String>,
    pub withdrawn: Vec<String>,
    pub restored: Vec<String>,
    pub alterations: Vec<Alteration>,
    /// What later changes have altered, and stays as they left it.
    pub left: Vec<Left>,
    pub rulesets: Vec<String>,
    pub reviews: usize,
    /// Records whose model labels go back.
    pub labelled: usize,
    /// Conflicts that were raised or settled, with no change of text.
    pub rulings: usize,
    pub figures: usize,
    /// Spellings that are parted again, or joined again.
    pub joins: usize,
    /// Names of regions that are placed as before.
    pub placings: usize,
    /// Suppressions that end, so that their text shows again, and those that are in force again.
    pub lifted: usize,
    pub suppressed: usize,
    pub settings: Vec<String>,
    /// The changes that a bundle brought, if its import is what is undone.
    pub received: usize,
    /// The new entry in the archive's log, once it is stored.
    pub change: Option<i32>,
}

#[derive(Serialize)]
pub struct Left {
    pub id: String,
    /// None if the whole record stays.
    pub field: Option<String>,
}

impl Undoing {
    /// Whether it speaks of this field already.
    pub(super) fn names(&self, id: &str, field: &str) -> bool {
        let altered = self
            .alterations
            .iter()
            .map(|own| (&own.id, Some(&own.field)));
        let left = self.left.iter().map(|own| (&own.id, own.field.as_ref()));
        altered
            .chain(left)
            .any(|(own_id, own)| own_id == id && own.is_none_or(|own| own == field))
    }

    fn parts(&self) -> impl Iterator<Item = String> {
        [
            (self.reverted.len(), "record", "put back"),
            (self.withdrawn.len(), "record", "withdrawn"),
            (self.restored.len(), "record", "restored"),
            (self.rulesets.len(), "ruleset", "as before"),
            (self.reviews, "review", "as before"),
            (self.labelled, "record", "model-labelled as before"),
            (self.rulings, "conflict", "as before"),
            (self.joins, "spelling", "as before"),
            (self.figures, "figure", "as before"),
            (self.placings, "region", "placed as before"),
            (
                self.lifted,
                "suppression",
                "lifted (the hidden text is public again)",
            ),
            (self.suppressed, "suppression", "in force again"),
            (self.received, "change", "from the bundle as before"),
            (self.settings.len(), "setting", "as before"),
        ]
        .into_iter()
        .filter(|(number, ..)| *number > 0)
        .map(|(number, noun, fate)| format!("{} {fate}", count(number, noun)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parts().next().is_none()
    }

    pub fn summary(&self) -> String {
        let left = count(self.left.len(), "later edit") + " kept";
        itertools::join(
            self.parts().chain((!self.left.is_empty()).then_some(left)),
            ", ",
        )
    }
}

impl fmt::Display for Left {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let id = &self.id;
        match &self.field {
            Some(field) => write!(
                out,
                "The field {field} of {id} was changed again or suppressed later, and stays as it is."
            ),
            None => write!(out, "The record {id} was edited later, so it stays."),
        }
    }
}
