//! Finds all the pieces that can hop at once, by shifting sets of points.

use crate::game::Point;
use crate::game::board::PointSet;

/// Hops that change a point's index by the same amounts.
#[derive(Clone, Copy, Debug)]
pub struct Parallel {
    from: PointSet,
    over: u8,
    landing: u8,
}

/// Every hop of a board, kept for the quickest kind of shift that serves.
pub enum Leaps {
    /// The board has at most 64 points.
    Small(Vec<Parallel>),
    /// Each hop goes one way through the indices, by less than 64.
    Short {
        up: Vec<Parallel>,
        down: Vec<Parallel>,
    },
    Any(Vec<Parallel>),
}

impl Leaps {
    /// Each hop is given as from, over and landing.
    pub fn new(hops: Vec<[Point; 3]>, points: usize) -> Leaps {
        let mut all = Vec::<Parallel>::new();
        for [from, over, landing] in hops {
            let (over, landing) = (over.wrapping_sub(from), landing.wrapping_sub(from));
            match all
                .iter_mut()
                .find(|own| (own.over, own.landing) == (over, landing))
            {
                Some(parallel) => parallel.from.insert(from),
                None => all.push(Parallel {
                    from: PointSet::only(from),
                    over,
                    landing,
                }),
            }
        }
        let is_short = |parallel: &Parallel| parallel.over < 64 && parallel.landing < 64;
        let reversed = |parallel: &Parallel| Parallel {
            from: parallel.from,
            over: parallel.over.wrapping_neg(),
            landing: parallel.landing.wrapping_neg(),
        };
        let up: Vec<Parallel> = all.iter().copied().filter(is_short).collect();
        let down: Vec<Parallel> = all.iter().map(reversed).filter(is_short).collect();
        if points <= 64 {
            Leaps::Small(all)
        } else if up.len() + down.len() == all.len() {
            Leaps::Short { up, down }
        } else {
            Leaps::Any(all)
        }
    }

    /// Those of the pieces that can hop.
    #[inline(always)]
    pub fn hoppers(&self, pieces: PointSet, over: PointSet, onto: PointSet) -> PointSet {
        pieces
            & match self {
                Leaps::Small(all) => starts(all, over, onto, PointSet::shifted_within_64),
                Leaps::Short { up, down } => {
                    starts(up, over, onto, PointSet::lowered)
                        | starts(down, over, onto, PointSet::raised)
                }
                Leaps::Any(all) => starts(all, over, onto, PointSet::shifted),
            }
    }
}

#[inline]
fn starts(
    parallels: &[Parallel],
    over: PointSet,
    onto: PointSet,
    shifted: impl Fn(PointSet, u8) -> PointSet,
) -> PointSet {
    parallels.iter().fold(PointSet::EMPTY, |starts, parallel| {
        starts | (parallel.from & shifted(over, parallel.over) & shifted(onto, parallel.landing))
    })
}
