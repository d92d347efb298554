//! What an import did, or would do.

use std::fmt;

use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub new: Vec<String>,
    pub changed: Vec<Changed>,
    pub unchanged: usize,
    /// Records of the files that stay withdrawn.
    pub withdrawn: Vec<String>,
    pub corrections_kept: usize,
    pub conflicts: Vec<Conflict>,
    /// Rulesets that are new or changed.
    pub rulesets: Vec<String>,
    pub unchanged_rulesets: usize,
    /// New reviews, each in a few words.
    pub reviews: Vec<String>,
    pub unchanged_reviews: usize,
    /// The entry in the archive's log, if anything was stored.
    pub change: Option<i32>,
}

#[derive(Debug, Serialize)]
pub struct Changed {
    pub id: String,
    pub fields: Vec<String>,
}

/// A corrected field that its file has changed too.
#[derive(Debug, Serialize)]
pub struct Conflict {
    pub id: String,
    pub field: String,
    pub kept: String,
    pub upstream: String,
}

impl Report {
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
        if self.corrections_kept > 0 {
            parts.push(format!(
                "{} kept",
                count(self.corrections_kept, "correction")
            ));
        }
        if !self.conflicts.is_empty() {
            parts.push(count(self.conflicts.len(), "conflict"));
        }
        parts.join(", ")
    }

    pub fn changes_nothing(&self) -> bool {
        self.new.is_empty()
            && self.changed.is_empty()
            && self.rulesets.is_empty()
            && self.reviews.is_empty()
            && self.conflicts.is_empty()
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            id,
            field,
            kept,
            upstream,
        } = self;
        write!(
            out,
            "{id}: the field {field} was corrected here to “{kept}”, and the file now says “{upstream}”. \
             The correction stays; correct the field again to settle it either way."
        )
    }
}

/// `1 record`, `2 records`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
