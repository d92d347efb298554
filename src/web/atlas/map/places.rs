//! The points of a selection, and the middles of its regions, gathered into a bounded number of places.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::view::{View, extent, widened};
use crate::archive::catalogue::{BoundingBox, Card, Facet, Matches, Query};
use crate::gazetteer::locate;
use crate::record::Point;
use crate::web::atlas::Mention;
use crate::web::atlas::colouring::Colouring;
use crate::web::atlas::symbol::Symbol;

/// Degrees: about a centimetre.
const FINEST_CELL: f64 = 1e-7;
/// Degrees around a few places, so that one sees which land it is.
const LEAST_SPAN: f64 = 10.0;
const MOST_REGIONS_NAMED: usize = 4;

/// How much of a crowd is told apart.
#[derive(Clone, Copy)]
pub struct Detail {
    /// With more distinct points than this, those in one cell of a grid make one place.
    points: usize,
    /// How many cells there then are, at most.
    cells: usize,
    /// With more records than this, each place names its first few and leaves the rest to the table.
    named: usize,
}

impl Detail {
    /// For a page that leads to closer maps, and should be light.
    pub const LIGHT: Self = Self {
        points: 450,
        cells: 220,
        named: 880,
    };
    /// For print and for static sites.
    pub const FULL: Self = Self {
        points: 1200,
        cells: 1200,
        named: 3000,
    };
}

pub struct Places<'a> {
    pub matches: &'a Matches,
    /// The fullest first.
    pub all: Vec<Place<'a>>,
    pub colouring: Colouring<'a>,
    pub unmapped: usize,
    /// The records that are placed only by the name of a region, or approximately.
    pub derived: usize,
    /// Those of them that their selection places.
    pub approximate: usize,
    /// Whether some record counts at more than one point.
    pub has_repeats: bool,
    named_at_each: usize,
}

pub struct Place<'a> {
    pub area: BoundingBox,
    /// A record comes once for each of its points here.
    pub cards: Vec<&'a Card>,
    /// Whether it is the middle of a region, and no findspot.
    pub is_derived: bool,
    /// Its records under each kind of symbol.
    pub counts: [usize; Symbol::KINDS],
}

impl<'a> Places<'a> {
    /// Of a record with several points, only those in the query's box are taken.
    pub fn of(matches: &'a Matches, colouring: Colouring<'a>, detail: Detail) -> Self {
        let is_asked_for =
            |point: &&Point| matches.query.bbox.is_none_or(|bbox| bbox.contains(point));
        let mut points: Vec<(Point, &Card)> = Vec::new();
        for card in matches.cards() {
            points.extend(
                card.spots()
                    .iter()
                    .filter(is_asked_for)
                    .dedup()
                    .map(|&point| (point, card)),
            );
        }
        let mut cells = std::iter::successors(Some(FINEST_CELL), |cell| Some(cell * 2.0));
        let mut all = gather(&points, FINEST_CELL, detail.points)
            .or_else(|| cells.find_map(|cell| gather(&points, cell, detail.cells)))
            .unwrap_or_default();
        all.sort_by_key(|place| Reverse(place.cards.len()));
        for Place { cards, counts, .. } in &mut all {
            let kinds = cards.iter().flat_map(|card| colouring.kinds(card));
            kinds.for_each(|kind| counts[kind] += 1);
        }
        let pointless = matches.cards().filter(|card| card.points.is_empty());
        let derived = pointless
            .clone()
            .filter(|card| !card.middles.is_empty())
            .count();
        let unmapped = pointless.count() - derived;
        Self {
            matches,
            colouring,
            unmapped,
            derived,
            approximate: (matches.cards())
                .filter_map(|card| matches.approximate_place(card))
                .count(),
            has_repeats: points.len() + unmapped > matches.total(),
            named_at_each: if points.len() <= detail.named {
                detail.named
            } else {
                detail.named / all.len()
            },
            all,
        }
    }

    pub fn mapped(&self) -> usize {
        self.matches.total() - self.unmapped
    }

    /// Whether one symbol will do for each mark.
    fn are_alike(&self) -> bool {
        self.colouring.series.len() < 2 && [0, self.mapped()].contains(&self.derived)
    }

