//! The values that each card has in one facet.

use std::collections::HashMap;
use std::sync::OnceLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Facet;
use super::order::{merged, natural_key};
use super::years::PERIODS;
use crate::text::fold;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Value {
    /// Stands for the value in addresses: the slug of a game or source, and otherwise the text.
    pub key: String,
    /// As the records have it.
    pub text: String,
    /// Short enough for a list of choices.
    pub label: String,
    /// How many records of the whole catalogue have it.
    pub records: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Column {
    pub values: Vec<Value>,
    lists: Lists,
    /// The values' positions, in the order of their keys.
    #[serde(skip)]
    by_key: OnceLock<Vec<u32>>,
}

/// For each card, the numbers of its values.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Lists {
    /// Where each card's numbers end in `members`.
    ends: Vec<u32>,
    members: Vec<u32>,
}

impl Lists {
    fn of(&self, card: usize) -> &[u32] {
        let start = card.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.members[start as usize..self.ends[card] as usize]
    }

    fn push(&mut self, numbers: impl Iterator<Item = u32>) {
        self.members.extend(numbers);
        self.ends.push(self.members.len() as u32);
    }

    /// Leaves each card's numbers in rising order.
    fn renumber(&mut self, numbers: &[u32]) {
        for member in &mut self.members {
            *member = numbers[*member as usize];
        }
        let mut start = 0;
        for &end in &self.ends {
            self.members[start..end as usize].sort_unstable();
            start = end as usize;
        }
    }
}

/// The texts that new cards have in one facet.
#[derive(Default)]
pub struct Additions {
    numbers: HashMap<String, u32>,
    lists: Lists,
}

impl Additions {
    pub fn add_card<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) {
        let number = |text: &str| {
            let next = self.numbers.len() as u32;
            self.numbers.get(text).copied().unwrap_or_else(|| {
                self.numbers.insert(text.to_owned(), next);
                next
            })
        };
        let numbers = texts.into_iter().map(number).sorted_unstable().dedup();
        self.lists.push(numbers);
    }
}

impl Column {
    pub fn of(&self, card: usize) -> &[u32] {
        self.lists.of(card)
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
            .or_else(|| self.values.iter().position(|value| value.text == choice));
        if let Some(position) = exact {
            return vec![position];
        }
        let folded = fold::key(choice);
        self.values
            .iter()
            .positions(|value| !folded.is_empty() && fold::key(&value.label) == folded)
            .collect()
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

        let mut lists = Lists {
            ends: Vec::with_capacity(origins.len()),
            members: Vec::with_capacity(self.lists.members.len() + added.lists.members.len()),
        };
        for &origin in origins {
            let own = match (origin as usize).checked_sub(self.lists.ends.len()) {
                Some(card) => added.lists.of(card),
                None => self.lists.of(origin as usize),
            };
            lists.push(own.iter().copied());
        }
        let mut counts = vec![0; known.len() + new.len()];
        for &member in &lists.members {
            counts[member as usize] += 1;
        }

        let mut positions = vec![0; counts.len()];
        let mut values = Vec::with_capacity(counts.len());
        for (number, value) in merged(known, new, |(_, value)| value.rank(facet)) {
            if let records @ 1.. = counts[number as usize] {
                positions[number as usize] = values.len() as u32;
                values.push(Value { records, ..value });
            }
        }
        lists.renumber(&positions);
        Self {
            values,
            lists,
            by_key: OnceLock::new(),
        }
    }
}

impl Value {
    fn of(facet: Facet, text: String) -> Self {
        let (key, label) = facet.key_and_label(&text);
        Self {
            key,
            text,
            label,
            records: 0,
        }
    }

    /// Periods stand in the order of time, and all else in that of names.
    fn rank(&self, facet: Facet) -> impl Ord + use<> {
        let period = PERIODS
            .iter()
            .position(|(name, ..)| facet == Facet::Period && *name == self.text);
        (period, natural_key(&self.text))
    }
}
