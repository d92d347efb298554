//! The ways in which a ruleset may write a board.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::lattice::{self, Edge};
use super::sketch::{Position, Sketch};
use super::{Board, Rings, Style, explicit, radial};
use crate::rule::{Value, listed};

/// A shape, with any lines that are added to it.
pub struct Design {
    shape: Shape,
    extra_lines: Vec<Vec<String>>,
    turns: u8,
}

#[derive(Deserialize)]
#[serde(tag = "shape", rename_all = "kebab-case", deny_unknown_fields)]
enum Shape {
    /// Rows and columns, of crossing lines or of `cells`, with the two long `diagonals` if asked.
    Grid {
        columns: u8,
        rows: u8,
        #[serde(default)]
        cells: bool,
        #[serde(default)]
        diagonals: bool,
    },
    /// A grid with both diagonals in each block of two by two squares, and figures on its edges.
    Alquerque {
        columns: u8,
        rows: u8,
        #[serde(default)]
        triangles: Vec<Edge>,
        #[serde(default)]
        diamonds: Vec<Edge>,
    },
    /// The dark squares of a chequered board, joined along their diagonals.
    Draughts {
        columns: u8,
        rows: u8,
    },
    /// Four arms, each `width` points wide and `arm` points long.
    Cross {
        width: u8,
        arm: u8,
        #[serde(default)]
        diagonals: bool,
    },
    /// Concentric squares joined at their midpoints. All are joined at their corners if
    /// `diagonals`, or else only as many of the outermost as `corners` says.
    Squares {
        count: u8,
        #[serde(default)]
        diagonals: bool,
        #[serde(default)]
        corners: u8,
        #[serde(default)]
        centre: bool,
    },
    /// A row of lozenges between two long lines, with a third through their corners.
    Lozenges {
        count: u8,
    },
    /// `rays` from an apex, crossed by `rungs`, of which the first `wings` reach out to a frame.
    Triangle {
        rays: u8,
        rungs: u8,
        #[serde(default)]
        wings: u8,
    },
    Wheel {
        rings: u8,
        spokes: u8,
        centre: Option<bool>,
    },
    Star {
        tips: u8,
    },
    /// A round board of squares, with any `citadels` in its middle.
    Rings(Rings),
    /// Squares of any outline: a row of `#` and `.` for each rank, from the top.
    Plan {
        rows: Vec<String>,
    },
    /// Squares along paths, each given by the squares where it starts, turns and ends.
    Track {
        paths: Vec<Vec<String>>,
    },
    Holes {
        columns: u8,
        rows: u8,
    },
    /// Two rows of `columns` points, parted by a bar.
    Tables {
        columns: u8,
    },
    /// Named points, and lines that each list every point on them.
    Drawn {
        points: BTreeMap<String, Position>,
        lines: Vec<Vec<String>>,
        style: Option<Style>,
    },
}

impl Design {
    pub fn read(value: &Value) -> Result<Design, String> {
        let mut table = value
            .as_table()
            .cloned()
            .ok_or("a board is written like { shape = \"grid\", columns = 3, rows = 3 }")?;
        let fault = |error: toml::de::Error| format!("in the board: {}", error.message());
        let extra_lines = table.remove("extra-lines").map(Value::try_into);
        let degrees = table.remove("turned").and_then(|own| own.as_integer());
        Ok(Design {
            turns: (degrees.unwrap_or(0) / 90).rem_euclid(4) as u8,
            extra_lines: extra_lines.transpose().map_err(fault)?.unwrap_or_default(),
            shape: Value::Table(table).try_into().map_err(fault)?,
        })
    }

    pub fn board(&self) -> Result<Board, String> {
        if self.turns > 0 && matches!(self.shape, Shape::Tables { .. } | Shape::Rings(_)) {
            return Err("a board of this shape cannot be `turned`".to_owned());
        }
        let mut sketch = Sketch::default();
        self.shape.draw(&mut sketch)?;
        sketch.name_points();
        explicit::lines(&mut sketch, &self.extra_lines)?;
        let board = sketch.finish(self.shape.style())?;
        Ok(Board {
            rings: self.shape.rings(),
            turns: self.turns,
            ..board
        })
    }

    pub fn words(&self) -> Result<String, String> {
        let words = self.shape.words(&self.board()?);
        Ok(match self.extra_lines.len() {
            0 => words,
            count => format!("{words}, and {}", counted(count, "further line")),
        })
    }
}

impl Shape {
    fn rings(&self) -> Option<Rings> {
        match *self {
            Shape::Rings(rings) => Some(rings),
            _ => None,
        }
    }

    fn style(&self) -> Style {
        match *self {
            Shape::Grid { cells: true, .. } | Shape::Track { .. } => Style::Cells,
            Shape::Rings(_) | Shape::Plan { .. } | Shape::Draughts { .. } => Style::Cells,
            Shape::Holes { .. } => Style::Holes,
            Shape::Tables { .. } => Style::Tables,
            Shape::Drawn {
                style: Some(style), ..
            } => style,
            _ => Style::Points,
        }
    }

