//! Where the holes lie: whose they are, their order round the board, and which face each other.

use std::ops::Range;

use itertools::Itertools;

use super::holes::{Hole, Holes, MAX_HOLES};
use super::plan::{Plan, Station};
use crate::game::{Board, Point, Side};

pub const MAX_SIDES: usize = 4;

/// The stores follow the holes, so that a lap can drop into either alike.
pub const fn store(side: Side) -> Hole {
    MAX_HOLES as Hole + side
}

pub const fn is_store(hole: Hole) -> bool {
    hole >= store(0)
}

/// Counters that a side has yet to bring onto the board.
pub const fn reserve(side: Side) -> Hole {
    store(MAX_SIDES as Side) + side
}

/// The counters being sown, where steps can see them.
pub const HANDFUL: Hole = reserve(MAX_SIDES as Side);
/// Always empty. It lies opposite a hole that faces none.
pub const NOWHERE: Hole = HANDFUL + 1;
/// Counters that a step has taken out of the game.
pub const DISCARDED: Hole = NOWHERE + 1;
pub const SLOTS: usize = DISCARDED as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Way {
    #[default]
    Anticlockwise,
    Clockwise,
}

impl Way {
    pub const BOTH: [Way; 2] = [Way::Anticlockwise, Way::Clockwise];

    pub fn reversed(self) -> Way {
        Way::BOTH[1 - self as usize]
    }
}

/// For each hole or store, the one that is sown after it. Any byte is an index, which spares a check in every drop.
pub type Track = [Hole; 256];

pub struct Layout {
    pub players: Side,
    pub four_rows: bool,
    /// Two players with two or four rows, and the usual track.
    pub is_plain: bool,
    pub stores_left: bool,
    pub has_stores: bool,
    /// Nobody sows into another's holes.
    pub is_divided: bool,
    /// The most holes that a side starts with.
    pub per_side: u8,
    /// How many holes the longest circuit has.
    pub circuit: u8,
    pub shortest: u8,
    pub all: Holes,
    pub on_track: Holes,
    /// The holes of each half of the board, as seen from the nearer side. A middle hole is in both.
    pub left: Holes,
    pub right: Holes,
    outer: Holes,
    homes: Vec<Range<Hole>>,
    points: Vec<Point>,
    /// By hole, the nearer and the farther one opposite.
    opposite: Vec<(Hole, Hole)>,
    /// By side and hole.
    seen: Vec<Vec<Hole>>,
    /// By side: its track from its first hole, and then the holes that are not on it.
    orders: Vec<Vec<Hole>>,
    /// By side, and then by way.
    tracks: [[Track; 2]; MAX_SIDES],
}

impl Layout {
    pub fn new(board: &Board, plan: &Plan) -> Layout {
        let owned = plan.owners.iter().flatten().copied();
        let points = owned.chain(board.points()).unique().collect_vec();
        let mut end = 0;
        let homes = plan.owners.iter().map(|own| {
            end += own.len() as Hole;
            end - own.len() as Hole..end
        });
        let homes = homes.collect_vec();
        let all: Holes = (0..points.len() as Hole).collect();
        let (middle_x, middle_y) = board.middle();
        let those = |is_in: &dyn Fn(f32, f32) -> bool| -> Holes {
            let is_one = |&hole: &Hole| {
                let (x, y) = board.position(points[usize::from(hole)]);
                is_in(x - middle_x, y - middle_y)
            };
            all.iter().filter(is_one).collect()
        };
        let mut layout = Layout {
            players: homes.len() as Side,
            four_rows: plan.four_rows,
            is_plain: plan.is_plain,
            stores_left: plan.stores_left,
            has_stores: plan.has_stores,
            is_divided: false,
            per_side: homes.iter().map(|own| own.len() as u8).max().unwrap_or(0),
            circuit: 0,
            shortest: 0,
            on_track: Holes::NONE,
            left: those(&|x, y| if y > 0.0 { x >= 0.0 } else { x <= 0.0 }),
            right: those(&|x, y| if y > 0.0 { x <= 0.0 } else { x >= 0.0 }),
            outer: those(&|_, y| plan.four_rows && y.abs() > 1.0),
            opposite: Vec::new(),
            seen: Vec::new(),
            orders: Vec::new(),
            tracks: [[[0; 256]; 2]; MAX_SIDES],
            all,
            homes,
            points,
        };
        layout.opposite = all.iter().map(|hole| layout.facing(board, hole)).collect();
        let seen = |side| {
            all.iter()
                .map(|hole| layout.like(board, side, hole))
                .collect()
        };
        layout.seen = layout.sides().map(seen).collect();
        layout.lay_tracks(plan);
        layout
    }

    /// The holes of other sides in the same column, or any there if it has none of theirs.
    fn facing(&self, board: &Board, hole: Hole) -> (Hole, Hole) {
        let position = |hole: Hole| board.position(self.points[usize::from(hole)]);
        let (x, y) = position(hole);
        let is_in_column = |&other: &Hole| other != hole && (position(other).0 - x).abs() < 0.01;
        let column: Holes = self.all.iter().filter(is_in_column).collect();
        let own = self.first_owner(hole).map(|side| self.home(side).collect());
        let distance = |&other: &Hole| ((position(other).1 - y).abs() * 100.0) as u32;
        let others = (column - own.unwrap_or_default()).or(column);
        let mut others = others.iter().sorted_by_key(distance);
        let near = others.next().unwrap_or(NOWHERE);
        (near, others.next().unwrap_or(near))
    }

