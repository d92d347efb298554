//! What someone may have meant, when nothing is found.

use std::collections::BTreeMap;

use super::{Choice, Facet, Matches, Query};
use crate::text::fold;

/// The facets whose values are names that people search for.
const NAMES: [Facet; 3] = [Facet::Game, Facet::Region, Facet::Source];
const FEWEST_LETTERS: usize = 4;

/// The name that is the fewest slips away, and of those the one with most records. `None` if it is spelt rightly.
fn nearest<T>(typed: &str, names: impl Iterator<Item = (T, String, usize)>) -> Option<T> {
    let typed = fold::squashed(typed);
    let length = typed.chars().count();
    let most = if length < FEWEST_LETTERS {
        0
    } else {
        (length + 1) / 4
    };
    let near = names
        .filter(|(_, name, _)| name.chars().count().abs_diff(length) <= most)
        .map(|(own, name, records)| (strsim::osa_distance(&typed, &name), records, own));
    let (slips, _, own) =
        near.min_by_key(|&(slips, records, _)| (slips, std::cmp::Reverse(records)))?;
    (1..=most).contains(&slips).then_some(own)
}

impl Matches {
    /// If nothing was found: a name like one that was given, and the query with that name.
    pub fn nearest_name(&self) -> Option<(String, Query)> {
        if self.total() > 0 {
            return None;
        }
        self.nearest_choice().or_else(|| {
            let text = self.nearest_words()?;
            let query = Query {
                text: text.clone(),
                ..self.query.clone()
            };
            Some((text, query))
        })
    }

    pub fn nearest_choice(&self) -> Option<(String, Query)> {
        self.query.choices.iter().find_map(|chosen| {
            let (facet, Choice::Value(typed)) = chosen else {
                return None;
            };
            if self.catalogue.label(*facet, typed).is_some() {
                return None;
            }
            let values = self.catalogue.values(*facet).iter();
            let is_rule = *facet == Facet::Rule;
            let names = values.map(|own| {
                let name = if is_rule { &own.key } else { own.short() };
                ((own, name), fold::squashed(name), own.records)
            });
            let (value, name) = nearest(typed, names)?;
            let mut query = self.query.clone();
            query.choices.remove(chosen);
            query
                .choices
                .insert((*facet, Choice::Value(value.key.clone())));
            Some((name.to_owned(), query))
        })
    }

    /// A whole name, or else the search with each of its words put right.
    fn nearest_words(&self) -> Option<String> {
        let typed = Some(&self.query.text).filter(|text| !text.is_empty())?;
        let values = NAMES.iter().flat_map(|&facet| self.catalogue.values(facet));
        let mut aliases = BTreeMap::<&str, usize>::new();
        for card in self.catalogue.cards() {
            *aliases.entry(&card.aliases).or_default() += 1;
        }
        let aliases = (aliases.iter())
            .flat_map(|(&all, &records)| all.lines().map(move |name| (name, records)));
        let names = values.map(|own| (own.short(), own.records)).chain(aliases);
        let folded = |(name, records)| (name, fold::squashed(name), records);
        if let Some(name) = nearest(typed, names.clone().map(folded)) {
            return Some(name.to_owned());
        }
        let mut words = BTreeMap::<&str, usize>::new();
        for (name, records) in names {
            let own = name.split(|letter: char| !letter.is_alphabetic());
            own.for_each(|word| *words.entry(word).or_default() += records);
        }
        let words: Vec<_> = words.into_iter().map(folded).collect();
        let mend = |word| {
            let is_plain = str::chars(word).all(char::is_alphabetic);
            let near = is_plain.then(|| nearest(word, words.iter().cloned()));
            near.flatten().unwrap_or(word)
        };
        let typed: Vec<&str> = typed.split_whitespace().collect();
        // Each word costs a pass over all names.
        let mended: Vec<&str> = typed.iter().copied().take(6).map(mend).collect();
        (mended.len() == typed.len() && mended != typed).then(|| mended.join(" "))
    }
}
