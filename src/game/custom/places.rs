//! Sets of places: points, hands and stores.

use std::ops::{BitAnd, BitOr, Sub};

/// Numbered as the family likes: see [`Offers::place`](super::Offers::place).
pub type Place = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Places([u64; 4]);

impl Places {
    pub const NONE: Places = Places([0; 4]);

    #[inline]
    pub fn only(place: Place) -> Places {
        let (word, bit) = (usize::from(place / 64), 1 << (place % 64));
        Places(std::array::from_fn(|at| if at == word { bit } else { 0 }))
    }

    #[inline]
    pub fn has(self, place: Place) -> bool {
        self.0[usize::from(place / 64)] >> (place % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Place> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            Some(word as Place * 64 + bit as Place)
        })
    }

    #[inline]
    pub fn first(self) -> Option<Place> {
        self.iter().next()
    }

    /// The places below 128 and the rest, as bits.
    #[inline]
    pub fn halves(self) -> [u128; 2] {
        [
            self.low(),
            u128::from(self.0[2]) | u128::from(self.0[3]) << 64,
        ]
    }

    #[inline]
    pub fn of_halves([low, high]: [u128; 2]) -> Places {
        Places([
            low as u64,
            (low >> 64) as u64,
            high as u64,
            (high >> 64) as u64,
        ])
    }

    /// The places below 128, as bits.
    #[inline]
    pub fn low(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    #[inline]
    fn with(self, other: Places, join: impl Fn(u64, u64) -> u64) -> Places {
        Places(std::array::from_fn(|at| join(self.0[at], other.0[at])))
    }
}

impl From<u128> for Places {
    #[inline]
    fn from(bits: u128) -> Places {
        Places([bits as u64, (bits >> 64) as u64, 0, 0])
    }
}

impl From<Option<Place>> for Places {
    #[inline]
    fn from(place: Option<Place>) -> Places {
        place.map_or(Places::NONE, Places::only)
    }
}

impl FromIterator<Place> for Places {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Places {
        let each = places.into_iter().map(Places::only);
        each.fold(Places::NONE, BitOr::bitor)
    }
}

impl BitAnd for Places {
    type Output = Places;

    #[inline]
    fn bitand(self, other: Places) -> Places {
        self.with(other, |one, other| one & other)
    }
}

impl BitOr for Places {
    type Output = Places;

    #[inline]
    fn bitor(self, other: Places) -> Places {
        self.with(other, |one, other| one | other)
    }
}

impl Sub for Places {
    type Output = Places;

    #[inline]
    fn sub(self, other: Places) -> Places {
        self.with(other, |one, other| one & !other)
    }
}