    /// The hole that is to `side` what `hole` is to the first player.
    fn like(&self, board: &Board, side: Side, hole: Hole) -> Hole {
        let like = match self.first_owner(hole) {
            Some(owner) => {
                let place = hole - self.home(owner).start;
                self.home((owner + side) % self.players).nth(place.into())
            }
            None if side == 1 && self.players == 2 => {
                let turned = board.opposite(self.points[usize::from(hole)]);
                turned.and_then(|point| self.hole(point))
            }
            None => None,
        };
        like.unwrap_or(hole)
    }

    fn lay_tracks(&mut self, plan: &Plan) {
        let slots = |(side, track): (Side, &Vec<Station>)| {
            let slot = |station: &Station| match *station {
                Station::Hole(point) => self.hole(point),
                Station::Store(owner) => Some(store(owner.unwrap_or(side))),
            };
            track.iter().filter_map(slot).unique().collect_vec()
        };
        let circuits = (0..).zip(&plan.tracks).map(slots).collect_vec();
        let holes = |circuit: &Vec<Hole>| {
            let holes = circuit.iter().copied().filter(|&hole| !is_store(hole));
            holes.collect_vec()
        };
        let bare = circuits.iter().map(holes).collect_vec();
        self.on_track = bare.iter().flatten().copied().collect();
        self.circuit = bare.iter().map(|own| own.len() as u8).max().unwrap_or(0);
        self.shortest = bare.iter().map(|own| own.len() as u8).min().unwrap_or(0);
        self.is_divided = bare[0].iter().all(|hole| self.home(0).contains(hole));
        for (side, circuit) in (0..).zip(&circuits) {
            let mut order = bare[usize::from(side)].clone();
            let first = order.iter().position(|&own| own == self.home(side).start);
            order.rotate_left(first.unwrap_or(0));
            // What is off a side's own circuit leads along another's, or else to the start of its own.
            let mut tracks = [[order[0]; 256]; 2];
            bare.iter().for_each(|other| link(&mut tracks, other));
            link(&mut tracks, &order);
            for owner in self.sides() {
                let (last, store) = (self.home(owner).end - 1, usize::from(store(owner)));
                let first = self.home(owner).start;
                (tracks[0][store], tracks[1][store]) = if self.stores_left {
                    (first, tracks[1][usize::from(first)])
                } else {
                    (tracks[0][usize::from(last)], last)
                };
            }
            link(&mut tracks, circuit);
            self.tracks[usize::from(side)] = tracks;
            let order = order.into_iter().chain(self.all.iter());
            self.orders.push(order.unique().collect());
        }
    }

    pub fn sides(&self) -> Range<Side> {
        0..self.players
    }

    #[inline]
    pub fn after(&self, side: Side) -> Side {
        if side + 1 < self.players { side + 1 } else { 0 }
    }

    #[inline]
    pub fn track(&self, side: Side, way: Way) -> &Track {
        &self.tracks[usize::from(side) % MAX_SIDES][way as usize]
    }

    pub fn order(&self, side: Side) -> &[Hole] {
        &self.orders[usize::from(side)]
    }

    /// The holes that a side starts with, from its left.
    pub fn home(&self, side: Side) -> Range<Hole> {
        self.homes.get(usize::from(side)).cloned().unwrap_or(0..0)
    }

    pub fn homes(&self) -> [Holes; MAX_SIDES] {
        std::array::from_fn(|side| self.home(side as Side).collect())
    }

    pub fn first_owner(&self, hole: Hole) -> Option<Side> {
        self.sides().find(|&side| self.home(side).contains(&hole))
    }

    /// The hole that is to `side` what `hole` is to South.
    pub fn seen_by(&self, side: Side, hole: Hole) -> Hole {
        let seen = self.seen.get(usize::from(side));
        seen.map_or(hole, |seen| seen[usize::from(hole)])
    }

    #[inline]
    pub fn is_outer(&self, hole: Hole) -> bool {
        self.outer.has(hole)
    }

    /// The nearer and the farther hole of the other side in the same column. With two rows they are one.
    #[inline]
    pub fn opposite(&self, hole: Hole) -> (Hole, Hole) {
        let opposite = self.opposite.get(usize::from(hole));
        opposite.copied().unwrap_or((NOWHERE, NOWHERE))
    }

    /// `None` for a store.
    pub fn point(&self, hole: Hole) -> Option<Point> {
        self.points.get(usize::from(hole)).copied()
    }

    pub fn hole(&self, point: Point) -> Option<Hole> {
        let index = self.points.iter().position(|&own| own == point);
        index.map(|index| index as Hole)
    }
}

fn link(tracks: &mut [Track; 2], circuit: &[Hole]) {
    for (&hole, &next) in circuit.iter().zip(circuit.iter().cycle().skip(1)) {
        tracks[Way::Anticlockwise as usize][usize::from(hole)] = next;
        tracks[Way::Clockwise as usize][usize::from(next)] = hole;
    }
}