    /// Pixels between the middles of two marks, at the least. The more symbols they may have, the more they need.
    pub fn spacing(&self) -> f64 {
        match self.colouring.series.len() {
            _ if self.are_alike() => 27.0,
            ..3 => 44.0,
            _ => 58.0,
        }
    }

    /// What the symbols mean, beyond a record at its own point.
    pub fn key(&self) -> String {
        let by_region = self.derived - self.approximate;
        let hollow = match (by_region, self.mapped()) {
            (0, _) => String::new(),
            (1, 1) => "It names only a region".to_owned(),
            (1, _) => "One names only a region".to_owned(),
            (derived, all) if derived == all => "They name only regions".to_owned(),
            (derived, _) => format!("{derived} of them name only regions"),
        };
        let hollow = (by_region > 0).then(|| {
            format!(
                " {hollow}: a hollow mark stands at a region’s rough middle, and is no findspot."
            )
        });
        let repeats = (self.has_repeats).then_some(" A record with several places counts at each.");
        let approximate = match self.approximate {
            0 => String::new(),
            1 => " One has an approximate place, given for this map: it is drawn hollow, and is no findspot.".to_owned(),
            count => format!(" {count} have approximate places, given for this map: they are drawn hollow, and are no findspots."),
        };
        hollow.unwrap_or_default() + &approximate + repeats.unwrap_or_default()
    }

    /// The query's box, or else the box around all places.
    pub fn area(&self) -> BoundingBox {
        let corners = self.all.iter().flat_map(Place::corners);
        self.matches
            .query
            .bbox
            .or_else(|| extent(corners).map(|area| widened(area, LEAST_SPAN)))
            .unwrap_or(View::WORLD)
    }

    /// A place's name, and what that rests on.
    pub fn heading(&self, place: &Place) -> (String, String) {
        let (catalogue, middle) = (&self.matches.catalogue, place.middle());
        if !place.is_derived {
            let around = if place.is_one_point() { "" } else { "Around " };
            let point = format!("{around}{middle}");
            return match locate(middle) {
                Some(lands) => (lands.to_string(), point),
                None => (middle.to_string(), String::new()),
            };
        }
        let approximate = |card: &&Card| self.matches.approximate_place(card);
        let guesses = place.cards.iter().filter_map(approximate).unique();
        let guesses = guesses.take(MOST_REGIONS_NAMED).collect_vec();
        let regions = (place.cards.iter())
            .filter(|card| approximate(card).is_none())
            .flat_map(|card| catalogue.values_of(card, Facet::Region))
            .map(|region| region.text.as_str())
            .unique()
            .filter_map(|name| Some((name, catalogue.gazetteer().place(name)?)))
            .filter(|(_, own)| own.middle.is_some_and(|own| place.area.contains(&own)))
            .take(MOST_REGIONS_NAMED)
            .collect_vec();
        let bases = regions
            .iter()
            .map(|(_, own)| format!("{}: placed {}.", own.lands, own.basis))
            .chain(
                (!guesses.is_empty())
                    .then(|| "An approximate place, given in the selection.".to_owned()),
            );
        let names = regions.iter().map(|(name, _)| name).chain(&guesses);
        (
            names.unique().join("; "),
            format!("No findspot. {}", bases.unique().join(" ")),
        )
    }

    /// Each with its values of the rule that colours the map.
    pub(in crate::web::atlas) fn named(&self, place: &Place) -> Vec<(Mention, String)> {
        let Matches {
            catalogue, query, ..
        } = self.matches;
        let mention = |card: &&Card| {
            (
                Mention::of(catalogue, card, query.as_of),
                self.colouring.words(card),
            )
        };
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
            ..self.matches.query.clone()
        }
        .at(path)
    }
}

/// Gives up as soon as cells of this size make too many places.
fn gather<'a>(points: &[(Point, &'a Card)], cell: f64, most: usize) -> Option<Vec<Place<'a>>> {
    let mut places: Vec<Place> = Vec::new();
    let mut positions = HashMap::new();
    for &(Point { lat, lon }, card) in points {
        let is_derived = card.points.is_empty();
        let position = *positions
            .entry((
                [lat, lon].map(|degrees| (degrees / cell).floor() as i64),
                is_derived,
            ))
            .or_insert(places.len());
        if position == most {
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
                is_derived,
                counts: [0; Symbol::KINDS],
            });
        }
        let Place { area, cards, .. } = &mut places[position];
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
}
