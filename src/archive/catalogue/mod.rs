//! The short fields of every record, held in memory so that filtering and counting stay quick.
//!
//! SQL would read a row for each value of each facet of each match. Here a query is one pass over
//! small arrays, and only the records on the page are then loaded.

mod approximate;
mod cache;
mod card;
mod column;
mod conditions;
mod contents;
mod facet;
mod families;
mod likeness;
mod lists;
mod matches;
mod members;
mod nearest;
mod neighbours;
mod order;
mod places;
mod query;
mod rules;
mod saved;
mod shared;
mod sources;
mod spellings;
mod unknown;
mod value;
mod words;
mod years;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

pub(super) use cache::Cache;
pub use card::Card;
pub use facet::{Choice, Facet};
pub use likeness::Likeness;
pub use matches::Matches;
pub use members::Members;
pub use query::{BoundingBox, Dates, Query, Sort, join_check, split_check};
pub use rules::{StatedRule, commonest_rules};
pub(super) use saved::VERSION;
pub use spellings::Spelling;
pub use unknown::refuse_unknown;
pub use value::Value;
pub use years::Year;

use self::column::Column;
use self::contents::Contents;
use self::neighbours::Neighbours;
use self::sources::Sources;
use super::comparisons::FindingIndex;
use super::{Change, Result, Revision};
use crate::store::joins::{self, Join};
use crate::store::{Db, seals};

/// The standing records as they were after one change.
pub struct Catalogue {
    pub change: Change,
    /// Of that change, whose number alone may mean another state once a backup is restored.
    pub check: Option<String>,
    contents: Contents,
    joins: Vec<Join>,
    // Each of these is made when it is first needed.
    /// The whole audit, and that of the program alone.
    pub(super) findings: [OnceLock<Arc<FindingIndex>>; 2],
    orders: [OnceLock<Vec<u32>>; <Sort as strum::EnumCount>::COUNT],
    by_row: OnceLock<Vec<(i32, u32)>>,
    games: OnceLock<Column>,
    sources: OnceLock<Sources>,
    families: OnceLock<Column>,
    neighbours: OnceLock<Neighbours>,
    by_id: OnceLock<Vec<u32>>,
    place_names: OnceLock<Vec<places::PlaceName>>,
}

impl Catalogue {
    fn new(db: &mut Db, change: Change, contents: Contents) -> Result<Self> {
        Ok(Self {
            check: seals::check(db, change.id)?,
            joins: joins::standing(db, change.id)?,
            change,
            contents,
            findings: Default::default(),
            orders: Default::default(),
            by_row: OnceLock::new(),
            games: OnceLock::new(),
            sources: OnceLock::new(),
            families: OnceLock::new(),
            neighbours: OnceLock::new(),
            by_id: OnceLock::new(),
            place_names: OnceLock::new(),
        })
    }

    /// In the order of their ids.
    pub fn cards(&self) -> &[Card] {
        &self.contents.cards
    }

    /// Every value of a facet, in its display order.
    pub fn values(&self, facet: Facet) -> &[Value] {
        &self.column(facet).values
    }

    pub fn card(&self, id: &str) -> Option<&Card> {
        let id_at = |&position: &u32| &*self.cards()[position as usize].id;
        let order = self.by_id.get_or_init(|| {
            let mut order = Vec::from_iter(0..self.cards().len() as u32);
            order.sort_by_key(id_at);
            order
        });
        let at = order.binary_search_by_key(&id, id_at).ok()?;
        Some(&self.cards()[order[at] as usize])
    }

    /// Nothing unless the revision stands.
    pub fn card_of(&self, revision: &Revision) -> Option<&Card> {
        let at = self
            .by_row()
            .binary_search_by_key(&revision.id, |&(row, _)| row);
        let card = &self.cards()[self.by_row()[at.ok()?].1 as usize];
        (*card.id == revision.record.id).then_some(card)
    }

    /// Each card's row and position, in the order of rows.
    fn by_row(&self) -> &[(i32, u32)] {
        self.by_row.get_or_init(|| {
            let all = self.cards().iter().map(|card| (card.row, card.position));
            all.sorted_unstable().collect()
        })
    }

    /// A choice in words, if any record has it.
    pub fn label(&self, facet: Facet, key: &str) -> Option<String> {
        let of_rule = || {
            let mut values = self.values(facet).iter();
            let any = values.find(|own| facet == Facet::Rule && own.rule() == key)?;
            Some(format!("{}: any value", any.title_and_value().0))
        };
        let value = self.value(facet, key);
        value.map(|own| own.label.clone()).or_else(of_rule)
    }

    pub fn value(&self, facet: Facet, key: &str) -> Option<&Value> {
        self.column(facet).by_key(key)
    }

    pub fn values_of(&self, card: &Card, facet: Facet) -> impl Iterator<Item = &Value> {
        let column = self.column(facet);
        column
            .of(card.position())
            .iter()
            .map(|&value| &column.values[value as usize])
    }

    fn column(&self, facet: Facet) -> &Column {
        match facet {
            Facet::Game if !self.joins.is_empty() => {
                self.games.get_or_init(|| self.joined(Facet::Game))
            }
            Facet::Source => &self.sources().column,
            Facet::Family => self.families.get_or_init(|| self.family_column()),
            _ => &self.contents.columns[facet as usize],
        }
    }

    /// The positions of all cards in a sort order. Ties keep the order of ids, so paging is stable.
    fn order(&self, sort: Sort) -> &[u32] {
        self.orders[sort as usize].get_or_init(|| {
            let mut order: Vec<u32> = (0..self.cards().len() as u32).collect();
            let years = |at: u32| self.cards()[at as usize].years;
            let first = |facet, at: u32| {
                self.column(facet)
                    .of(at as usize)
                    .first()
                    .copied()
                    .unwrap_or(u32::MAX)
            };
            let earliest = |at| (years(at).is_none(), years(at));
            match sort {
                Sort::Relevance | Sort::Id => {}
                Sort::Game => {
                    order.sort_by_cached_key(|&at| (first(Facet::Game, at), earliest(at)));
                }
                Sort::Type => order.sort_by_cached_key(|&at| first(Facet::Type, at)),
                Sort::Earliest => order.sort_by_cached_key(|&at| earliest(at)),
                Sort::Latest => order.sort_by_cached_key(|&at| {
                    std::cmp::Reverse(years(at).map(|(start, end)| (end, start)))
                }),
            }
            order
        })
    }
}
