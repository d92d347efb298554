//! The boards of races, and the ways that pieces commonly take over each.

use itertools::{Itertools, iproduct};

use super::boards::{self, Size};
use super::sheet::Sheet;
use crate::game::{Board, Point};

/// Across and up, from the bottom left.
type Cell = (u32, u32);

/// The track that has so many squares.
type Shape = fn(u32) -> Track;

/// No route is longer.
const LONGEST: u32 = 220;

#[derive(Clone, Copy)]
pub enum Track {
    /// Four arms of three squares by this many.
    Cross(u32),
    Grid {
        columns: u32,
        rows: u32,
    },
    /// A grid, with so many more squares to the right of one row.
    Tailed {
        columns: u32,
        rows: u32,
        row: u32,
        tail: u32,
    },
    /// The edge of a square that has this many squares to a side, the corners included.
    Frame(u32),
    Ring(u32),
}

/// What the text tells of the way.
pub struct Way {
    pub is_clockwise: bool,
    pub is_opposed: bool,
    pub is_winding: bool,
    pub ends_in_centre: bool,
    /// Two sides start in their own rows, and go on until one is captured.
    pub is_war: bool,
}

impl Track {
    pub const USUAL: Track = Track::Grid {
        columns: 10,
        rows: 3,
    };

    /// Puts the board that the text gives on the sheet, if it is played.
    pub fn read(sheet: &mut Sheet) -> Option<Track> {
        let prose = sheet.prose;
        if let Some(hit) = prose.find("arms") {
            let (&long, &wide) = hit.numbers.iter().rev().next_tuple()?;
            let track = Track::Cross(long.max(wide).clamp(1, 11));
            let is_sure = wide == 3 && (3..=11).contains(&long) && !prose.has("corner-squares");
            let words = [boards::unmarked(prose, &hit, hit.sentence)];
            let is_played = sheet.read("board", track.board(), &words, is_sure);
            return is_played.then_some(track);
        }
        if let Some(size) = Size::of(prose) {
            let (columns, rows) = (size.columns, size.rows);
            let tail = prose.beside(&size.hit, "tail");
            let track = match tail.map(|hit| hit.numbers.last().map_or(1, |&own| own)) {
                Some(tail) if rows == 3 && prose.beside(&size.hit, "middle-row").is_some() => {
                    Track::Tailed {
                        columns,
                        rows,
                        row: 1,
                        tail: tail.min(LONGEST),
                    }
                }
                Some(tail) => Track::Tailed {
                    columns,
                    rows,
                    row: rows - 1,
                    tail: tail.min(LONGEST),
                },
                None => Track::Grid { columns, rows },
            };
            let is_sure = size.is_all(prose) && !prose.has("further-figure");
            return (size.enter(sheet, &track.board(), &[], is_sure)).then_some(track);
        }
        let shapes: [(&str, Shape); 7] = [
            ("ring", Track::Ring),
            ("square-track", |all| Track::Frame(all / 4 + 1)),
            ("a-side", |side| Track::Frame(side + 1)),
            ("line", |columns| Track::Grid { columns, rows: 1 }),
            ("spiral", |columns| Track::Grid { columns, rows: 1 }),
            ("three-rows", |columns| Track::Grid { columns, rows: 3 }),
            ("row", |columns| Track::Grid { columns, rows: 1 }),
        ];
        let mut shapes = shapes.into_iter();
        let (cue, hit, shape) = shapes.find_map(|(cue, own)| Some((cue, prose.find(cue)?, own)))?;
        let count = *hit
            .numbers
            .last()
            .filter(|_| cue == "three-rows")
            .or(hit.numbers.first())?;
        let track = shape(Some(count).filter(|count| (2..=LONGEST).contains(count))?);
        let is_sure = ["ring", "line"].contains(&cue) && hit.is_exact && !prose.has("track-extras");
        let words = [boards::unmarked(prose, &hit, hit.sentence)];
        (sheet.read("board", track.board(), &words, is_sure)).then_some(track)
    }

    pub fn board(self) -> String {
        let plan = |columns: u32, rows: u32, has: &dyn Fn(Cell) -> bool| {
            let sign = |cell| if has(cell) { '#' } else { '.' };
            let row = |y| (0..columns).map(|x| sign((x, y))).collect::<String>();
            let rows = (0..rows)
                .rev()
                .map(|y| row(y).trim_end_matches('.').to_owned());
            format!("{{ shape = \"plan\", rows = {:?} }}", rows.collect_vec())
        };
        match self {
            Track::Grid { columns, rows } => {
                format!("{{ shape = \"grid\", columns = {columns}, rows = {rows}, cells = true }}")
            }
            Track::Ring(count) => format!("{{ shape = \"rings\", rings = 1, sectors = {count} }}"),
            Track::Cross(arm) => {
                let (side, middle) = (2 * arm + 3, arm..arm + 3);
                plan(side, side, &|(x, y)| {
                    middle.contains(&x) != middle.contains(&y)
                })
            }
            Track::Tailed {
                columns,
                rows,
                row,
                tail,
            } => plan(columns + tail, rows, &|(x, y)| x < columns || y == row),
            Track::Frame(side) => plan(side, side, &|(x, y)| {
                [x, y].iter().any(|own| [0, side - 1].contains(own))
            }),
        }
    }

