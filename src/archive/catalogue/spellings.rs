//! Lists the records of joined spellings under one name.

use std::collections::{BTreeMap, HashMap};

use super::column::Column;
use super::{Catalogue, Facet, Value};

/// A spelling that some records have, and that is listed under another.
#[derive(Clone)]
pub struct Spelling {
    pub value: Value,
    pub name: Value,
    /// The change that joined it.
    pub change: i32,
}

impl Catalogue {
    pub fn spellings(&self, facet: Facet) -> &[Spelling] {
        &self.column(facet).spellings
    }

    /// A name counts only while some record has it, so none that was suppressed or corrected away is shown.
    pub(super) fn joined(&self, facet: Facet) -> Column {
        let stored = &self.contents.columns[facet as usize];
        let mut next = HashMap::<&str, (&str, i32)>::new();
        let joins = self.joins.iter().filter(|join| join.kind == facet.name());
        let latest: BTreeMap<_, _> = joins.map(|join| (&join.spelling, join)).collect();
        for join in latest.into_values().rev() {
            // Crossing bundles, or undoing an undoing, can close a circle. Its first spelling in the alphabet
            // is then the name, so that two archives agree in whatever order they had the joins.
            if !onward(&next, &join.name).contains(&join.spelling.as_str()) {
                next.insert(&join.spelling, (&join.name, join.change_id));
            }
        }
        if next.is_empty() {
            return stored.clone();
        }
        let texts = stored.values.iter().map(|value| value.text.as_str());
        let positions: HashMap<&str, u32> = texts.zip(0..).collect();
        let (mut heads, mut spellings) = (Vec::new(), Vec::new());
        for (own, value) in (0..).zip(&stored.values) {
            let names = onward(&next, &value.text);
            let head = names.iter().rev().find_map(|name| positions.get(name));
            let head = head.copied().unwrap_or(own);
            heads.push(head);
            if let Some(&(_, change)) = next.get(value.text.as_str()).filter(|_| head != own) {
                spellings.push(Spelling {
                    value: value.clone(),
                    name: stored.values[head as usize].clone(),
                    change,
                });
            }
        }
        let mut column = stored.relisted(|_, own| {
            own.iter_mut().for_each(|at| *at = heads[*at as usize]);
        });
        column.spellings = spellings;
        column
    }
}

/// A spelling, the name that it was joined to, and so on.
fn onward<'a>(next: &HashMap<&'a str, (&'a str, i32)>, first: &'a str) -> Vec<&'a str> {
    std::iter::successors(Some(first), |name| Some(next.get(name)?.0)).collect()
}
