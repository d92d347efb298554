//! Where one kind of piece may step and hop, worked out once for every point.

use super::guess::{Roll, guess};
use super::leaps::Leaps;
use super::slides::Slides;
use super::{Action, index};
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

pub struct Ways {
    /// `stride` for each point.
    ways: Vec<Way>,
    stride: usize,
    steps: [PointSet; PointSet::CAPACITY],
    pub slides: Slides,
    pub leaps: Leaps,
}

impl Ways {
    /// `may_step` is asked of (from, to), and `may_hop` of (from, over, landing).
    pub fn new(
        board: &Board,
        may_step: &dyn Fn(Point, Point) -> bool,
        may_hop: &dyn Fn(Point, Point, Point) -> bool,
    ) -> Ways {
        let rays = board.rays();
        let stride = rays.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let mut ways = vec![NO_WAY; PointSet::CAPACITY * stride];
        let mut steps = [PointSet::EMPTY; PointSet::CAPACITY];
        let mut hops = Vec::new();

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
                    hops.push([from, ray.next, landing]);
                }
            }
        }
        Ways {
            slides: Slides::new(&steps),
            leaps: Leaps::new(hops, rays.len()),
            ways,
            stride,
            steps,
        }
    }

    #[inline]
    fn out_of(&self, from: Point) -> &[Way] {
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
    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub fn can_hop(&self, from: Point, over: PointSet, onto: PointSet) -> bool {
        self.out_of(from)
            .iter()
            .fold(false, |any, way| any | way.is_open(over, onto))
    }

    #[inline]
    pub fn each_hop(
        &self,
        from: Point,
        over: PointSet,
        onto: PointSet,
        mut visit: impl FnMut(Action),
    ) {
        for way in self.out_of(from) {
            if way.is_open(over, onto) {
                visit(way.hop(from));
            }
        }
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
