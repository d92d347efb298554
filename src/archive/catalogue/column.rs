//! The values that each card has in one facet.

use std::collections::HashMap;

use itertools::Itertools;

use super::Facet;
use super::years::PERIODS;
use crate::text::fold;

#[derive(Debug)]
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

pub struct Column {
    pub values: Vec<Value>,
    positions: HashMap<String, usize>,
    /// The values of card `n` are `members[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Column {
    pub fn of(&self, card: usize) -> &[u32] {
        &self.members[self.starts[card] as usize..self.starts[card + 1] as usize]
    }

    pub fn by_key(&self, key: &str) -> Option<&Value> {
        self.positions
            .get(key)
            .map(|&position| &self.values[position])
    }

    /// The values that a choice means: by key, else by exact text, else whatever its case and accents.
    pub fn meant_by(&self, choice: &str) -> Vec<usize> {
        let exact = self
            .positions
            .get(choice)
            .copied()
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
}

/// Gathers a column's values in any order.
#[derive(Default)]
pub struct Gatherer {
    numbers: HashMap<String, u32>,
    pairs: Vec<(u32, u32)>,
}

impl Gatherer {
    pub fn add(&mut self, card: usize, text: &str) {
        let next = self.numbers.len() as u32;
        let number = self.numbers.get(text).copied().unwrap_or_else(|| {
            self.numbers.insert(text.to_owned(), next);
            next
        });
        self.pairs.push((card as u32, number));
    }

    /// `moved[n]` is the final position of the card that was added as `n`.
    pub fn finish(mut self, facet: Facet, moved: &[u32]) -> Column {
        let mut texts: Vec<(String, u32)> = self.numbers.into_iter().collect();
        texts.sort_by_cached_key(|(text, _)| {
            let period = PERIODS
                .iter()
                .position(|(name, ..)| facet == Facet::Period && name == text);
            (period, super::build::natural_key(text), text.clone())
        });
        let mut renumbered = vec![0; texts.len()];
        let mut values = Vec::with_capacity(texts.len());
        for (position, (text, number)) in (0..).zip(texts) {
            renumbered[number as usize] = position;
            let (key, label) = facet.key_and_label(&text);
            values.push(Value {
                key,
                text,
                label,
                records: 0,
            });
        }
        for (card, value) in &mut self.pairs {
            (*card, *value) = (moved[*card as usize], renumbered[*value as usize]);
        }
        self.pairs.sort_unstable();
        self.pairs.dedup();

        let mut starts = vec![0; moved.len() + 1];
        for &(card, value) in &self.pairs {
            starts[card as usize + 1] += 1;
            values[value as usize].records += 1;
        }
        for card in 1..starts.len() {
            starts[card] += starts[card - 1];
        }
        Column {
            positions: values
                .iter()
                .enumerate()
                .map(|(position, value)| (value.key.clone(), position))
                .collect(),
            members: self.pairs.iter().map(|&(_, value)| value).collect(),
            values,
            starts,
        }
    }
}