    /// One player's route, of whose squares only the turns need be given.
    pub fn route(self, board: &Board, way: &Way, seat: u32, players: u32) -> Vec<Point> {
        let quarters = if players == 2 { 2 * seat } else { seat };
        let is_back = way.is_clockwise != (way.is_opposed && seat % 2 == 1);
        let seated = |cells: Vec<Cell>, side: u32| {
            let turned = |(x, y): Cell| {
                let cell = (if way.is_clockwise { side - 1 - x } else { x }, y);
                (0..quarters).fold(cell, |cell, _| quarter_turn(cell, side))
            };
            cells.into_iter().map(turned).collect_vec()
        };
        let cells = match self {
            Track::Ring(_) => return round(board.points().collect(), is_back),
            Track::Frame(side) => round(edge(0, side, side), is_back),
            Track::Cross(arm) => seated(cross(arm), 2 * arm + 3),
            Track::Grid { columns, rows } if way.is_war => {
                let mut cells = winding(columns, rows);
                if rows == 3 {
                    cells.extend((0..columns).rev().map(|x| (x, 1)));
                }
                let across = |(x, y): Cell| (columns - 1 - x, rows - 1 - y);
                (0..seat).fold(cells, |cells, _| cells.into_iter().map(across).collect())
            }
            Track::Grid { columns, rows }
                if columns == rows && way.ends_in_centre && !way.is_winding =>
            {
                seated(spiral(rows), rows)
            }
            Track::Grid { columns, rows: 2 } if !way.is_winding => {
                round(winding(columns, 2), is_back)
            }
            Track::Grid { columns, rows } => winding(columns, rows),
            Track::Tailed {
                columns,
                rows: 3,
                row: 1,
                tail,
            } => {
                let own = 2 * (seat % 2);
                vec![
                    (columns - 1, own),
                    (0, own),
                    (0, 1),
                    (columns + tail - 1, 1),
                ]
            }
            Track::Tailed {
                columns,
                rows,
                row,
                tail,
            } => {
                let mirrored = |(x, y)| {
                    (
                        if rows.is_multiple_of(2) {
                            columns - 1 - x
                        } else {
                            x
                        },
                        y,
                    )
                };
                let cells = winding(columns, rows).into_iter().map(mirrored);
                cells.chain([(columns + tail - 1, row)]).collect()
            }
        };
        let point = |(x, y): Cell| boards::nearest(board, (x as f32, y as f32))[0];
        cells.into_iter().map(point).dedup().collect()
    }
}

/// As a value: the squares where a route starts, turns and ends.
pub fn turns(board: &Board, route: &[Point]) -> String {
    let (mut turns, mut from) = (Vec::from_iter(route.first().copied()), 0);
    while from + 1 < route.len() {
        let is_straight = |&to: &usize| {
            board.between(route[from], route[to]).as_deref() == Some(&route[from + 1..=to])
        };
        let straight = (from + 2..route.len()).take_while(is_straight).last();
        from = straight.unwrap_or(from + 1);
        turns.push(route[from]);
    }
    boards::named(board, &turns)
}

fn quarter_turn((x, y): Cell, side: u32) -> Cell {
    (side - 1 - y, x)
}

/// Once round from the same first square, either way.
fn round<T>(mut circuit: Vec<T>, is_back: bool) -> Vec<T> {
    if is_back && !circuit.is_empty() {
        circuit[1..].reverse();
    }
    circuit
}

fn winding(columns: u32, rows: u32) -> Vec<Cell> {
    let cell = |(y, x): Cell| {
        (
            if y.is_multiple_of(2) {
                x
            } else {
                columns - 1 - x
            },
            y,
        )
    };
    iproduct!(0..rows, 0..columns).map(cell).collect()
}

/// Anticlockwise from its bottom left corner, the ring of a square board that is so many squares in from the edge.
fn edge(depth: u32, length: u32, side: u32) -> Vec<Cell> {
    let bottom = (depth..depth + (length - 1).max(1)).map(|x| (x, depth));
    let turned = |(quarters, cell)| (0..quarters).fold(cell, |own, _| quarter_turn(own, side));
    iproduct!(0..4, bottom).map(turned).unique().collect()
}

/// Down the middle of one's own arm, round the outside of all four, and back up.
fn cross(arm: u32) -> Vec<Cell> {
    let (side, inner) = (2 * arm + 3, arm - 1);
    let outside = [(arm, inner), (arm, 0), (arm + 2, 0), (arm + 2, inner)];
    let turned = |(quarters, cell)| (0..quarters).fold(cell, |own, _| quarter_turn(own, side));
    let others = iproduct!(1..4, outside).map(turned);
    let (top, foot) = ((arm + 1, inner), (arm + 1, 0));
    let out = [top, foot, outside[2], outside[3]].into_iter();
    (out.chain(others).chain([outside[0], outside[1], foot, top])).collect()
}

/// From the middle of one's own edge, round each ring the other way than the last, to the centre.
fn spiral(side: u32) -> Vec<Cell> {
    let (mut cells, mut next) = (Vec::<Cell>::new(), (side / 2, 0));
    for depth in 0..side.div_ceil(2) {
        let mut ring = edge(depth, side - 2 * depth, side);
        let distance = |&(x, y): &Cell| x.abs_diff(next.0) + y.abs_diff(next.1);
        let first = ring.iter().position_min_by_key(distance);
        ring.rotate_left(first.unwrap_or(0));
        cells.extend(round(ring, depth % 2 == 1));
        next = cells.last().copied().unwrap_or(next);
    }
    cells
}
