//! The values that each card has in one facet.

use std::collections::HashMap;
use std::sync::OnceLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::lists::Lists;
use super::order::merged;
use super::{Facet, Spelling, Value};
use crate::record::Source;
use crate::text::fold;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Column {
    pub values: Vec<Value>,
    /// For each card, the positions of its values.
    lists: Lists,
    /// Spellings that were joined to one of the values.
    #[serde(skip)]
    pub spellings: Vec<Spelling>,
    /// The values' positions, in the order of their keys.
    #[serde(skip)]
    by_key: OnceLock<Vec<u32>>,
}

/// The texts that new cards have in one facet.
#[derive(Default)]
pub struct Additions {
    numbers: HashMap<String, u32>,
    lists: Lists,
}

impl Additions {
    /// Each card has the second text if its flag is set, and else the first.
    pub fn of_flags(flags: impl Iterator<Item = bool>, texts: [&str; 2]) -> Self {
        let mut lists = Lists::default();
        flags.for_each(|flag| lists.push(&[flag.into()]));
        let numbers = texts.map(str::to_owned).into_iter().zip(0..).collect();
        Self { numbers, lists }
    }

    pub fn add_card<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) {
        let number = |text: &str| {
            let next = self.numbers.len() as u32;
            self.numbers.get(text).copied().unwrap_or_else(|| {
                self.numbers.insert(text.to_owned(), next);
                next
            })
        };
        let mut numbers = texts.into_iter().map(number).collect_vec();
        numbers.sort_unstable();
        numbers.dedup();
        self.lists.push(&numbers);
    }
}

impl Column {
    #[inline]
    pub fn of(&self, card: usize) -> &[u32] {
        self.lists.of(card)
    }

    pub fn cards_with_none(&self) -> usize {
        self.lists.empty_ones()
    }

    pub fn by_key(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|position| &self.values[position])
    }

    fn position(&self, key: &str) -> Option<usize> {
        let key_at = |&position: &u32| self.values[position as usize].key.as_str();
        let order = self.by_key.get_or_init(|| {
            let positions = 0..self.values.len() as u32;
            positions.sorted_by_key(key_at).collect()
        });
        let at = order.binary_search_by_key(&key, key_at).ok()?;
        Some(order[at] as usize)
    }

    /// The values that a choice means: by key, else by exact text, else whatever its case and accents.
    pub fn meant_by(&self, choice: &str) -> Vec<usize> {
        let exact = self
            .position(choice)
            .or_else(|| self.values.iter().position(|value| value.text == choice))
            .or_else(|| {
                let is_meant =
                    |own: &&Spelling| own.value.key == choice || own.value.text == choice;
                self.position(&self.spellings.iter().find(is_meant)?.name.key)
            });
        if let Some(position) = exact {
            return vec![position];
        }
        // Apostrophes and hyphens are left out of names, but 1.5 is not 15.
        let has_digits = choice.contains(char::is_numeric);
        let squashed = if has_digits {
            fold::key
        } else {
            fold::squashed
        };
        let folded = squashed(choice);
        let is_meant = |value: &Value| {
            squashed(value.short()) == folded
                || Source::is_same_slug(choice, &value.key)
                || value.key.contains(':') && fold::key(&value.key) == fold::key(choice)
        };
        let spelt = self.spellings.iter().filter(|own| is_meant(&own.value));
        let spelt = spelt.filter_map(|own| self.position(&own.name.key));
        let meant = self.values.iter().positions(is_meant).chain(spelt);
        meant.filter(|_| !folded.is_empty()).collect()
    }

    /// The column for other cards. `origins` gives the position that each had here, and the added ones
    /// count on from the last.
    pub fn revised(self, facet: Facet, mut added: Additions, origins: &[u32]) -> Self {
        // Until the end, a value goes by its position here, and new ones count on from the last.
        let known = (0..).zip(self.values).collect_vec();
        let mut numbers = vec![0; added.numbers.len()];
        for (number, value) in &known {
            if let Some(own) = added.numbers.remove(&value.text) {
                numbers[own as usize] = *number;
            }
        }
        let mut new = Vec::new();
        for (number, (text, own)) in (known.len() as u32..).zip(added.numbers) {
            numbers[own as usize] = number;
            new.push((number, Value::of(facet, text)));
        }
        added.lists.renumber(&numbers);

        let mut lists = Lists::with_capacity(origins.len());
        let mut counts = vec![0; known.len() + new.len()];
        for &origin in origins {
            let own = match (origin as usize).checked_sub(self.lists.cards()) {
                Some(card) => added.lists.of(card),
                None => self.lists.of(origin as usize),
            };
            own.iter().for_each(|&number| counts[number as usize] += 1);
            lists.push(own);
        }

        let mut positions = vec![0; counts.len()];
        let mut values = Vec::with_capacity(counts.len());
        for (number, mut value) in merged(known, new, |(_, value)| value.rank(facet)) {
            value.records = counts[number as usize];
            if value.records > 0 {
                positions[number as usize] = values.len() as u32;
                values.push(value);
            }
        }
        lists.renumber(&positions);
        Self {
            values,
            lists,
            ..Self::default()
        }
    }

    /// The column in which `relist` has changed each card's list. Values that no card has any longer are dropped.
    pub fn relisted(&self, mut relist: impl FnMut(usize, &mut Vec<u32>)) -> Self {
        let (mut lists, mut own) = (Lists::with_capacity(self.lists.cards()), Vec::new());
        let mut counts = vec![0; self.values.len()];
        for card in 0..self.lists.cards() {
            self.of(card).clone_into(&mut own);
            relist(card, &mut own);
            own.sort_unstable();
            own.dedup();
            own.iter().for_each(|&at| counts[at as usize] += 1);
            lists.push(&own);
        }
        let (mut values, mut positions) = (Vec::new(), Vec::new());
        for (value, records) in self.values.iter().zip(counts) {
            positions.push(values.len() as u32);
            values.extend((records > 0).then(|| value.with_records(records)));
        }
        lists.renumber(&positions);
        Self {
            values,
            lists,
            spellings: self.spellings.clone(),
            by_key: OnceLock::new(),
        }
    }
}
