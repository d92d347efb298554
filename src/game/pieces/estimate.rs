//! A guess at how a position stands, from the pieces' own moves and whatever wins the game.

use super::Pieces;
use super::options::{Gait, Goal, Origin, Win};
use super::squares::Squares;
use super::state::State;
use super::written::Captures;
use crate::game::{Game, Point, Side};

/// The lead at which the guess is one half.
const CLEAR_LEAD: f32 = 12.0;

/// About the number of squares that it commands on a board that is in play.
pub fn worth(gaits: &[Gait]) -> f32 {
    let of_gait = |gait: &Gait| {
        let written = &gait.written;
        let courses = gait.courses.len() + if written.ways.follows_lines() { 4 } else { 0 };
        let steps = i32::from(written.most - written.least) + 1;
        let range = (1.0 - 0.7f32.powi(steps)) / 0.3;
        let keeps_colour = gait.courses.iter().flatten().all(|(x, y)| (x + y) % 2 == 0);
        let halved =
            [keeps_colour, written.captures != Captures::Also].map(|is| if is { 0.6 } else { 1.0 });
        courses as f32 * range * halved[0] * halved[1]
    };
    let ordinary = gaits.iter().filter(|gait| gait.origin == Origin::Ordinary);
    ordinary.map(of_gait).sum::<f32>().max(1.0)
}

impl Pieces {
    pub(super) fn estimate(&self, state: &State, side: Side) -> f32 {
        let (mut ours, mut theirs, mut rivals) = (0.0, 0.0, 0.0f32);
        for other in (0..self.sides()).filter(|&other| !state.is_out(other)) {
            if self.team(other) == self.team(side) {
                ours += self.standing(state, other);
                rivals -= 1.0;
            } else {
                theirs += self.standing(state, other);
                rivals += 1.0;
            }
        }
        if ours == 0.0 && state.is_out(side) {
            return -1.0;
        }
        // Several rivals are also against each other.
        let lead = ours - theirs / (1.0 + rivals.max(0.0));
        lead / (lead.abs() + CLEAR_LEAD)
    }

    fn standing(&self, state: &State, side: Side) -> f32 {
        let (own, foes) = (
            state.of(side),
            state.of_sides(self.foes(state, side) & !state.out),
        );
        let hands = state.hands[usize::from(side)].iter().zip(&self.kinds);
        let mut total: f32 = hands
            .map(|(&held, kind)| f32::from(held) * kind.worth)
            .sum();
        // The fewer the enemies, the more it matters to close in on their king, or on any of them.
        let quarry = { foes & state.kings }
            .next()
            .or({ foes }.next().filter(|_| self.options.encloses));
        let urge = 0.3 / foes.size().max(1) as f32;
        for point in own {
            let piece = state.piece(point);
            let kind = self.kind(piece);
            total += kind.worth;
            if !kind.promotions.is_empty() {
                total += 0.1 * f32::from(self.grid.seen(point, piece.facing()).1);
            }
            if let Some(quarry) = quarry.filter(|_| own.size() > foes.size()) {
                total -= urge * self.distance(point, quarry);
            }
        }
        if let Some(king) = state.king(side).filter(|_| foes.size() > own.size()) {
            total += 0.3 * self.reach(state.piece(king), king).targets.len().min(8) as f32;
        }
        if self.options.win == Win::MostCaptured {
            total += 4.0 * f32::from(state.score[usize::from(side)]);
        }
        if side != state.mover && own.contains(state.last) && self.options.lands {
            total -= self.exposure(state, state.last);
        }
        let ways = self
            .options
            .goals
            .iter()
            .map(|goal| self.way_to_go(state, side, goal));
        total - ways.reduce(f32::min).unwrap_or(0.0)
    }

    /// The search does not follow up exchanges, so the piece that has just moved is counted as nearly lost if it is attacked.
    fn exposure(&self, state: &State, point: Point) -> f32 {
        let attacker = self.attacker_among(state, point, state.of(state.mover));
        attacker.map_or(0.0, |_| 0.7 * self.kind(state.piece(point)).worth)
    }

    fn way_to_go(&self, state: &State, side: Side, goal: &Goal) -> f32 {
        let runners: Squares = state
            .of(side)
            .filter(|&point| state.piece(point).is_among(goal.kinds))
            .collect();
        let way = |point: Point| {
            let squares = *goal.reach.of(state.piece(point));
            let free = if squares.contains(point) {
                Squares::only(point)
            } else {
                squares - runners
            };
            let ways = free.map(|to| self.distance(point, to));
            ways.reduce(f32::min).unwrap_or(0.0)
        };
        match goal.count {
            Some(1) => runners.map(way).reduce(f32::min).unwrap_or(20.0),
            _ => runners.map(way).map(|way| way + way.min(1.0)).sum(),
        }
    }

    fn distance(&self, one: Point, other: Point) -> f32 {
        let ((x, y), (other_x, other_y)) = (self.board.position(one), self.board.position(other));
        (x - other_x).abs().max((y - other_y).abs())
    }
}
