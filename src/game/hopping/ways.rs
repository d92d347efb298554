//! Where one kind of piece may step and hop, worked out once for every point.

use std::collections::BTreeMap;

use super::{Action, index};
use crate::game::board::PointSet;
use crate::game::{Board, Point, Random};

/// A point of no board. It is in no set of pieces or of vacant points, so ways that lead there need no test.
pub const NOWHERE: Point = 127;

/// Guesses at a random move before all the moves are listed instead.
const GUESSES: usize = 24;

/// One direction from a point. What is not allowed that way is [`NOWHERE`].
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct Way {
    pub step: Point,
    pub over: Point,
    pub landing: Point,
}

const NO_WAY: Way = Way {
    step: NOWHERE,
    over: NOWHERE,
    landing: NOWHERE,
};

/// Hops that change a point's index by the same amounts, so that they can all be tested at once.
#[derive(Clone, Copy, Debug)]
struct Parallel {
    from: PointSet,
    over: u8,
    landing: u8,
}

#[derive(Debug)]
pub struct Ways {
    /// `stride` for each point.
    ways: Vec<Way>,
    stride: usize,
    steps: [PointSet; PointSet::CAPACITY],
    parallels: Vec<Parallel>,
}

impl Ways {
    /// `may_step` is asked of (from, to), and `may_hop` of (from, over, landing).
    pub fn new(
        board: &Board,
        may_step: impl Fn(Point, Point) -> bool,
        may_hop: impl Fn(Point, Point, Point) -> bool,
    ) -> Ways {
        let rays = board.rays();
        let stride = rays.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let mut ways = vec![NO_WAY; PointSet::CAPACITY * stride];
        let mut steps = [PointSet::EMPTY; PointSet::CAPACITY];
        let mut parallels = BTreeMap::<_, PointSet>::new();
        for ((from, rays), ways) in board.points().zip(&rays).zip(ways.chunks_mut(stride)) {
            for (ray, way) in rays.iter().zip(ways) {
                if may_step(from, ray.next) {
                    way.step = ray.next;
                    steps[index(from)].insert(ray.next);
                }
                if let Some(landing) = ray
                    .beyond
                    .filter(|&landing| may_hop(from, ray.next, landing))
                {
                    (way.over, way.landing) = (ray.next, landing);
                    let offsets = (ray.next.wrapping_sub(from), landing.wrapping_sub(from));
                    parallels.entry(offsets).or_default().insert(from);
                }
            }
        }
        let parallels = parallels
            .into_iter()
            .map(|((over, landing), from)| Parallel {
                from,
                over,
                landing,
            });
        Ways {
            ways,
            stride,
            steps,
            parallels: parallels.collect(),
        }
    }

    #[inline]
    pub fn out_of(&self, from: Point) -> &[Way] {
        &self.ways[index(from) * self.stride..][..self.stride]
    }

    /// Where a step may end, if the point is open.
    #[inline]
    pub fn steps(&self, from: Point) -> PointSet {
        self.steps[index(from)]
    }

    #[inline]
    pub fn list_steps(&self, pieces: PointSet, open: PointSet, actions: &mut Vec<Action>) {
        for from in pieces {
            for to in self.steps(from) & open {
                actions.push(Action::Step { from, to });
            }
        }
    }

    #[inline]
    pub fn can_hop(&self, from: Point, over: PointSet, onto: PointSet) -> bool {
        self.out_of(from)
            .iter()
            .fold(false, |any, way| any | way.is_open(over, onto))
    }

    #[inline]
    pub fn hops(
        &self,
        from: Point,
        over: PointSet,
        onto: PointSet,
    ) -> impl Iterator<Item = Action> {
        let open = self
            .out_of(from)
            .iter()
            .filter(move |way| way.is_open(over, onto));
        open.map(move |way| way.hop(from))
    }

    /// Those of the pieces that can hop.
    #[inline]
    pub fn hoppers(&self, pieces: PointSet, over: PointSet, onto: PointSet) -> PointSet {
        let able = self
            .parallels
            .iter()
            .fold(PointSet::EMPTY, |able, parallel| {
                able | (parallel.from
                    & over.shifted(parallel.over)
                    & onto.shifted(parallel.landing))
            });
        able & pieces
    }

    /// Guesses a piece and a direction until `legal` makes a move of them. As long as each move
    /// comes from just one direction, all moves are equally likely.
    #[inline]
    pub fn guess(
        &self,
        pieces: PointSet,
        random: &mut Random,
        legal: impl Fn(Point, Way) -> Option<Action>,
    ) -> Option<Action> {
        let mut points = [NOWHERE; PointSet::CAPACITY];
        let mut count = 0;
        for point in pieces {
            points[count % PointSet::CAPACITY] = point;
            count += 1;
        }
        let below = |bits: u64, bound: usize| ((bits * bound as u64) >> 32) as usize;
        (0..GUESSES).find_map(|_| {
            let bits = random.bits();
            let from = points[below(bits >> 32, count) % PointSet::CAPACITY];
            legal(
                from,
                self.out_of(from)[below(bits & 0xffff_ffff, self.stride)],
            )
        })
    }
}

impl Way {
    #[inline]
    pub fn is_open(self, over: PointSet, onto: PointSet) -> bool {
        over.contains(self.over) & onto.contains(self.landing)
    }

    #[inline]
    pub fn hop(self, from: Point) -> Action {
        Action::Hop {
            from,
            over: self.over,
            to: self.landing,
        }
    }

    /// The step to an `open` point in this direction, or else the hop.
    #[inline]
    pub fn action(
        self,
        from: Point,
        open: PointSet,
        over: PointSet,
        onto: PointSet,
    ) -> Option<Action> {
        if open.contains(self.step) {
            Some(Action::Step {
                from,
                to: self.step,
            })
        } else {
            self.is_open(over, onto).then(|| self.hop(from))
        }
    }
}
