//! The short fields of every record, held in memory so that filtering and counting stay quick.
//!
//! SQL would read a row for each value of each facet of each match. Here a query is one pass over
//! small arrays, and only the records on the page are then loaded.

mod build;
mod column;
mod facet;
mod neighbours;
mod query;
mod selection;
mod years;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use column::Value;
pub use facet::{Choice, Facet};
pub use query::{BoundingBox, Query, Sort};
pub use selection::Selection;
pub use years::Year;

use self::column::Column;
use self::neighbours::Neighbours;
use super::{Archive, Change, Error, Result};
use crate::record::Point;
use crate::store::{self, Db};

/// The standing records as they were after one change.
pub struct Catalogue {
    pub change: Change,
    /// In the order of their ids.
    cards: Vec<Card>,
    card_of_row: HashMap<i32, usize>,
    pub(super) findings: super::comparisons::Ledger,
    /// One for each facet, in the order of `Facet`.
    columns: Vec<Column>,
    orders: [OnceLock<Vec<u32>>; <Sort as strum::EnumCount>::COUNT],
    neighbours: OnceLock<Neighbours>,
}

pub struct Card {
    /// The row id of the record's revision, for `Archive::revisions`.
    pub row: i32,
    pub id: Box<str>,
    /// The first and last year, counted astronomically.
    pub years: Option<(i32, i32)>,
    pub points: Vec<Point>,
    position: usize,
}

impl Card {
    /// Its place among the catalogue's cards.
    pub fn position(&self) -> usize {
        self.position
    }
}

impl Catalogue {
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Every value of a facet, in its display order.
    pub fn values(&self, facet: Facet) -> &[Value] {
        &self.column(facet).values
    }

    pub fn value(&self, facet: Facet, key: &str) -> Option<&Value> {
        self.column(facet).by_key(key)
    }

    pub fn values_of(&self, card: &Card, facet: Facet) -> impl Iterator<Item = &Value> {
        let column = self.column(facet);
        column
            .of(card.position)
            .iter()
            .map(|&value| &column.values[value as usize])
    }

    fn column(&self, facet: Facet) -> &Column {
        &self.columns[facet as usize]
    }

    /// The positions of all cards in a sort order. Ties keep the order of ids, so paging is stable.
    fn order(&self, sort: Sort) -> &[u32] {
        self.orders[sort as usize].get_or_init(|| {
            let mut order: Vec<u32> = (0..self.cards.len() as u32).collect();
            let years = |at: u32| self.cards[at as usize].years;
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
                Sort::Game => order.sort_by_key(|&at| (first(Facet::Game, at), earliest(at))),
                Sort::Type => order.sort_by_key(|&at| first(Facet::Type, at)),
                Sort::Earliest => order.sort_by_key(|&at| earliest(at)),
                Sort::Latest => order.sort_by_key(|&at| {
                    std::cmp::Reverse(years(at).map(|(start, end)| (end, start)))
                }),
            }
            order
        })
    }
}

/// The catalogues last asked for: of the present, and of one earlier state.
#[derive(Default)]
pub(super) struct Shelf {
    present: Mutex<Option<Arc<Catalogue>>>,
    earlier: Mutex<Option<Arc<Catalogue>>>,
}

impl Archive {
    /// The present catalogue. It is rebuilt after any change, by this program or another.
    pub fn catalogue(&self) -> Result<Arc<Catalogue>> {
        self.read(|db| self.catalogue_in(db, None))
    }

    pub(super) fn catalogue_in(&self, db: &mut Db, as_of: Option<i32>) -> Result<Arc<Catalogue>> {
        let latest = store::changes::latest(db)?;
        let (slot, change) = match as_of {
            Some(number) if number != latest.id => {
                let change =
                    store::changes::find(db, number)?.ok_or_else(|| Error::no_change(number))?;
                (&self.catalogues.earlier, change)
            }
            _ => (&self.catalogues.present, latest),
        };
        // Held while building, so that a crowd of requests builds it once.
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(catalogue) = slot
            .take()
            .filter(|catalogue| catalogue.change.id == change.id)
        {
            return Ok(Arc::clone(slot.insert(catalogue)));
        }
        Ok(Arc::clone(
            slot.insert(Arc::new(build::catalogue(self, db, change)?)),
        ))
    }
}
