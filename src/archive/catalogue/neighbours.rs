//! Which records lie closest to a point, or to a range of years, at a cost that the archive's size hardly moves.

use std::sync::Arc;

use itertools::Itertools;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::{Card, Catalogue};
use crate::archive::{Archive, Result};
use crate::record::Point;
use crate::store;

const EARTH_RADIUS_KM: f64 = 6371.0;
/// Enough to show a few others beside the record that asks.
const CARDS_KEPT: usize = 3;
/// The ranges that are most alike need not overlap, so the search for those that do must end somewhere.
const RANGES_TRIED: usize = 24;

/// The first few cards at one point, or with one range of years.
type Group<const AXES: usize> = GeomWithData<[f64; AXES], [Option<u32>; CARDS_KEPT]>;

pub(super) struct Neighbours {
    /// On the unit sphere, where 180° and the poles are nothing special.
    places: RTree<Group<3>>,
    ranges: RTree<Group<2>>,
}

pub struct Nearby<'a> {
    pub card: &'a Card,
    pub point: Point,
    pub kilometres: f64,
}

impl Neighbours {
    fn of(cards: &[Card]) -> Self {
        let places = cards.iter().flat_map(|card| {
            card.points
                .iter()
                .map(move |&point| (on_sphere(point), card))
        });
        let ranges = cards
            .iter()
            .filter_map(|card| Some((as_position(card.years?), card)));
        Self {
            places: grouped(places),
            ranges: grouped(ranges),
        }
    }
}

fn grouped<'a, const AXES: usize>(
    entries: impl Iterator<Item = ([f64; AXES], &'a Card)>,
) -> RTree<Group<AXES>> {
    let entries = entries
        .sorted_by_key(|(position, ..)| position.map(f64::to_bits))
        .collect_vec();
    let groups = entries.chunk_by(|a, b| a.0 == b.0).map(|group| {
        let cards = std::array::from_fn(|at| group.get(at).map(|(.., card)| card.position as u32));
        Group::new(group[0].0, cards)
    });
    RTree::bulk_load(groups.collect())
}

fn on_sphere(point: Point) -> [f64; 3] {
    let (lat, lon) = (point.lat.to_radians(), point.lon.to_radians());
    [lat.cos() * lon.cos(), lat.cos() * lon.sin(), lat.sin()]
}

fn off_sphere([x, y, z]: [f64; 3]) -> Point {
    Point {
        lat: z.atan2(x.hypot(y)).to_degrees(),
        lon: y.atan2(x).to_degrees(),
    }
}

fn as_position((start, end): (i32, i32)) -> [f64; 2] {
    [start.into(), end.into()]
}

impl Catalogue {
    /// Nearest first, and only a few from each point. A record comes once for each of its points.
    pub fn nearest(&self, to: Point) -> impl Iterator<Item = Nearby<'_>> {
        let places = self
            .neighbours()
            .places
            .nearest_neighbor_iter_with_distance_2(on_sphere(to));
        places.flat_map(move |(place, chord_squared)| {
            let kilometres = 2.0 * (chord_squared.sqrt() / 2.0).min(1.0).asin() * EARTH_RADIUS_KM;
            let point = off_sphere(*place.geom());
            self.members(place).map(move |card| Nearby {
                card,
                point,
                kilometres,
            })
        })
    }

    /// Some of the records whose years overlap these, the most alike first.
    pub fn contemporaries(&self, (start, end): (i32, i32)) -> impl Iterator<Item = &Card> {
        let ranges = self
            .neighbours()
            .ranges
            .nearest_neighbor_iter(as_position((start, end)))
            .take(RANGES_TRIED);
        let overlaps = move |card: &&Card| {
            card.years
                .is_some_and(|(first, last)| first <= end && start <= last)
        };
        ranges
            .flat_map(|range| self.members(range))
            .filter(overlaps)
    }

    fn members<const AXES: usize>(&self, group: &Group<AXES>) -> impl Iterator<Item = &Card> {
        group
            .data
            .into_iter()
            .flatten()
            .map(|at| &self.cards[at as usize])
    }

    fn neighbours(&self) -> &Neighbours {
        self.neighbours.get_or_init(|| Neighbours::of(&self.cards))
    }
}

impl Archive {
    /// The present catalogue with its neighbours indexed, which takes a while after each change.
    pub fn catalogue_with_neighbours(&self) -> Result<Arc<Catalogue>> {
        let catalogue = self.catalogue()?;
        catalogue.neighbours();
        Ok(catalogue)
    }

    /// The same, but only if it can be had without waiting.
    pub fn ready_catalogue_with_neighbours(&self) -> Result<Option<Arc<Catalogue>>> {
        let latest = self.read(|db| Ok(store::changes::latest(db)?))?;
        let shelved = self
            .catalogues
            .present
            .try_lock()
            .ok()
            .and_then(|slot| slot.clone());
        Ok(shelved.filter(|catalogue| {
            catalogue.change.id == latest.id && catalogue.neighbours.get().is_some()
        }))
    }
}
