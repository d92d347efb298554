//! Which records lie closest to a point, or to a range of years.
//!
//! A tree would search a little faster, but it must be ready at once after each change, and a sort is the quicker to make.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use itertools::Itertools;

use super::{Card, Catalogue};
use crate::archive::{Archive, Result, State};
use crate::record::Point;

const EARTH_RADIUS_KM: f64 = 6371.0;
/// At one point: enough to show a few others beside the record that asks.
const KEPT_AT_A_POINT: usize = 3;
/// With one range of years: as many as a record's page shows, and the record itself.
const KEPT_WITH_A_RANGE: usize = 6;
/// The ranges that are most alike need not overlap, so the search for those that do must end somewhere.
const RANGES_TRIED: usize = 96;

pub(super) struct Neighbours {
    /// On the unit sphere, where 180° and the poles are nothing special.
    places: Scatter<3>,
    ranges: Scatter<2>,
}

pub struct Nearby<'a> {
    pub card: &'a Card,
    pub point: Point,
    pub kilometres: f64,
}

impl Neighbours {
    fn of(cards: &[Card]) -> Self {
        let places = cards.iter().flat_map(|card| {
            let points = card.points.iter();
            points.map(|&point| (on_sphere(point), card.position))
        });
        let ranges = cards
            .iter()
            .filter_map(|card| Some((as_position(card.years?), card.position)));
        Self {
            places: Scatter::of(places.collect(), KEPT_AT_A_POINT),
            ranges: Scatter::of(ranges.collect(), KEPT_WITH_A_RANGE),
        }
    }
}

/// A place in some space, and the position of a card that has it.
type Dot<const AXES: usize> = ([f64; AXES], u32);

/// Dots in the order of their first axis.
struct Scatter<const AXES: usize>(Vec<Dot<AXES>>);

impl<const AXES: usize> Scatter<AXES> {
    fn of(mut dots: Vec<Dot<AXES>>, kept: usize) -> Self {
        dots.sort_unstable_by(|(one, card), (other, other_card)| {
            let rest = || (one.map(f64::to_bits), card).cmp(&(other.map(f64::to_bits), other_card));
            one[0].total_cmp(&other[0]).then_with(rest)
        });
        let (mut last, mut alike) = (None, 0);
        dots.retain(|&(place, _)| {
            alike = if last == Some(place) { alike + 1 } else { 1 };
            last = Some(place);
            alike <= kept
        });
        dots.shrink_to_fit();
        Self(dots)
    }

    /// Each dot with the square of its distance. It looks along the first axis only as far as a nearer one could lie.
    fn nearest_first(&self, to: [f64; AXES]) -> impl Iterator<Item = (Dot<AXES>, f64)> {
        let along = move |at: usize, axis: usize| (self.0[at].0[axis] - to[axis]).powi(2);
        let middle = self.0.partition_point(|(place, _)| place[0] < to[0]);
        let mut unseen = (0..middle)
            .rev()
            .merge_by(middle..self.0.len(), move |&a, &b| {
                along(a, 0) <= along(b, 0)
            })
            .peekable();
        // Numbers that are not negative have the same order as their bits.
        let mut seen = BinaryHeap::<Reverse<(u64, usize)>>::new();
        std::iter::from_fn(move || {
            while let Some(at) = unseen.next_if(|&at| {
                seen.peek()
                    .is_none_or(|Reverse((least, _))| along(at, 0).to_bits() <= *least)
            }) {
                let squared: f64 = (0..AXES).map(|axis| along(at, axis)).sum();
                seen.push(Reverse((squared.to_bits(), at)));
            }
            let Reverse((squared, at)) = seen.pop()?;
            Some((self.0[at], f64::from_bits(squared)))
        })
    }
}

fn on_sphere(point: Point) -> [f64; 3] {
    let (lat, lon) = (point.lat.to_radians(), point.lon.to_radians());
    [lat.sin(), lat.cos() * lon.cos(), lat.cos() * lon.sin()]
}

fn off_sphere([z, x, y]: [f64; 3]) -> Point {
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
        let places = self.neighbours().places.nearest_first(on_sphere(to));
        places.map(|((place, card), chord_squared)| Nearby {
            card: &self.cards()[card as usize],
            point: off_sphere(place),
            kilometres: 2.0 * (chord_squared.sqrt() / 2.0).min(1.0).asin() * EARTH_RADIUS_KM,
        })
    }

    /// Some of the records whose years overlap these, the most alike first.
    pub fn contemporaries(&self, (start, end): (i32, i32)) -> impl Iterator<Item = &Card> {
        let overlaps = move |card: &&Card| {
            card.years
                .is_some_and(|(first, last)| first <= end && start <= last)
        };
        let ranges = &self.neighbours().ranges;
        ranges
            .nearest_first(as_position((start, end)))
            .take(RANGES_TRIED)
            .map(|((_, card), _)| &self.cards()[card as usize])
            .filter(overlaps)
    }

    fn neighbours(&self) -> &Neighbours {
        self.neighbours.get_or_init(|| Neighbours::of(self.cards()))
    }
}

impl Archive {
    /// The present catalogue with its neighbours in order, which takes a moment after each change.
    pub fn catalogue_with_neighbours(&self) -> Result<Arc<Catalogue>> {
        let catalogue = self.catalogue()?;
        catalogue.neighbours();
        Ok(catalogue)
    }

    /// The same, but only if it is of this change and can be had without waiting.
    pub fn ready_catalogue_with_neighbours(&self, state: &State) -> Option<Arc<Catalogue>> {
        self.ready_catalogue(state)
            .filter(|catalogue| catalogue.neighbours.get().is_some())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn dots_come_in_the_order_of_their_distances(
            places in prop::collection::btree_set((-9..9, -9..9), 0..40),
            to in (-12..12, -12..12),
        ) {
            let dots = places.iter().map(|&place| as_position(place)).zip(0..);
            let scatter = Scatter::of(dots.collect(), 1);
            let found = scatter.nearest_first(as_position(to)).map(|(_, squared)| squared as i32);
            let all = places.iter().map(|(x, y)| (x - to.0).pow(2) + (y - to.1).pow(2));
            prop_assert_eq!(found.collect_vec(), all.sorted().collect_vec());
        }
    }
}
