//! The points of a selection, gathered into a bounded number of places.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::view::{View, extent};
use crate::archive::catalogue::{BoundingBox, Card, Query, Selection};
use crate::record::Point;
use crate::web::atlas::Mention;

/// With more distinct points than this, those in one cell of a grid make one place.
const MOST_PLACES: usize = 1200;
/// With more records than this, each place names its first few and leaves the rest to the table.
const MOST_NAMED: usize = 3000;
/// Degrees: about a centimetre.
const FINEST_CELL: f64 = 1e-7;

pub struct Places<'a> {
    pub selection: &'a Selection,
    /// The fullest first.
    pub all: Vec<Place<'a>>,
    pub unmapped: usize,
    /// Whether some record counts at more than one point.
    pub has_repeats: bool,
    named_at_each: usize,
}

pub struct Place<'a> {
    pub area: BoundingBox,
    /// A record comes once for each of its points here.
    pub cards: Vec<&'a Card>,
}

impl<'a> Places<'a> {
    /// Of a record with several points, only those in the query's box are taken.
    pub fn of(selection: &'a Selection) -> Self {
        let is_asked_for =
            |point: &&Point| selection.query.bbox.is_none_or(|bbox| bbox.contains(point));
        let mut points: Vec<(Point, &Card)> = Vec::new();
        for card in selection.cards() {
            points.extend(
                card.points
                    .iter()
                    .filter(is_asked_for)
                    .dedup()
                    .map(|&point| (point, card)),
            );
        }
        let mut cells = std::iter::successors(Some(FINEST_CELL), |cell| Some(cell * 2.0));
        let mut all = cells
            .find_map(|cell| gather(&points, cell))
            .unwrap_or_default();
        all.sort_by_key(|place| Reverse(place.cards.len()));
        let unmapped = selection
            .cards()
            .filter(|card| card.points.is_empty())
            .count();
        Self {
            selection,
            unmapped,
            has_repeats: points.len() + unmapped > selection.total(),
            named_at_each: if points.len() <= MOST_NAMED {
                MOST_NAMED
            } else {
                MOST_NAMED / all.len()
            },
            all,
        }
    }

    pub fn mapped(&self) -> usize {
        self.selection.total() - self.unmapped
    }

    /// The query's box, or else the box around all places.
    pub fn area(&self) -> BoundingBox {
        let corners = self.all.iter().flat_map(Place::corners);
        self.selection
            .query
            .bbox
            .or_else(|| extent(corners))
            .unwrap_or(View::WORLD)
    }

    pub(in crate::web::atlas) fn named(&self, place: &Place) -> Vec<Mention> {
        let mention =
            |card: &&Card| Mention::of(&self.selection.catalogue, card, self.selection.query.as_of);
        place
            .cards
            .iter()
            .take(self.named_at_each)
            .dedup_by(|a, b| a.row == b.row)
            .map(mention)
            .collect()
    }

    pub fn names_all(&self, place: &Place) -> bool {
        place.cards.len() <= self.named_at_each
    }

    /// A view of the same query, narrowed to a box.
    pub fn within(&self, area: &BoundingBox, path: &str) -> String {
        Query {
            bbox: Some(*area),
            ..self.selection.query.clone()
        }
        .at(path)
    }
}

/// Gives up as soon as cells of this size make too many places.
fn gather<'a>(points: &[(Point, &'a Card)], cell: f64) -> Option<Vec<Place<'a>>> {
    let mut places: Vec<Place> = Vec::new();
    let mut positions = HashMap::new();
    for &(Point { lat, lon }, card) in points {
        let position = *positions
            .entry([lat, lon].map(|degrees| (degrees / cell).floor() as i64))
            .or_insert(places.len());
        if position == MOST_PLACES {
            return None;
        } else if position == places.len() {
            places.push(Place {
                area: BoundingBox {
                    west: lon,
                    south: lat,
                    east: lon,
                    north: lat,
                },
                cards: Vec::new(),
            });
        }
        let Place { area, cards } = &mut places[position];
        (area.west, area.east) = (area.west.min(lon), area.east.max(lon));
        (area.south, area.north) = (area.south.min(lat), area.north.max(lat));
        cards.push(card);
    }
    Some(places)
}

impl Place<'_> {
    pub fn corners(&self) -> [Point; 2] {
        [
            Point {
                lat: self.area.south,
                lon: self.area.west,
            },
            Point {
                lat: self.area.north,
                lon: self.area.east,
            },
        ]
    }

    pub fn middle(&self) -> Point {
        Point {
            lat: self.area.south.midpoint(self.area.north),
            lon: self.area.west.midpoint(self.area.east),
        }
    }

    pub fn is_one_point(&self) -> bool {
        self.corners().iter().all_equal()
    }

    pub fn name(&self) -> String {
        format!(
            "{}{}",
            if self.is_one_point() { "" } else { "Around " },
            self.middle()
        )
    }
}
