//! Where one kind of piece may step and hop, worked out once for every point.

use std::collections::BTreeMap;

use super::guess::guess;
use super::{Action, Roll, index};
use crate::game::board::PointSet;
use crate::game::{Board, Point, Random};

/// A point of no board. It is in no set of pieces or of vacant points, so ways that lead there need no test.
pub const NOWHERE: Point = 127;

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
    /// The board has at most 64 points.
    small: bool,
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
            small: rays.len() <= 64,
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
        if self.small {
            pieces & self.hop_starts(over, onto, PointSet::shifted_within_64)
        } else {
            pieces & self.hop_starts(over, onto, PointSet::shifted)
        }
    }

    #[inline]
    fn hop_starts(
        &self,
        over: PointSet,
        onto: PointSet,
        shifted: impl Fn(PointSet, u8) -> PointSet,
    ) -> PointSet {
        self.parallels
            .iter()
            .fold(PointSet::EMPTY, |starts, parallel| {
                starts
                    | (parallel.from
                        & shifted(over, parallel.over)
                        & shifted(onto, parallel.landing))
            })
    }

    #[inline]
    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub fn way(&self, from: Point, direction: usize) -> Way {
        self.ways[index(from) * self.stride + direction]
    }

    /// One of the pieces and a way from it that is `open`, all such pairs being equally likely.
    #[inline(always)]
    pub fn guess(
        &self,
        pieces: PointSet,
        random: &mut Random,
        open: impl Fn(Way) -> bool,
    ) -> Option<(Point, Way)> {
        let mut roll = Roll::EMPTY;
        roll.enrol(pieces);
        let drawn = |bits| {
            let (from, direction) = roll.draw(bits, self.stride);
            (from, self.way(from, direction))
        };
        guess(random, |bits| open(drawn(bits).1)).map(drawn)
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

    /// The step in this direction if it ends on an `open` point, or else the hop.
    #[inline]
    pub fn action(self, from: Point, open: PointSet) -> Action {
        if open.contains(self.step) {
            Action::Step {
                from,
                to: self.step,
            }
        } else {
            self.hop(from)
        }
    }
}
