//! Which pieces attack a piece, a king or the squares that one crosses.

use super::Pieces;
use super::legality::Obstacle;
use super::squares::Squares;
use super::state::{Kinds, Phase, State};
use crate::game::{Point, Side};

impl Pieces {
    /// A piece among `among` that could take the one on this point by landing on it.
    #[inline]
    pub(super) fn attacker_among(
        &self,
        state: &State,
        point: Point,
        among: Squares,
    ) -> Option<Point> {
        for from in among {
            for target in self.reach(state.piece(from), from).to(point) {
                if self.landing(state, from, target) == Ok(point) {
                    return Some(from);
                }
            }
        }
        None
    }

    #[inline]
    pub(super) fn attacker(&self, state: &State, point: Point) -> Option<Point> {
        let others = !(1 << state.piece(point).side() | state.out) & 15;
        self.attacker_among(state, point, state.of_sides(others))
    }

    #[inline]
    pub(super) fn checker(&self, state: &State, side: Side) -> Option<Point> {
        self.attacker(state, state.king(side)?)
    }

    pub(super) fn is_new_check(&self, before: &State, after: &State, side: Side) -> bool {
        before.phase != Phase::Placing
            && self.checker(after, side).is_some()
            && self.checker(before, side).is_none()
    }

    /// The first attacker, among these kinds, of any of the empty points that a piece passes.
    pub(super) fn attacker_on_way(
        &self,
        state: &State,
        from: Point,
        passed: Squares,
        kinds: Kinds,
    ) -> Option<Point> {
        let mut trial = *state;
        let piece = trial.lift(from);
        let others = trial.of_sides(!(1 << piece.side() | state.out) & 15);
        let among: Squares = others
            .filter(|&point| state.piece(point).is_among(kinds))
            .collect();
        (passed - state.occupied).find_map(|point| {
            trial.put(point, piece, self.royal);
            let attacker = self.attacker_among(&trial, point, among);
            trial.lift(point);
            attacker
        })
    }

    /// The points that a move passes over in a straight line.
    pub(super) fn passed(&self, state: &State, from: Point, to: Point) -> Squares {
        let piece = state.piece(from);
        let rays = super::written::Ways::ANY.steps().filter_map(|step| {
            let ahead = |&point: &Point| self.grid.neighbour(point, piece.facing(), step);
            let mut passed = Squares::NONE;
            for point in std::iter::successors(ahead(&from), ahead).take(usize::from(u8::MAX)) {
                if point == to {
                    return Some(passed);
                }
                passed.insert(point);
            }
            None
        });
        rays.min_by_key(Squares::size).unwrap_or_default()
    }

    /// The points to or from which a move might expose the mover's king. Most moves touch none, and need no trial.
    pub(super) fn exposing(&self, state: &State) -> Squares {
        let side = state.mover;
        let Some(king) = state.king(side) else {
            return state.kings;
        };
        let mut exposing = Squares::only(king);
        for from in state.of_sides(!(1 << side | state.out) & 15) {
            for target in self.reach(state.piece(from), from).to(king) {
                match self.landing(state, from, target) {
                    Err(Obstacle::Blocked(_) | Obstacle::NoScreen) => {
                        exposing = exposing | target.between;
                    }
                    _ => return self.all,
                }
            }
        }
        exposing
    }
}