    fn draw(&self, sketch: &mut Sketch) -> Result<(), String> {
        match *self {
            Shape::Grid {
                columns,
                rows,
                diagonals: true,
                ..
            } => lattice::crossed_grid(sketch, columns, rows),
            Shape::Grid { columns, rows, .. } | Shape::Holes { columns, rows } => {
                lattice::grid(sketch, columns, rows)
            }
            Shape::Draughts { columns, rows } => lattice::draughts(sketch, columns, rows),
            Shape::Tables { columns } => lattice::grid(sketch, columns, 2),
            Shape::Alquerque {
                columns,
                rows,
                ref triangles,
                ref diamonds,
            } => lattice::alquerque(sketch, columns, rows, triangles, diamonds),
            Shape::Cross {
                width,
                arm,
                diagonals,
            } => lattice::cross(sketch, width, arm, diagonals),
            Shape::Squares {
                count,
                diagonals,
                corners,
                centre,
            } => radial::squares(
                sketch,
                count,
                if diagonals { count } else { corners },
                centre,
            ),
            Shape::Lozenges { count } => lattice::lozenges(sketch, count),
            Shape::Triangle { rays, rungs, wings } => radial::triangle(sketch, rays, rungs, wings),
            Shape::Wheel {
                rings,
                spokes,
                centre,
            } => radial::wheel(sketch, rings, spokes, centre != Some(false)),
            Shape::Rings(rings) => rings.draw(sketch),
            Shape::Plan { ref rows } => lattice::plan(sketch, rows),
            Shape::Star { tips } => radial::star(sketch, tips),
            Shape::Track { ref paths } => explicit::track(sketch, paths),
            Shape::Drawn {
                ref points,
                ref lines,
                ..
            } => {
                explicit::points(sketch, points)?;
                explicit::lines(sketch, lines)
            }
        }
    }

    fn words(&self, board: &Board) -> String {
        let points = board.places.len();
        let when = |wanted: bool, words: &'static str| if wanted { words } else { "" };
        let with = |diagonals: bool| when(diagonals, ", with diagonals");
        match *self {
            Shape::Grid {
                columns,
                rows,
                cells,
                diagonals,
            } => {
                let places = if cells { "squares" } else { "points" };
                format!("{columns} × {rows} {places}{}", with(diagonals))
            }
            Shape::Alquerque {
                columns,
                rows,
                ref triangles,
                ref diamonds,
            } => format!(
                "{columns} × {rows} points, with diagonals in each block of four squares{}{}",
                attached("triangle", triangles),
                attached("diamond", diamonds)
            ),
            Shape::Cross { diagonals, .. } => {
                format!("A cross of {points} points{}", with(diagonals))
            }
            Shape::Squares {
                count,
                diagonals,
                corners,
                centre,
            } => {
                let corners = match corners {
                    2.. if !diagonals => format!(", the outer {corners} also at their corners"),
                    _ => with(diagonals).to_owned(),
                };
                let centre = when(centre, ", and a point in the centre");
                format!("{count} concentric squares joined at their midpoints{corners}{centre}")
            }
            Shape::Lozenges { count } => format!(
                "A row of {} on three long lines",
                counted(count.into(), "lozenge")
            ),
            Shape::Triangle { rays, rungs, wings } => format!(
                "A triangle of {points} points, with {rays} lines from its apex and {rungs} across{}",
                when(wings > 0, ", and a frame at its sides")
            ),
            Shape::Wheel {
                rings,
                spokes,
                centre,
            } => format!(
                "{} with {spokes} spokes{}",
                counted(rings.into(), "circle"),
                when(centre == Some(false), ", and no point in the centre")
            ),
            Shape::Rings(Rings {
                rings,
                sectors,
                citadels,
            }) => format!(
                "A round board of {} with {sectors} squares each{}",
                counted(rings.into(), "ring"),
                if citadels > 0 {
                    format!(
                        ", and {} in the middle",
                        counted(citadels.into(), "citadel")
                    )
                } else {
                    String::new()
                }
            ),
            Shape::Plan { ref rows } => {
                format!("{points} squares in {}", counted(rows.len(), "row"))
            }
            Shape::Draughts { columns, rows } => {
                format!("The {points} dark squares of a chequered board of {columns} × {rows}")
            }
            Shape::Star { tips } => format!("A star with {tips} tips"),
            Shape::Track { .. } => format!("A track of {points} squares"),
            Shape::Holes { columns, rows } => format!("{rows} rows of {columns} holes"),
            Shape::Tables { columns } => {
                format!("A tables board, with {columns} points on each side")
            }
            Shape::Drawn { ref lines, .. } => {
                format!("{points} points on {}", counted(lines.len(), "line"))
            }
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn attached(figure: &str, edges: &[Edge]) -> String {
    if edges.is_empty() {
        return String::new();
    }
    format!(", and a {figure} at the {}", listed(edges, "and"))
}
