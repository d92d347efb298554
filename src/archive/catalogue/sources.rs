//! The facet `source`: the works that a record lists, and those that only its quotation cites.

use std::collections::HashMap;

use itertools::Itertools;

use super::column::Column;
use super::{Card, Catalogue, Facet, Value};
use crate::text::fold;

const TITLE_WORDS: usize = 6;

pub(super) struct Sources {
    pub column: Column,
    /// The positions of the works, by their folded authors and year.
    by_citation: HashMap<String, Vec<u32>>,
}

impl Sources {
    fn of(catalogue: &Catalogue) -> Self {
        let mut column = catalogue.joined(Facet::Source);
        let own = (0..).zip(&column.values);
        let spelt = (column.spellings.iter()).filter_map(|own| {
            let at = *column.meant_by(&own.name.key).first()?;
            Some((at as u32, &own.value))
        });
        let cited = own
            .chain(spelt)
            .map(|(at, own)| (fold::key(&own.label), at));
        let mut by_citation = cited.into_group_map();
        for works in by_citation.values_mut().filter(|works| works.len() > 1) {
            works.sort_unstable();
            works.dedup();
        }
        let namesakes = by_citation.values().filter(|works| works.len() > 1);
        for &at in namesakes.flatten().unique() {
            let work = &mut column.values[at as usize];
            if let Some(words) = opening(&work.text) {
                work.tell_apart(&words);
            }
        }
        let mut sources = Self {
            column,
            by_citation,
        };
        let cards = catalogue.cards();
        if cards.iter().any(|card| !card.unlisted.is_empty()) {
            // Of two works by one author in one year, neither is taken for the one that is meant.
            sources.column = sources.column.relisted(|card, own| {
                let works = cards[card].unlisted.iter().map(|key| sources.cited(key));
                own.extend(works.filter(|works| works.len() == 1).flatten());
            });
        }
        sources
    }

    /// The first words of a citation may belong to its sentence, but a second author is not the first.
    fn cited(&self, mut key: &str) -> &[u32] {
        loop {
            if let Some(works) = self.by_citation.get(key) {
                return works;
            }
            match key.split_once(' ') {
                Some((first, rest)) if first != "and" && rest.contains(' ') => key = rest,
                _ => return &[],
            }
        }
    }
}

/// The first words after a source's year, which are mostly its title's.
fn opening(text: &str) -> Option<String> {
    let is_year = |word: &str| word.matches(|letter: char| letter.is_ascii_digit()).count() >= 4;
    let after = text.split_whitespace().skip_while(|word| !is_year(word));
    let words = after.skip(1).take(TITLE_WORDS).join(" ");
    let words = words.trim_matches(|letter: char| !letter.is_alphanumeric());
    (!words.is_empty()).then(|| format!("{words}…"))
}

impl Catalogue {
    pub(super) fn sources(&self) -> &Sources {
        self.sources.get_or_init(|| Sources::of(self))
    }

    /// What stands in the address of a work that a card lists.
    pub fn source_key(&self, card: &Card, text: &str) -> Option<&str> {
        let column = &self.contents.columns[Facet::Source as usize];
        let mut own = (column.of(card.position()).iter()).map(|&at| &column.values[at as usize]);
        Some(&own.find(|work| work.text == text)?.key)
    }

    /// The works that a folded short citation may mean.
    pub fn cited_works(&self, key: &str) -> impl Iterator<Item = &Value> + use<'_> {
        let sources = self.sources();
        let works = sources.cited(key).iter();
        works.map(|&at| &sources.column.values[at as usize])
    }
}
