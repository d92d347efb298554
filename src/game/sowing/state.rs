//! A position of a sowing game, and the actions that change it.

use std::ops::BitOr;

use super::holes::{Hole, Holes};
use super::layout::{MAX_SIDES, SLOTS, Way, store};
use super::progress::Progress;
use crate::game::{Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Sow(Hole, Way),
    /// The opening that moves a whole hole into the next.
    Shift(Hole, Way),
    /// One of the listed openings, by its place in the list.
    Listed(u8),
    /// A further hole, chosen after a capture.
    Take(Hole),
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Opening,
    /// The second player owes this listed opening.
    Copying(u8),
    Sowing,
    /// The mover may choose this many further holes.
    Taking(u8),
    Over(Outcome, Halt),
}

/// Why play stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Halt {
    Blocked(Side),
    AllBlocked,
    FewLeft,
    Idle,
    EndlessRelay,
    LastRound,
    /// By a custom rule.
    Called,
}

/// A game has at most 255 counters, so no count here can overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The holes, and then the stores and reserves.
    pub counters: [u8; SLOTS],
    /// Whose each hole is in this round. A closed hole is nobody's, and an open one may be.
    pub held: [Holes; MAX_SIDES],
    pub open: Holes,
    pub claimed: [Holes; MAX_SIDES],
    /// Holes still owed a move under `each-hole-first`.
    pub unsown: Holes,
    /// The holes that the mover may choose, before the duty to feed is considered.
    pub choices: Holes,
    pub phase: Phase,
    pub mover: Side,
    /// Who began this round.
    pub starter: Side,
    pub last_captor: Option<Side>,
    /// Turns played in this round, counted as far as the opening rules need.
    pub turns: u8,
    /// Captures by count in this round, counted as far as `first-captures` needs.
    pub early_captures: [u8; MAX_SIDES],
    /// Moves since the last capture.
    pub idle: u16,
    /// Rounds before this one, counted as far as `round-limit` needs.
    pub rounds: u8,
    /// Counters captured in all rounds.
    pub captured: u32,
    /// Laps sown in all rounds, beyond the first of each move.
    pub relay_laps: u32,
    pub progress: Progress,
}

impl State {
    #[inline]
    pub fn count(&self, hole: Hole) -> u8 {
        self.counters[usize::from(hole)]
    }

    #[inline]
    pub fn add(&mut self, hole: Hole, count: u8) -> u8 {
        let counters = &mut self.counters[usize::from(hole)];
        *counters += count;
        *counters
    }

    #[inline]
    pub fn lift(&mut self, hole: Hole) -> u8 {
        std::mem::take(&mut self.counters[usize::from(hole)])
    }

    /// Moves at most so many counters, and says how many it moved.
    #[inline]
    pub fn shift(&mut self, from: Hole, to: Hole, most: u8) -> u8 {
        let count = self.count(from).min(most);
        self.counters[usize::from(from)] -= count;
        self.add(to, count);
        count
    }

    #[inline]
    pub fn count_capture(&mut self, captor: Side, count: u8) {
        self.captured = self.captured.saturating_add(count.into());
        (self.last_captor, self.idle) = (Some(captor), 0);
    }

    pub fn lift_all(&mut self, holes: Holes) -> u8 {
        holes.iter().map(|hole| self.lift(hole)).sum()
    }

    pub fn sum(&self, holes: Holes) -> u8 {
        holes.iter().map(|hole| self.count(hole)).sum()
    }

    #[inline]
    pub fn stored(&self, side: Side) -> u8 {
        self.count(store(side))
    }

    #[inline]
    pub fn holes(&self, side: Side) -> Holes {
        self.held[usize::from(side) % MAX_SIDES]
    }

    #[inline]
    pub fn owned(&self) -> Holes {
        self.held.into_iter().fold(Holes::NONE, BitOr::bitor)
    }

    /// The holes of all other sides.
    #[inline]
    pub fn theirs(&self, side: Side) -> Holes {
        self.owned() - self.holes(side)
    }

    #[inline]
    pub fn claims(&self) -> Holes {
        self.claimed.into_iter().fold(Holes::NONE, BitOr::bitor)
    }

    pub fn holder(&self, hole: Hole) -> Option<Side> {
        (0..MAX_SIDES as Side).find(|&side| self.holes(side).has(hole))
    }

    pub fn claimant(&self, hole: Hole) -> Option<Side> {
        (0..MAX_SIDES as Side).find(|&side| self.claimed[usize::from(side)].has(hole))
    }

    /// Those of `holes` that hold exactly `count`. Every move asks this, so it tests eight holes at a time.
    #[inline]
    pub fn holding(&self, holes: Holes, count: u8) -> Holes {
        const ONES: u64 = u64::MAX / 255;
        const LOW_BITS: u64 = ONES * 0x7f;
        // Multiplying by this gathers the top bit of each byte into the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let (words, _) = self.counters.as_chunks::<8>();
        let matches = |word: &[u8; 8]| {
            let difference = u64::from_le_bytes(*word) ^ (ONES * u64::from(count));
            let equal = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
            equal.wrapping_mul(GATHER) >> 56
        };
        let gathered = |words: &[[u8; 8]]| {
            let mut bits = 0;
            for (index, word) in words.iter().enumerate() {
                bits |= matches(word) << (8 * index);
            }
            u128::from(bits)
        };
        holes
            & Holes(match holes.0 {
                ..0x1_0000 => gathered(&words[..2]),
                0x1_0000..0x1_0000_0000 => gathered(&words[..4]),
                0x1_0000_0000..0x1_0000_0000_0000 => gathered(&words[..6]),
                _ => gathered(&words[..8]) | gathered(&words[8..]) << 64,
            })
    }

    #[inline]
    pub fn occupied(&self, holes: Holes) -> Holes {
        holes - self.holding(holes, 0)
    }
}
