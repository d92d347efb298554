//! Sets of holes and sets of counts, as bits.

use std::ops::{BitAnd, BitOr, Sub};

/// Each side's holes in turn, anticlockwise from the left of its nearest row, and then those of nobody.
pub type Hole = u8;

pub const MAX_HOLES: usize = 96;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Holes(pub u128);

impl Holes {
    pub const NONE: Holes = Holes(0);

    #[inline]
    pub fn only(hole: Hole) -> Holes {
        Holes(1 << hole)
    }

    #[inline]
    pub fn has(self, hole: Hole) -> bool {
        self.0 >> hole & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// These holes, or `others` if there are none.
    #[inline]
    pub fn or(self, others: Holes) -> Holes {
        if self.is_empty() { others } else { self }
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Hole> {
        std::iter::from_fn(move || {
            let hole = (!self.is_empty()).then(|| self.0.trailing_zeros() as Hole)?;
            self.0 &= self.0 - 1;
            Some(hole)
        })
    }
}

impl FromIterator<Hole> for Holes {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Holes {
        holes
            .into_iter()
            .map(Holes::only)
            .fold(Holes::NONE, BitOr::bitor)
    }
}

impl BitAnd for Holes {
    type Output = Holes;

    #[inline]
    fn bitand(self, other: Holes) -> Holes {
        Holes(self.0 & other.0)
    }
}

impl BitOr for Holes {
    type Output = Holes;

    #[inline]
    fn bitor(self, other: Holes) -> Holes {
        Holes(self.0 | other.0)
    }
}

impl Sub for Holes {
    type Output = Holes;

    #[inline]
    fn sub(self, other: Holes) -> Holes {
        Holes(self.0 & !other.0)
    }
}

/// Numbers of counters below 63.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(u64);

impl Counts {
    #[inline]
    pub fn has(self, count: u8) -> bool {
        self.0 >> count.min(63) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let count = (!self.is_empty()).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(count)
        })
    }
}

impl FromIterator<u8> for Counts {
    fn from_iter<I: IntoIterator<Item = u8>>(counts: I) -> Counts {
        Counts(counts.into_iter().fold(0, |bits, count| bits | 1 << count))
    }
}
