//! A position at tables, and the actions that change it.

use crate::game::dice::MAX_DICE;
use crate::game::purse::Purse;
use crate::game::{Side, seat};

/// How far along its side's route a piece stands: [`HAND`], then 1 for the first point, and at last [`OFF`].
pub type Place = u8;
pub const HAND: Place = 0;
pub const OFF: Place = 255;
/// The most points on a route.
pub const MAX_LENGTH: usize = 47;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Each side throws one die, to see who begins.
    Contest([u8; 2]),
    /// The dice fall in the way that has this index.
    Throw(u8),
    Move(Move),
    /// Gives up the numbers in hand.
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Place,
    pub to: Place,
    pub numbers: Numbers,
}

/// The numbers that one move spends: one, or up to three that are added together. The rest are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers(pub [u8; 3]);

impl Numbers {
    #[inline]
    pub fn one(number: u8) -> Numbers {
        Numbers([number, 0, 0])
    }

    #[inline]
    pub fn each(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().filter(|&number| number > 0)
    }

    #[inline]
    pub fn sum(self) -> u8 {
        self.0.into_iter().fold(0, u8::saturating_add)
    }

    #[inline]
    pub fn count(self) -> u8 {
        self.each().count() as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Contest,
    Throw,
    Play,
    Won(Side),
    /// Neither side can ever move again.
    Locked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) forces: [Force; 2],
    pub(super) purse: Purse,
    pub(super) phase: Phase,
    /// Whose throw it is.
    pub(super) seat: Side,
    /// Who plays it: the seat, or the opponent who has taken over what was left.
    pub(super) mover: Side,
    /// The faces of the last throw, and how many of them there are.
    pub(super) faces: ([u8; MAX_DICE as usize], u8),
    /// The doublet that follows when the numbers in hand have all been played, or 0.
    pub(super) sequel: u8,
    /// The seat throws again after this throw.
    pub(super) again: bool,
    /// Points won in the games of a match.
    pub(super) scores: [u8; 2],
    pub(super) captures: u32,
}

impl State {
    #[inline]
    pub(super) fn force(&self, side: Side) -> &Force {
        &self.forces[seat(side)]
    }

    #[inline]
    pub(super) fn force_mut(&mut self, side: Side) -> &mut Force {
        &mut self.forces[seat(side)]
    }

    pub(super) fn shown(&self) -> &[u8] {
        &self.faces.0[..usize::from(self.faces.1)]
    }

    pub(super) fn show(&mut self, faces: &[u8]) {
        self.faces = (Default::default(), faces.len() as u8);
        self.faces.0[..faces.len()].copy_from_slice(faces);
    }
}

/// One side's pieces. Sets of places are bits, of which the lowest is the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Force {
    counts: [u8; MAX_LENGTH + 1],
    held: u64,
    pub pinned: u64,
    /// How many of those in hand were hit, and did not start there.
    pub hit: u8,
    pub off: u8,
    /// A piece has come as far as `lead-piece` asks.
    pub led: bool,
}

impl Force {
    pub const EMPTY: Force = Force {
        counts: [0; MAX_LENGTH + 1],
        held: 0,
        pinned: 0,
        hit: 0,
        off: 0,
        led: false,
    };

    #[inline]
    pub fn on(&self, place: Place) -> u8 {
        self.counts.get(usize::from(place)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_pinned(&self, place: Place) -> bool {
        self.pinned & bit(place) != 0
    }

    /// The places that hold pieces, the rearmost first.
    #[inline]
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let mut left = self.held;
        std::iter::from_fn(move || {
            let place = (left != 0).then(|| left.trailing_zeros() as Place)?;
            left &= left - 1;
            Some(place)
        })
    }

    /// The place of the rearmost piece, or one beyond any route if all are off.
    #[inline]
    pub fn rear(&self) -> Place {
        self.held.trailing_zeros() as Place
    }

    /// The place of the foremost piece.
    #[inline]
    pub fn front(&self) -> Place {
        self.held.checked_ilog2().unwrap_or(0) as Place
    }

    /// In hand and on the board.
    pub fn in_play(&self) -> u8 {
        self.counts.iter().sum()
    }

    #[inline]
    pub fn add(&mut self, place: Place, count: u8) {
        match self.counts.get_mut(usize::from(place)) {
            Some(there) if count > 0 => {
                *there += count;
                self.held |= bit(place);
            }
            _ => self.off += count,
        }
    }

    #[inline]
    pub fn remove(&mut self, place: Place, count: u8) {
        if let Some(there) = self.counts.get_mut(usize::from(place)) {
            *there = there.saturating_sub(count);
            if *there == 0 {
                self.held &= !bit(place);
                self.pinned &= !bit(place);
            }
        }
        if place == HAND {
            self.hit = self.hit.saturating_sub(count);
        }
    }
}

/// Nothing, for a place that is off the board.
#[inline]
pub fn bit(place: Place) -> u64 {
    1u64.checked_shl(place.into()).unwrap_or(0)
}
