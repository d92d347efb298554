//! The values of rules that speak of the board.

use super::{Board, Point};
use crate::rule::{Settings, Unplayable, Value, each, unfit};

impl Settings {
    /// The rule `board`.
    pub fn board(&self) -> Result<Board, Unplayable> {
        Board::from_value(self.value("board")).map_err(|message| Unplayable::new("board", message))
    }

    /// Distinct points of the board, in the order written.
    pub fn points(&self, rule: &'static str, board: &Board) -> Result<Vec<Point>, Unplayable> {
        let value = self.value(rule);
        let mut points = Vec::new();
        for name in each(value, Value::as_str).ok_or_else(|| unfit(rule, value))? {
            let point = board
                .require(name)
                .map_err(|message| Unplayable::new(rule, message))?;
            if points.contains(&point) {
                return Err(Unplayable::new(rule, format!("{name} is listed twice")));
            }
            points.push(point);
        }
        Ok(points)
    }
}
