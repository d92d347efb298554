//! The ways in which a ruleset may write a board.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::sketch::{Position, Sketch, lattice_position};
use super::{Board, Style};
use crate::game::Value;

#[derive(Debug, Deserialize)]
#[serde(tag = "shape", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Shape {
    /// Rows and columns, of crossing lines or of `cells`, with the two long `diagonals` if asked.
    Grid {
        columns: u8,
        rows: u8,
        #[serde(default)]
        cells: bool,
        #[serde(default)]
        diagonals: bool,
    },
    /// A grid with both diagonals in each block of two by two squares.
    Alquerque {
        columns: u8,
        rows: u8,
    },
    /// Concentric squares joined at their midpoints, and at their corners if `diagonals`.
    Squares {
        count: u8,
        #[serde(default)]
        diagonals: bool,
    },
    /// Squares along paths, each given by the squares where it starts, turns and ends.
    Track {
        paths: Vec<Vec<String>>,
    },
    Holes {
        columns: u8,
        rows: u8,
    },
    /// Named points, and lines that each list every point on them.
    Drawn {
        points: BTreeMap<String, Position>,
        lines: Vec<Vec<String>>,
        style: Option<Style>,
    },
}

impl Shape {
    pub fn read(value: &Value) -> Result<Shape, String> {
        if !value.is_table() {
            return Err(
                "a board is written like { shape = \"grid\", columns = 3, rows = 3 }".to_owned(),
            );
        }
        value
            .clone()
            .try_into()
            .map_err(|error: toml::de::Error| format!("in the board: {}", error.message()))
    }

    pub fn words(&self, board: &Board) -> String {
        let points = board.places.len();
        let with = |diagonals: bool| if diagonals { ", with diagonals" } else { "" };
        match *self {
            Shape::Grid {
                columns,
                rows,
                cells,
                diagonals,
            } => {
                format!(
                    "{columns} × {rows} {}{}",
                    if cells { "squares" } else { "points" },
                    with(diagonals)
                )
            }
            Shape::Alquerque { columns, rows } => {
                format!("{columns} × {rows} points, with diagonals in each block of four squares")
            }
            Shape::Squares { count, diagonals } => {
                format!(
                    "{count} concentric squares joined at their midpoints{}",
                    with(diagonals)
                )
            }
            Shape::Track { .. } => format!("A track of {points} squares"),
            Shape::Holes { columns, rows } => format!("{rows} rows of {columns} holes"),
            Shape::Drawn { .. } => format!("{points} points on {} lines", board.lines.len()),
        }
    }

    pub fn board(&self) -> Result<Board, String> {
        let mut sketch = Sketch::default();
        let style = match *self {
            Shape::Grid {
                columns,
                rows,
                cells,
                diagonals,
            } => {
                grid(&mut sketch, columns, rows)?;
                if diagonals {
                    long_diagonals(&mut sketch, columns, rows)?;
                }
                if cells { Style::Cells } else { Style::Points }
            }
            Shape::Alquerque { columns, rows } => {
                alquerque(&mut sketch, columns, rows).map(|()| Style::Points)?
            }
            Shape::Squares { count, diagonals } => {
                squares(&mut sketch, count, diagonals).map(|()| Style::Points)?
            }
            Shape::Track { ref paths } => track(&mut sketch, paths).map(|()| Style::Cells)?,
            Shape::Holes { columns, rows } => {
                grid(&mut sketch, columns, rows).map(|()| Style::Holes)?
            }
            Shape::Drawn {
                ref points,
                ref lines,
                style,
            } => drawn(&mut sketch, points, lines).map(|()| style.unwrap_or(Style::Points))?,
        };
        sketch.finish(style)
    }
}

/// Points are numbered row by row, from the bottom left.
fn grid(sketch: &mut Sketch, columns: u8, rows: u8) -> Result<(), String> {
    let at = |x: u8, y: u8| (f32::from(x), f32::from(y));
    (0..rows).try_for_each(|y| sketch.line((0..columns).map(|x| at(x, y))))?;
    (0..columns).try_for_each(|x| sketch.line((0..rows).map(|y| at(x, y))))
}

