//! The values of rules that speak of the board.

use super::{Board, Point, PointSet};
use crate::rule::{Settings, Unplayable, Value, each, unfit};

impl Settings {
    /// The rule `board`.
    pub fn board(&self) -> Result<Board, Unplayable> {
        Board::from_value(self.value("board")).map_err(Unplayable::blame("board"))
    }

    /// Distinct points of the board, in the order written.
    pub fn points(&self, rule: &'static str, board: &Board) -> Result<Vec<Point>, Unplayable> {
        let value = self.value(rule);
        let mut points = Vec::new();
        for name in each(value, Value::as_str).ok_or_else(|| unfit(rule, value))? {
            let point = board.require(name).map_err(Unplayable::blame(rule))?;
            if points.contains(&point) {
                return Err(Unplayable::new(rule, format!("{name} is listed twice")));
            }
            points.push(point);
        }
        Ok(points)
    }

    /// The same, on a board that a [`PointSet`] can hold.
    pub fn point_set(&self, rule: &'static str, board: &Board) -> Result<PointSet, Unplayable> {
        Ok(self.points(rule, board)?.into_iter().collect())
    }
}
