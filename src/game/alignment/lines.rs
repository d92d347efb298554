//! The rows of points in which pieces make a line.

use std::collections::HashSet;

use crate::game::board::PointSet;
use crate::game::{Board, Point};
use crate::rule::{Settings, Unplayable};

/// Just enough neighbouring points of one line of the board.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub points: PointSet,
    /// The points that would make it longer.
    pub ends: PointSet,
    /// Rows that overlap along one line of the board share this, and make one line between them.
    pub along: usize,
}

impl Row {
    #[inline]
    pub fn is_filled(&self, own: PointSet) -> bool {
        (self.points & !own).is_empty()
    }

    #[inline]
    pub fn is_exact(&self, own: PointSet) -> bool {
        (self.ends & own).is_empty()
    }
}

/// The rows that count for one side.
pub struct Rows {
    pub all: Vec<Row>,
    through: Vec<Vec<Row>>,
}

impl Rows {
    pub fn new(board: &Board, all: Vec<Row>) -> Rows {
        let through = |point| {
            all.iter()
                .copied()
                .filter(|row| row.points.contains(point))
                .collect()
        };
        Rows {
            through: board.points().map(through).collect(),
            all,
        }
    }

    #[inline]
    pub fn through(&self, point: Point) -> &[Row] {
        &self.through[usize::from(point)]
    }
}

/// Every row of this length, each with the rule by which it does not count, if there is one.
pub fn rows(
    settings: &Settings,
    board: &Board,
    length: usize,
) -> Result<Vec<(Row, Option<&'static str>)>, Unplayable> {
    let crossed = settings.point_set("lines-through", board)?;
    let mut lines: Vec<(Vec<Point>, bool)> = board
        .lines
        .iter()
        .map(|line| (line.points.clone(), line.closed))
        .collect();
    if settings.is("line-directions", "with-diagonals")? {
        lines.extend(diagonals(board).map(|points| (points, false)));
    }
    let only_slanting = settings.is("line-directions", "slanting")?;
    let only_upright = settings.is("line-directions", "upright")?;
    let mut seen = HashSet::new();
    let rows = lines
        .iter()
        .enumerate()
        .flat_map(|(along, (points, closed))| windows(points, *closed, length, along));
    let judged = rows.filter(|row| seen.insert(row.points)).map(|row| {
        let unwanted = if is_upright(board, row.points) {
            only_slanting
        } else {
            only_upright
        };
        let rule = if unwanted {
            Some("line-directions")
        } else {
            (!crossed.is_empty() && (row.points & crossed).is_empty()).then_some("lines-through")
        };
        (row, rule)
    });
    Ok(judged.collect())
}

fn windows(points: &[Point], closed: bool, length: usize, along: usize) -> Vec<Row> {
    let count = points.len();
    // Counted from `count`, so that the point before the first has an index too.
    let at = move |index: usize| {
        (closed || (count..2 * count).contains(&index)).then(|| points[index % count])
    };
    let row = |start: usize| {
        let points: PointSet = (start..start + length).map(at).collect::<Option<_>>()?;
        let ends: PointSet = [start - 1, start + length]
            .into_iter()
            .filter_map(at)
            .collect();
        Some(Row {
            points,
            ends: ends & !points,
            along,
        })
    };
    (count..2 * count)
        .filter(|_| count >= length)
        .filter_map(row)
        .collect()
}

const SAME: f32 = 0.01;

fn is_upright(board: &Board, points: PointSet) -> bool {
    let positions: Vec<(f32, f32)> = points.map(|point| board.position(point)).collect();
    let level = |of: fn(&(f32, f32)) -> f32| {
        positions
            .windows(2)
            .all(|pair| (of(&pair[0]) - of(&pair[1])).abs() < SAME)
    };
    level(|&(x, _)| x) || level(|&(_, y)| y)
}

/// The longest runs of points that each lie one across and one up, or one down, from the last.
fn diagonals(board: &Board) -> impl Iterator<Item = Vec<Point>> {
    let beside = |point: Point, across: f32, up: f32| {
        let (x, y) = board.position(point);
        board.point_at((x + across, y + up))
    };
    [1.0, -1.0].into_iter().flat_map(move |up: f32| {
        let starts = board
            .points()
            .filter(move |&point| beside(point, -1.0, -up).is_none());
        starts.map(move |start| {
            std::iter::successors(Some(start), |&point| beside(point, 1.0, up)).collect()
        })
    })
}
