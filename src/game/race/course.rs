//! A route as the engine runs it. A piece is known by its place on the route, which may pass a square twice.

use super::options::{Finish, Options};
use crate::game::Point;

/// How far a piece has come: [`HAND`], then 1 for the first square of its route, and at last [`HOME`].
pub type Progress = u8;
pub const HAND: Progress = 0;
/// The most squares on a route. The values above it are kept for those below.
pub const MAX_LENGTH: usize = 220;
/// From here up, pieces that still wait for the throw that frees them from their starting squares.
pub const RESTING: Progress = 224;
pub const OUT: Progress = 254;
pub const HOME: Progress = 255;

/// The point of a piece that is not on the board.
pub const NOWHERE: Point = Point::MAX;

/// Why a piece cannot use a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NotBegun,
    Resting,
    NoEntry,
    NotClear,
    MustEnter,
    Overshoot,
    LastStep,
    Gate,
    Barred(Point),
    Blockade(Point),
    OwnPiece(Point),
    SafeSquare(Point),
    Pair(Point),
}

#[derive(Clone, Debug)]
pub struct Course {
    pub route: Vec<Point>,
    /// The place at which a piece is home.
    pub goal: u8,
    /// The place of the square where the route's loop begins, if it has one.
    pub fork: u8,
    points: [Point; 256],
    places: [u8; 256],
}

impl Course {
    /// `starts` are the places of the pieces that rest, in order.
    pub fn new(route: Vec<Point>, fork: u8, starts: &[Progress], finish: Finish) -> Course {
        let mut places: [u8; 256] = std::array::from_fn(|progress| progress as u8);
        for (place, &start) in places[usize::from(RESTING)..].iter_mut().zip(starts) {
            *place = start;
        }
        Course {
            points: places.map(|place| {
                route
                    .get(usize::from(place).wrapping_sub(1))
                    .copied()
                    .unwrap_or(NOWHERE)
            }),
            goal: route.len() as u8 + u8::from(finish != Finish::LastSquare),
            route,
            fork,
            places,
        }
    }

    #[inline]
    pub fn point(&self, progress: Progress) -> Point {
        self.points[usize::from(progress)]
    }

    /// The number of a piece's square on the route, whether it rests or not.
    #[inline]
    pub fn place(&self, progress: Progress) -> u8 {
        self.places[usize::from(progress)]
    }

    /// Where a move of `distance` would take a piece on an empty board.
    #[inline]
    pub fn reach(
        &self,
        options: &Options,
        from: Progress,
        distance: u8,
    ) -> Result<Progress, Obstacle> {
        let (place, goal) = (usize::from(self.place(from)), usize::from(self.goal));
        let to = match from {
            HAND if !options.entering.allows(distance) => return Err(Obstacle::NoEntry),
            HAND if !options.enter_by_throw => 1,
            RESTING.. if !options.first_move.allows(distance) => return Err(Obstacle::Resting),
            _ => place + usize::from(distance),
        };
        if to < goal {
            Ok(to as Progress)
        } else if options.finish == Finish::RoundAgain {
            Ok(((to - 1) % self.route.len() + 1) as Progress)
        } else if place + 1 == goal && !options.last_step.is_empty() {
            options
                .last_step
                .contains(distance)
                .then_some(HOME)
                .ok_or(Obstacle::LastStep)
        } else if to > goal && options.exact_finish {
            Err(Obstacle::Overshoot)
        } else {
            Ok(HOME)
        }
    }

    /// The squares between those that a move leaves and reaches.
    pub fn passed(&self, from: Progress, to: Progress) -> impl Iterator<Item = Point> + '_ {
        let (from, to) = (self.place(from), to.min(self.goal));
        let (end, lapped) = if to > from { (to, 0) } else { (self.goal, to) };
        (from + 1..end)
            .chain(1..lapped)
            .map(|place| self.point(place))
    }
}
