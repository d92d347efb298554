//! A route as the engine runs it. A piece is known by its place on the route, which may pass a square twice.

use super::options::{Finish, Options};
use crate::game::Point;
use crate::game::track::Span;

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

pub struct Course {
    pub route: Vec<Point>,
    /// The place at which a piece is home.
    pub goal: u8,
    /// The place of the square where the route's loop begins, if it has one.
    pub fork: u8,
    /// This route, and then the others onto which a custom rule can put a piece.
    pub spans: Vec<Span>,
    // The rest are by progress.
    span_of: [Span; 256],
    points: [Point; 256],
    places: [u8; 256],
}

impl Course {
    /// `starts` are the places of the pieces that rest, in order.
    pub fn new(
        route: Vec<Point>,
        others: &[Vec<Point>],
        fork: u8,
        starts: &[Progress],
        finish: Finish,
    ) -> Course {
        let mut places: [u8; 256] = std::array::from_fn(|progress| progress as u8);
        let (mut points, mut spans, mut base) = ([NOWHERE; 256], Vec::new(), 0);
        for squares in [&route].into_iter().chain(others) {
            let length = squares.len() as u8;
            let goal = length + u8::from(finish != Finish::LastSquare);
            for (place, &point) in (1..).zip(squares) {
                let index = usize::from(base + place);
                (places[index], points[index]) = (place, point);
            }
            spans.push(Span { base, length, goal });
            base += length;
        }
        for (index, &start) in (usize::from(RESTING)..).zip(starts) {
            (places[index], points[index]) = (start, points[usize::from(start)]);
        }
        let span_of = std::array::from_fn(|progress| {
            let found = spans
                .iter()
                .find(|span| span.all().contains(&(progress as u8)));
            *found.unwrap_or(&spans[0])
        });
        Course {
            goal: spans[0].goal,
            route,
            fork,
            spans,
            span_of,
            points,
            places,
        }
    }

    /// The route that a piece is on.
    #[inline]
    pub fn span(&self, progress: Progress) -> Span {
        self.span_of[usize::from(progress)]
    }

    /// The steps that a piece still has to go.
    pub fn left(&self, progress: Progress) -> u8 {
        self.span(progress)
            .goal
            .saturating_sub(self.place(progress))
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
        let span = self.span(from);
        let (place, goal) = (usize::from(self.place(from)), usize::from(span.goal));
        let to = match from {
            HAND if !options.entering.allows(distance) => return Err(Obstacle::NoEntry),
            HAND if !options.enter_by_throw => 1,
            RESTING.. if !options.first_move.allows(distance) => return Err(Obstacle::Resting),
            _ => place + usize::from(distance),
        };
        if to < goal {
            Ok(span.base + to as Progress)
        } else if options.finish == Finish::RoundAgain {
            Ok(span.base + ((to - 1) % usize::from(span.length) + 1) as Progress)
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
        let Span { base, goal, .. } = self.span(from);
        let (from, to) = (self.place(from), self.place(to).min(goal));
        let (end, lapped) = if to > from { (to, 0) } else { (goal, to) };
        (from + 1..end)
            .chain(1..lapped)
            .map(move |place| self.point(base + place))
    }
}
