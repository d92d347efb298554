//! A query's conditions in words, for its citation.

use itertools::Itertools;

use super::{Catalogue, Choice, Dates, Facet, Query};
use crate::claim::key;

/// More ids than this are only counted.
const MOST_IDS: usize = 8;

impl Query {
    /// Whether it has no condition, whatever it says of order and colour.
    pub fn asks_for_all(&self) -> bool {
        (self.parameters().iter()).all(|(name, _)| matches!(*name, "sort" | "colour" | "column"))
    }

    /// Such as “words: tiger; area: Asia or Africa; from 1800”. The catalogue knows the names behind slugs.
    pub fn in_words(&self, catalogue: Option<&Catalogue>) -> String {
        let mut words =
            Vec::from_iter((!self.text.is_empty()).then(|| format!("words: {}", self.text)));
        // Choices in one facet widen the query, but among rules only those of one rule do.
        let groups = self.choices.iter().chunk_by(|chosen| match chosen {
            (Facet::Rule, Choice::Value(value)) => (Facet::Rule, key::split(value).0),
            (facet, _) => (*facet, ""),
        });
        for ((facet, rule), choices) in &groups {
            let label = |(_, choice): &(Facet, Choice)| match choice {
                Choice::NotRecorded => "not recorded".to_owned(),
                Choice::Value(key) => {
                    (catalogue.and_then(|own| own.label(facet, key))).unwrap_or_else(|| key.clone())
                }
            };
            let values = choices.map(label).join(" or ");
            words.push(match rule {
                "" => format!("{}: {values}", facet.label().to_lowercase()),
                _ => values,
            });
        }
        match self.ids.len() {
            0 => {}
            1..=MOST_IDS => words.push(self.ids.iter().join(", ")),
            count => words.push(format!("{count} chosen by id")),
        }
        let dated = match self.dates {
            Dates::Overlapping => "dated",
            Dates::Within => "dated wholly",
        };
        words.extend(match (self.from, self.to) {
            (Some(from), Some(to)) => Some(format!("{dated} between {from} and {to}")),
            (Some(from), None) => Some(format!("{dated} {from} or later")),
            (None, Some(to)) => Some(format!("{dated} {to} or earlier")),
            (None, None) => None,
        });
        words.extend(self.bbox.map(|own| {
            let (west, east, south, north) = (own.west, own.east, own.south, own.north);
            format!("longitude {west} to {east}, latitude {south} to {north}")
        }));
        if words.is_empty() && self.members.is_some() {
            words.push("chosen one by one".to_owned());
        }
        words.join("; ")
    }
}
