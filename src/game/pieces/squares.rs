//! A set of any of a board's points, as bits. Its methods are always inlined, for the sake of unoptimised tests.

use std::ops::{BitAnd, BitOr, Sub};

use crate::game::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares(u128, u128);

impl Squares {
    pub const NONE: Squares = Squares(0, 0);

    pub fn of_halves([low, high]: [u128; 2]) -> Squares {
        Squares(low, high)
    }

    pub fn halves(self) -> [u128; 2] {
        [self.0, self.1]
    }

    #[inline(always)]
    pub fn only(point: Point) -> Squares {
        if point < 128 {
            Squares(1 << point, 0)
        } else {
            Squares(0, 1 << (point - 128))
        }
    }

    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        (if point < 128 { self.0 } else { self.1 }) >> (point & 127) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        *self = *self | Squares::only(point);
    }

    #[inline(always)]
    pub fn remove(&mut self, point: Point) {
        *self = *self - Squares::only(point);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 | self.1 == 0
    }

    #[inline(always)]
    pub fn size(&self) -> u32 {
        self.0.count_ones() + self.1.count_ones()
    }

    /// Its point, if it has exactly one.
    #[inline(always)]
    pub fn single(mut self) -> Option<Point> {
        let first = self.next();
        if self.is_empty() { first } else { None }
    }
}

impl Iterator for Squares {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        let (bits, base) = if self.0 != 0 {
            (&mut self.0, 0)
        } else if self.1 != 0 {
            (&mut self.1, 128)
        } else {
            return None;
        };
        let point = base + bits.trailing_zeros() as Point;
        *bits &= *bits - 1;
        Some(point)
    }
}

impl FromIterator<Point> for Squares {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Squares {
        let sets = points.into_iter().map(Squares::only);
        sets.fold(Squares::NONE, BitOr::bitor)
    }
}

impl BitAnd for Squares {
    type Output = Squares;

    #[inline(always)]
    fn bitand(self, other: Squares) -> Squares {
        Squares(self.0 & other.0, self.1 & other.1)
    }
}

impl BitOr for Squares {
    type Output = Squares;

    #[inline(always)]
    fn bitor(self, other: Squares) -> Squares {
        Squares(self.0 | other.0, self.1 | other.1)
    }
}

impl Sub for Squares {
    type Output = Squares;

    #[inline(always)]
    fn sub(self, other: Squares) -> Squares {
        Squares(self.0 & !other.0, self.1 & !other.1)
    }
}