fn long_diagonals(sketch: &mut Sketch, columns: u8, rows: u8) -> Result<(), String> {
    if columns != rows {
        return Err("only a square grid has diagonals".to_owned());
    }
    sketch.line((0..rows).map(|step| (f32::from(step), f32::from(step))))?;
    sketch.line((0..rows).map(|step| (f32::from(step), f32::from(rows - 1 - step))))
}

fn alquerque(sketch: &mut Sketch, columns: u8, rows: u8) -> Result<(), String> {
    grid(sketch, columns, rows)?;
    let (columns, rows) = (i16::from(columns), i16::from(rows));
    for slope in [1, -1] {
        for offset in (-2 * columns..=columns + rows).step_by(2) {
            let points = (0..columns)
                .map(|x| (x, offset + slope * x))
                .filter(|(_, y)| (0..rows).contains(y));
            sketch.line(points.map(|(x, y)| (f32::from(x), f32::from(y))))?;
        }
    }
    Ok(())
}

fn squares(sketch: &mut Sketch, count: u8, diagonals: bool) -> Result<(), String> {
    const ROUND: [(i8, i8); 8] = [
        (-1, -1),
        (0, -1),
        (1, -1),
        (1, 0),
        (1, 1),
        (0, 1),
        (-1, 1),
        (-1, 0),
    ];
    let at = |ring: u8, turn: usize| {
        let (x, y) = ROUND[turn % 8];
        let reach = |sign: i8| f32::from(count) + f32::from(ring) * f32::from(sign);
        (reach(x), reach(y))
    };
    for ring in (1..=count).rev() {
        (0..4).try_for_each(|side| sketch.line((0..3).map(|step| at(ring, 2 * side + step))))?;
    }
    let mut spokes = (0..8).filter(|turn| diagonals || turn % 2 == 1);
    spokes.try_for_each(|turn| sketch.line((1..=count).map(|ring| at(ring, turn))))
}

fn track(sketch: &mut Sketch, paths: &[Vec<String>]) -> Result<(), String> {
    for path in paths {
        if let [only] = path.as_slice() {
            sketch.point(lattice_position(only)?)?;
        }
        for (from, to) in path.iter().zip(path.iter().skip(1)) {
            let ((x, y), (end_x, end_y)) = (lattice_position(from)?, lattice_position(to)?);
            if x != end_x && y != end_y {
                return Err(format!("{from} and {to} are not in one row or one column"));
            }
            let length = (end_x - x).abs().max((end_y - y).abs()).max(1.0);
            let (across, up) = ((end_x - x) / length, (end_y - y) / length);
            sketch.line(
                (0..=length as u8)
                    .map(f32::from)
                    .map(|step| (x + across * step, y + up * step)),
            )?;
        }
    }
    Ok(())
}

fn drawn(
    sketch: &mut Sketch,
    points: &BTreeMap<String, Position>,
    lines: &[Vec<String>],
) -> Result<(), String> {
    for (name, &(x, y)) in points {
        let plain = (1..=8).contains(&name.len())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric());
        if !plain || ["hand", "off", "pass", "stop"].contains(&name.as_str()) {
            return Err(format!(
                "\"{name}\" cannot name a point: use up to 8 letters and digits, such as \"a1\""
            ));
        }
        if !(x.abs() <= 100.0 && y.abs() <= 100.0) {
            return Err(format!(
                "the coordinates of {name} must lie between -100 and 100"
            ));
        }
        sketch.named_point(name, (x, y))?;
    }
    for line in lines {
        let known = |name| {
            points
                .get(name)
                .copied()
                .ok_or_else(|| format!("a line names \"{name}\", which is not a point"))
        };
        sketch.line(line.iter().map(known).collect::<Result<Vec<_>, _>>()?)?;
    }
    Ok(())
}
