//! The wording of a record that comparisons and reviews rest on.

use itertools::Itertools;

use super::{About, Copies, FindingKind};
use crate::record::{Field, Record};

/// A text that is absent is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reviewable {
    pub rules: String,
    pub content: String,
    pub sources: String,
    pub date: String,
    /// The other fields that can be doubted.
    pub fields: Vec<String>,
    pub copies: Copies,
}

impl Reviewable {
    pub fn of(record: &Record) -> Self {
        let text = |field| record.text(&field).map(String::from);
        Self {
            rules: text(Field::Rules).unwrap_or_default(),
            content: text(Field::Content).unwrap_or_default(),
            sources: text(Field::Source).unwrap_or_default(),
            date: text(Field::Date).unwrap_or_default(),
            fields: [Field::Location, Field::Confidence]
                .into_iter()
                .filter_map(text)
                .collect(),
            copies: Copies::default(),
        }
    }

    /// Of all that a reviewer reads to rule on a clause or a finding. It is the same in every archive that has these
    /// words, and starts with a letter, so that no spreadsheet takes it for a number.
    pub fn fingerprint(&self, about: About) -> String {
        let both = [&self.rules, &self.content];
        let read = match about {
            About::Finding(FindingKind::Date) => vec![&self.date],
            About::Finding(FindingKind::Field) => self.fields.iter().collect(),
            About::Finding(FindingKind::Citation | FindingKind::Source) => {
                vec![&self.content, &self.sources]
            }
            _ => both.to_vec(),
        };
        let joined = read.into_iter().join(" \u{0} ");
        format!("t{}", crate::text::anchor::fingerprint(&joined))
    }
}
