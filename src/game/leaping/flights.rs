//! The lines along which a long king moves, worked out once for every point.

use itertools::Itertools;

use crate::game::board::{PointSet, Ray};
use crate::game::hopping::{NOWHERE, index};
use crate::game::{Board, Point};

pub struct Flights {
    /// For each point, the lines that lead away from it.
    reaches: Vec<Vec<Reach>>,
    /// `stride` for each point.
    flights: Vec<Flight>,
    pub stride: usize,
    /// No two flights join the same points, as they do round a ring.
    pub distinct: bool,
}

/// The points in one direction, nearest first.
pub struct Reach {
    points: Vec<Point>,
    set: PointSet,
    /// All but the last, which cannot be hopped over.
    pub inner: PointSet,
    order: Order,
}

/// How the indices run along a reach. Where they only rise or only fall, bits find the nearest piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Rising,
    Falling,
    Mixed,
}

/// A move to one point of a reach.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub to: Point,
    /// The point just before `to`.
    pub last: Point,
    pub passed: PointSet,
}

const NO_FLIGHT: Flight = Flight {
    to: NOWHERE,
    last: NOWHERE,
    passed: PointSet::EMPTY,
};

impl Flights {
    pub fn new(board: &Board) -> Flights {
        let rays = board.rays();
        let from_point = |(from, own): (Point, &Vec<Ray>)| {
            own.iter()
                .map(|&ray| Reach::new(&rays, from, ray))
                .sorted_by_key(|reach| reach.order)
                .collect_vec()
        };
        let reaches = board.points().zip(&rays).map(from_point).collect_vec();
        let flights = reaches
            .iter()
            .map(|reaches| reaches.iter().flat_map(Reach::flights).collect_vec())
            .collect_vec();
        let stride = flights.iter().map(Vec::len).max().unwrap_or(0);
        Flights {
            distinct: flights
                .iter()
                .all(|own| own.iter().map(|flight| flight.to).all_unique()),
            flights: flights
                .into_iter()
                .flat_map(|own| own.into_iter().pad_using(stride, |_| NO_FLIGHT))
                .collect(),
            reaches,
            stride,
        }
    }

    #[inline]
    pub fn reaches(&self, from: Point) -> &[Reach] {
        &self.reaches[index(from)]
    }

    #[inline]
    pub fn flight(&self, from: Point, number: usize) -> Flight {
        self.flights[index(from) * self.stride + number]
    }
}

impl Reach {
    fn new(rays: &[Vec<Ray>], from: Point, first: Ray) -> Reach {
        let onward = |ray: &Ray| {
            rays[usize::from(ray.next)]
                .iter()
                .find(|next| Some(next.next) == ray.beyond)
                .copied()
        };
        let mut points = Vec::new();
        for Ray { next, .. } in std::iter::successors(Some(first), onward) {
            // A ring leads back to a point that has been passed.
            if next == from || points.contains(&next) {
                break;
            }
            points.push(next);
        }
        let order = match (points.is_sorted(), points.iter().rev().is_sorted()) {
            (true, _) => Order::Rising,
            (_, true) => Order::Falling,
            _ => Order::Mixed,
        };
        Reach {
            inner: points.iter().rev().skip(1).copied().collect(),
            set: points.iter().copied().collect(),
            points,
            order,
        }
    }

    fn flights(&self) -> impl Iterator<Item = Flight> {
        self.points.iter().scan(NO_FLIGHT, |before, &to| {
            let passed = before.passed | (self.set & PointSet::only(before.to));
            *before = Flight {
                to,
                last: before.to,
                passed,
            };
            Some(*before)
        })
    }

    /// The points before the first that is in `stops`, and that point, as a set of one or none.
    #[inline(always)]
    pub fn split(&self, stops: PointSet) -> (PointSet, PointSet) {
        let stops = stops & self.set;
        let (before, through) = match self.order {
            Order::Rising => stops.up_to_first(),
            Order::Falling => stops.down_to_last(),
            Order::Mixed => self.walk(stops),
        };
        (before & self.set, through & stops)
    }

    #[inline(never)]
    fn walk(&self, stops: PointSet) -> (PointSet, PointSet) {
        let clear = self
            .points
            .iter()
            .take_while(|&&point| !stops.contains(point))
            .count();
        let first = |count| self.points.iter().copied().take(count).collect();
        (first(clear), first(clear + 1))
    }
}
