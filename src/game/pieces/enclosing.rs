//! Capture between two pieces, or on every side.

use super::Pieces;
use super::options::Between;
use super::squares::Squares;
use super::state::{Piece, State};
use crate::game::{Game, Point};

/// A line through a point, as its two rays from there.
pub type Axis = [Vec<Point>; 2];

/// The pieces that a move takes, by how it takes them.
#[derive(Clone, Copy, Default)]
pub struct Enclosed {
    pub flanked: Squares,
    /// Against an empty square.
    pub against: Squares,
    pub cornered: Squares,
    pub surrounded: Squares,
    /// On either side of the piece that moved.
    pub parted: Squares,
}

impl Enclosed {
    pub fn all(&self) -> Squares {
        self.flanked | self.against | self.cornered | self.surrounded | self.parted
    }
}

impl Pieces {
    pub(super) fn axes_through(&self, point: Point) -> Vec<Axis> {
        let (ways, mut axes) = (self.options.enclosing, Vec::new());
        let steps = super::written::Ways::ANY.steps().take(4);
        for (x, y) in
            steps.filter(|&(x, y)| ways.steps().any(|step| step == (x, y) || step == (-x, -y)))
        {
            let cell = self.grid.cells(point).first();
            axes.extend(
                cell.map(|&cell| {
                    [(x, y), (-x, -y)].map(|step| self.ray(cell, 0, &[step], u8::MAX))
                }),
            );
        }
        if ways.follows_lines() {
            axes.extend(self.lines_through(point));
        }
        axes
    }

    /// Whether what is on `point` helps to enclose the piece on `victim`.
    fn closes(&self, state: &State, point: Point, victim: Point) -> bool {
        match state.at(point) {
            Some(other) => {
                !state.is_out(other.side()) && self.may_take(state, other, victim).is_ok()
            }
            None => self.options.hostile.holds(state.piece(victim), point),
        }
    }

    /// For a piece that two enemies do not take: whether it has enough.
    fn is_surrounded(&self, state: &State, point: Point) -> Option<bool> {
        let piece = state.piece(point);
        let (needs, _) = self
            .kind(piece)
            .surrounded
            .iter()
            .find(|(_, on)| on.holds(piece, point))?;
        let (open, closed) = self.sides_of(state, point);
        Some(closed >= u32::from(needs.sides) || (needs.edge && open == 0))
    }

    /// How many of a piece's neighbours are open, and how many closed.
    fn sides_of(&self, state: &State, point: Point) -> (u32, u32) {
        let rays = self.axes[usize::from(point)].iter().flatten();
        let beside: Squares = rays.filter_map(|ray| ray.first().copied()).collect();
        let closed = beside
            .filter(|&next| self.closes(state, next, point))
            .count() as u32;
        (beside.size() - closed, closed)
    }

    /// What the piece that has just come to a point encloses.
    pub(super) fn enclosed(&self, state: &State, at: Point) -> Enclosed {
        let (piece, mut found) = (state.piece(at), Enclosed::default());
        let is_prey = |point: Point| {
            state.occupied.contains(point) && self.may_take(state, piece, point).is_ok()
        };
        let is_plain_prey =
            |point: Point| is_prey(point) && self.is_surrounded(state, point).is_none();
        for axis in &self.axes[usize::from(at)] {
            for ray in axis {
                let Some(&next) = ray.first().filter(|&&next| is_prey(next)) else {
                    continue;
                };
                if let Some(enough) = self.is_surrounded(state, next) {
                    found.surrounded = found.surrounded
                        | if enough {
                            Squares::only(next)
                        } else {
                            Squares::NONE
                        };
                    continue;
                }
                let most = if self.options.enclosed_rows {
                    ray.len()
                } else {
                    1
                };
                let row = ray
                    .iter()
                    .take(most)
                    .take_while(|&&point| is_plain_prey(point))
                    .count();
                match ray.get(row) {
                    Some(&beyond) if self.backs(state, piece, beyond, next) => {
                        let taken = if state.occupied.contains(beyond) {
                            &mut found.flanked
                        } else {
                            &mut found.against
                        };
                        *taken = *taken | ray[..row].iter().copied().collect();
                    }
                    _ if self.options.corner_capture && self.is_cornered(state, next) => {
                        found.cornered.insert(next);
                    }
                    _ => {}
                }
            }
            if let [Some(&one), Some(&other)] = [axis[0].first(), axis[1].first()]
                && self.options.moving_between == Between::Captures
                && is_plain_prey(one)
                && is_plain_prey(other)
            {
                found.parted = found.parted | Squares::only(one) | Squares::only(other);
            }
        }
        found
    }

    /// The second piece of a pair must be of the mover's own team.
    fn backs(&self, state: &State, piece: Piece, point: Point, victim: Point) -> bool {
        let is_ally = |other: Piece| self.team(other.side()) == self.team(piece.side());
        state.at(point).is_none_or(is_ally) && self.closes(state, point, victim)
    }

    fn is_cornered(&self, state: &State, point: Point) -> bool {
        let mut axes = self.axes[usize::from(point)].iter();
        axes.all(|[one, other]| one.is_empty() || other.is_empty())
            && self.sides_of(state, point).0 == 0
    }

    /// A neighbour that, with another, encloses the piece on a point as it stands.
    pub(super) fn flanker(&self, state: &State, point: Point) -> Option<Point> {
        if self.is_surrounded(state, point) == Some(false) {
            return None;
        }
        self.axes[usize::from(point)]
            .iter()
            .find_map(|[one, other]| {
                let pair = [*one.first()?, *other.first()?];
                let is_closed = pair.iter().all(|&next| self.closes(state, next, point));
                pair.into_iter()
                    .find(|&next| is_closed && state.occupied.contains(next))
            })
    }
}
