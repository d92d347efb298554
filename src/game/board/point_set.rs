//! A set of points as bits, for engines whose boards have at most [`PointSet::CAPACITY`] points.

use std::ops::{BitAnd, BitOr, Not};

use super::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointSet([u64; 2]);

impl PointSet {
    pub const CAPACITY: usize = 128;
    pub const EMPTY: PointSet = PointSet([0; 2]);

    #[inline]
    fn word(point: Point) -> usize {
        usize::from(point >> 6 & 1)
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0[Self::word(point)] >> (point & 63) & 1 == 1
    }

    /// Both words are written, since a store to one would stall the next load of the pair.
    #[inline]
    pub fn only(point: Point) -> PointSet {
        PointSet::of_bits(1 << (point & 127))
    }

    #[inline]
    pub fn insert(&mut self, point: Point) {
        *self = *self | PointSet::only(point);
    }

    #[inline]
    pub fn remove(&mut self, point: Point) {
        *self = *self & !PointSet::only(point);
    }

    #[inline]
    fn bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    #[inline]
    fn of_bits(bits: u128) -> PointSet {
        PointSet([bits as u64, (bits >> 64) as u64])
    }

    /// The points whose index, with `offset` added modulo the capacity, is in this set.
    #[inline]
    pub fn shifted(self, offset: u8) -> PointSet {
        PointSet::of_bits(self.bits().rotate_right(offset.into()))
    }

    /// The same but faster, for an offset below 64 that passes neither end.
    #[inline]
    pub fn lowered(self, offset: u8) -> PointSet {
        PointSet::of_bits(self.bits() >> (offset & 63))
    }

    /// The opposite of [`PointSet::lowered`].
    #[inline]
    pub fn raised(self, offset: u8) -> PointSet {
        PointSet::of_bits(self.bits() << (offset & 63))
    }

    /// The same but faster, for a board of at most 64 points.
    #[inline]
    pub fn shifted_within_64(self, offset: u8) -> PointSet {
        PointSet([self.0[0].rotate_right(offset.into()), 0])
    }

    /// All indices below this set's lowest, without it and with it.
    #[inline]
    pub fn up_to_first(self) -> (PointSet, PointSet) {
        let through = PointSet::of_bits(self.bits() ^ self.bits().wrapping_sub(1));
        (through & !self, through)
    }

    /// All indices above this set's highest, without it and with it.
    #[inline]
    pub fn down_to_last(self) -> (PointSet, PointSet) {
        let through = PointSet::of_bits(u128::MAX << (self.bits() | 1).ilog2());
        (through & !self, through)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }
}

impl Iterator for PointSet {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let [low, high] = self.0;
        if low != 0 {
            self.0[0] = low & (low - 1);
            Some(low.trailing_zeros() as Point)
        } else if high != 0 {
            self.0[1] = high & (high - 1);
            Some(64 + high.trailing_zeros() as Point)
        } else {
            None
        }
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<T: IntoIterator<Item = Point>>(points: T) -> PointSet {
        points
            .into_iter()
            .fold(PointSet::EMPTY, |set, point| set | PointSet::only(point))
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitand(self, other: PointSet) -> PointSet {
        PointSet([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitor(self, other: PointSet) -> PointSet {
        PointSet([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl Not for PointSet {
    type Output = PointSet;

    #[inline]
    fn not(self) -> PointSet {
        PointSet([!self.0[0], !self.0[1]])
    }
}
