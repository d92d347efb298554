//! What an import did, or would do.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::Preference;
use super::merge::Outcome;
use crate::archive::comparisons::Stale;
use crate::archive::difference::{Alteration, contrast};
use crate::archive::{Result, suppression};
use crate::import::bundle::Kind;
use crate::store::Db;

/// Stands for a field's name where a whole ruleset is held back.
pub const WHOLE_RULESET: &str = "ruleset file";

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub new: Vec<String>,
    pub changed: Vec<Changed>,
    /// The old and the new text of each changed field.
    pub alterations: Vec<Alteration>,
    pub unchanged: usize,
    /// Records of the files that stay withdrawn.
    pub withdrawn: Vec<String>,
    /// Records that an earlier version of these files had, and these have not. They stay in the archive.
    pub gone: Vec<String>,
    /// Records whose game a file changes that never gave them before: it may only share their ids.
    pub other_game: Vec<String>,
    /// Where a file has a text that has since been replaced, and how many such fields there are.
    pub kept: Vec<Held>,
    pub corrections_kept: usize,
    /// Where a file and the archive have each changed a field.
    pub conflicts: Vec<Held>,
    /// How many earlier conflicts end, since the files no longer have their text, or a bundle settles them.
    pub settled: usize,
    pub stale: Vec<Stale>,
    /// Rulesets that are new or changed.
    pub rulesets: Vec<String>,
    /// What is changed in each of them, in sentences.
    pub ruleset_differences: BTreeMap<String, Vec<String>>,
    pub unchanged_rulesets: usize,
    /// New reviews, each in a few words.
    pub reviews: Vec<String>,
    pub unchanged_reviews: usize,
    /// The changes of a bundle that are new here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub received: Vec<Received>,
    /// The shared selections that a bundle brings or changes, and where both sides had changed one, in sentences.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub selections: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub selection_conflicts: Vec<String>,
    /// The entry in the archive's log, if anything was stored.
    pub change: Option<i32>,
}

#[derive(Debug, Serialize)]
pub struct Changed {
    pub id: String,
    pub fields: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Received {
    pub what: String,
    pub by: Option<String>,
    pub at: String,
    pub why: Option<String>,
}

/// A field that keeps the archive's text, though a file has another.
#[derive(Debug, Serialize)]
pub struct Held {
    pub id: String,
    pub field: String,
    pub kept: String,
    pub upstream: String,
    /// Who wrote each of the two, if the file is a bundle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<[String; 2]>,
    #[serde(skip)]
    pub kind: Kind,
}

impl Report {
    pub(super) fn hold(
        &mut self,
        outcome: Outcome,
        id: &str,
        field: &str,
        kept: &str,
        upstream: &str,
    ) {
        let list = match outcome {
            Outcome::Take => return,
            Outcome::Keep => &mut self.kept,
            Outcome::Conflict => &mut self.conflicts,
        };
        list.push(Held {
            id: id.to_owned(),
            field: field.to_owned(),
            kept: kept.to_owned(),
            upstream: upstream.to_owned(),
            by: None,
            kind: if field == WHOLE_RULESET {
                Kind::Ruleset
            } else {
                Kind::Record
            },
        });
        self.corrections_kept = self.kept.len();
    }

    /// Takes out the texts that are suppressed.
    pub(super) fn mask(&mut self, db: &mut Db) -> Result<()> {
        for own in self.kept.iter_mut().chain(&mut self.conflicts) {
            suppression::mask_texts(db, &own.id, &own.field, [&mut own.kept, &mut own.upstream])?;
        }
        suppression::mask_alterations(db, &mut self.alterations)
    }

    pub fn summary(&self) -> String {
        let mut parts = Vec::new();
        let (new, changed, unchanged) = (self.new.len(), self.changed.len(), self.unchanged);
        let rulesets = self.rulesets.len() + self.unchanged_rulesets;
        let reviews = self.reviews.len() + self.unchanged_reviews;
        if new + changed + unchanged > 0 || rulesets + reviews == 0 {
            let records = count(new + changed + unchanged, "record");
            parts.push(format!(
                "{records} ({new} new, {changed} changed, {unchanged} unchanged)"
            ));
        }
        if rulesets > 0 {
            parts.push(format!(
                "{} ({} new or changed)",
                count(rulesets, "ruleset"),
                self.rulesets.len()
            ));
        }
        if reviews > 0 {
            parts.push(format!(
                "{} ({} new)",
                count(reviews, "review"),
                self.reviews.len()
            ));
        }
        if !self.received.is_empty() {
            parts.push(format!("{} received", count(self.received.len(), "change")));
        }
        if !self.selections.is_empty() {
            parts.push(format!(
                "{} new or changed",
                count(self.selections.len(), "selection")
            ));
        }
        if self.corrections_kept > 0 {
            parts.push(format!(
                "{} kept",
                count(self.corrections_kept, "later edit")
            ));
        }
        if !self.conflicts.is_empty() {
            parts.push(count(self.conflicts.len(), "conflict"));
        }
        if self.settled > 0 {
            parts.push(format!("{} settled", count(self.settled, "conflict")));
        }
        parts.join(", ")
    }

    /// Whether there is nothing to store, and no text of the files that could be asked for.
    pub fn offers_nothing(&self) -> bool {
        self.new.is_empty()
            && self.changed.is_empty()
            && self.rulesets.is_empty()
            && self.reviews.is_empty()
            && self.conflicts.is_empty()
            && self.kept.is_empty()
            && self.received.is_empty()
            && self.selections.is_empty()
            && self.selection_conflicts.is_empty()
            && self.settled == 0
    }
}

impl Held {
    pub fn is_ruleset(&self) -> bool {
        self.kind == Kind::Ruleset
    }

    pub fn is_record(&self) -> bool {
        self.kind == Kind::Record
    }

    /// Whose the two texts are.
    pub fn names(&self) -> [String; 2] {
        match &self.by {
            Some([ours, theirs]) => [format!("Here, by {ours}"), format!("By {theirs}")],
            None => ["The archive", "The file"].map(String::from),
        }
    }

    pub fn key(&self) -> String {
        Preference::key(&self.id, &self.field)
    }
}

impl fmt::Display for Held {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [kept, upstream] = contrast(&self.kept, &self.upstream);
        let (id, field) = (&self.id, &self.field);
        write!(out, "{id}, {field}: the archive keeps {kept}")?;
        match &self.by {
            Some([ours, theirs]) => write!(out, ", by {ours}; {theirs} says {upstream}"),
            None => write!(out, "; the file says {upstream}"),
        }
    }
}

/// `1 record`, `2 records`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
