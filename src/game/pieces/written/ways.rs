//! Directions, as the piece that moves sees them.

use std::fmt;

use super::fields::{items, none_of};
use crate::rule::{Value, listed};

/// To the right, and forward.
pub type Step = (i16, i16);

/// A bit for each of [`STEPS`], and one for the board's own lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ways(pub u16);

/// Clockwise from straight ahead.
const STEPS: [Step; 8] = [
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
    (-1, 0),
    (-1, 1),
];

/// The widest come first, so that a set of ways is said in the fewest words.
const NAMED: [(&str, u16, &str); 15] = [
    ("any", 0xff, "in any direction"),
    ("orthogonal", 0x55, "orthogonally"),
    ("diagonal", 0xaa, "diagonally"),
    ("forward", 0x01, "straight forward"),
    ("diagonally-forward", 0x82, "diagonally forward"),
    ("sideways", 0x44, "sideways"),
    ("diagonally-backward", 0x28, "diagonally backward"),
    ("backward", 0x10, "straight backward"),
    ("left", 0x40, "to the left"),
    ("right", 0x04, "to the right"),
    ("forward-left", 0x80, "diagonally forward to the left"),
    ("forward-right", 0x02, "diagonally forward to the right"),
    ("backward-left", 0x20, "diagonally backward to the left"),
    ("backward-right", 0x08, "diagonally backward to the right"),
    ("lines", 0x100, "along a line of the board"),
];

impl Ways {
    pub const ANY: Ways = Ways(0xff);

    pub fn named(name: &str) -> Option<Ways> {
        NAMED
            .iter()
            .find(|way| way.0 == name)
            .map(|way| Ways(way.1))
    }

    pub fn read(value: &Value) -> Result<Ways, String> {
        let mut ways = 0;
        for item in items(value, NAMED.len())? {
            let named = item.as_str().and_then(Ways::named);
            ways |= named
                .ok_or_else(|| none_of(item, &NAMED.map(|way| way.0)))?
                .0;
        }
        if ways == 0 {
            return Err("name at least one direction".to_owned());
        }
        Ok(Ways(ways))
    }

    pub fn steps(self) -> impl Iterator<Item = Step> {
        (0..8)
            .filter(move |bit| self.0 >> bit & 1 == 1)
            .map(|bit| STEPS[bit])
    }

    pub fn follows_lines(self) -> bool {
        self.0 & 0x100 != 0
    }

    /// A leap goes the way of its longer side, and also along the diagonal on whose side it lands.
    pub fn admits(self, (right, forward): Step) -> bool {
        let longer = right.abs().max(forward.abs());
        let ways = [
            (right / longer, forward / longer),
            (right.signum(), forward.signum()),
        ];
        self.steps().any(|step| ways.contains(&step))
    }
}

impl fmt::Display for Ways {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut left = self.0;
        let said = NAMED.iter().filter(|(_, bits, _)| {
            let fits = left & bits == *bits;
            if fits {
                left &= !bits;
            }
            fits
        });
        out.write_str(&listed(said.map(|way| way.2), "or"))
    }
}
