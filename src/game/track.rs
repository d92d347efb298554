//! From the places where a route starts, turns and ends to every place on the way.

use std::ops::RangeInclusive;

use super::{Board, Point};
use crate::rule::{Value, each};

/// Squares whose centres are no further apart than this touch, if only at a corner.
const TOUCHING: f32 = 1.5;

/// One of a side's routes, among the numbers by which its pieces are known.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// Added to a step of this route.
    pub base: u8,
    pub length: u8,
    /// The step at which a piece is home.
    pub goal: u8,
}

impl Span {
    pub fn all(self) -> RangeInclusive<u8> {
        self.base + 1..=self.base + self.length
    }
}

/// A list of names of squares for each side.
pub fn by_side(value: &Value) -> Option<Vec<Vec<&str>>> {
    each(value, |names| each(names, Value::as_str)).filter(|sides| !sides.is_empty())
}

/// "By a1–h1; by a2–h2".
pub fn in_words(routes: &[Vec<&str>]) -> String {
    let each = routes.iter().map(|turns| turns.join("–"));
    format!("By {}", itertools::join(each, "; by "))
}

pub fn trace(board: &Board, turns: &[&str], most: usize) -> Result<Vec<Point>, String> {
    let mut route: Vec<Point> = Vec::new();
    for name in turns {
        let to = board.require(name)?;
        let stretch = match route.last() {
            None => vec![to],
            Some(&from) => board
                .between(from, to)
                .or_else(|| touch(board, from, to).then(|| vec![to]))
                .ok_or_else(|| {
                    format!(
                        "no line of the board leads from {} to {name}",
                        board.name(from)
                    )
                })?,
        };
        route.extend(stretch);
        check_length(&route, most)?;
    }
    Ok(route)
}

pub fn check_length(route: &[Point], most: usize) -> Result<(), String> {
    if route.len() > most {
        return Err(format!("a route may have at most {most} squares"));
    }
    Ok(())
}

fn touch(board: &Board, one: Point, other: Point) -> bool {
    let ((x, y), (other_x, other_y)) = (board.position(one), board.position(other));
    one != other && (x - other_x).hypot(y - other_y) <= TOUCHING
}
