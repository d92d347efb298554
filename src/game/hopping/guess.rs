//! Choosing a random move without listing the moves: guess until a guess is legal.

use std::hint::select_unpredictable;

use super::NOWHERE;
use crate::game::board::PointSet;
use crate::game::{Point, Random};

/// Rounds of guesses, before the caller lists the moves instead.
const ROUNDS: usize = 12;

/// Pieces, lined up to be drawn from. It is filled in place, since copying it would cost more than a move.
pub struct Roll {
    points: [Point; PointSet::CAPACITY],
    pub count: usize,
}

impl Roll {
    pub const EMPTY: Roll = Roll {
        points: [NOWHERE; PointSet::CAPACITY],
        count: 0,
    };

    #[inline(always)]
    pub fn enrol(&mut self, pieces: PointSet) {
        self.count = pieces.fold(self.count, |count, point| {
            self.points[count % PointSet::CAPACITY] = point;
            count + 1
        });
    }

    /// A piece, and a number below `bound`, from random bits.
    #[inline(always)]
    pub fn draw(&self, bits: u32, bound: usize) -> (Point, usize) {
        let scaled = u64::from(bits) * self.count as u64;
        let number = (u64::from(scaled as u32) * bound as u64) >> 32;
        (
            self.points[(scaled >> 32) as usize % PointSet::CAPACITY],
            number as usize,
        )
    }
}

/// Random bits that `is_legal` accepts. They are tried two at a time, since a mispredicted branch
/// costs more than a spare guess.
#[inline(always)]
pub fn guess(random: &mut Random, is_legal: impl Fn(u32) -> bool) -> Option<u32> {
    for _ in 0..ROUNDS {
        let (bits, mut found, mut chosen) = (random.bits(), false, 0);
        for half in [bits as u32, (bits >> 32) as u32] {
            let legal = is_legal(half);
            (found, chosen) = (found | legal, select_unpredictable(legal, half, chosen));
        }
        if found {
            return Some(chosen);
        }
    }
    None
}
