//! Limits on the direction of a move.

use crate::game::{Board, Point};

/// Coordinates that differ by less than this are level.
const LEVEL: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Heading {
    #[strum(serialize = "any", serialize = "adjacent")]
    Any,
    Orthogonal,
    NoRetreat,
    Forward,
}

impl Heading {
    /// `upwards` says whether forward is up the board or down it.
    pub fn allows(self, board: &Board, from: Point, to: Point, upwards: bool) -> bool {
        let ((x, y), (to_x, to_y)) = (board.position(from), board.position(to));
        let advance = if upwards { to_y - y } else { y - to_y };
        match self {
            Heading::Any => true,
            Heading::Orthogonal => advance.abs() < LEVEL || (to_x - x).abs() < LEVEL,
            Heading::NoRetreat => advance > -LEVEL,
            Heading::Forward => advance > LEVEL,
        }
    }
}
