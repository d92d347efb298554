//! Shapes whose points lie in rows and columns.

use itertools::{Itertools, iproduct};

use super::sketch::{Position, Sketch};

type Node = (i16, i16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

/// The lines of a figure that stands on the middle of an edge, as (sideways, outwards).
type Figure = &'static [&'static [Node]];

const TRIANGLE: Figure = &[
    &[(0, 0), (-1, 1), (-2, 2)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0), (1, 1), (2, 2)],
    &[(-1, 1), (0, 1), (1, 1)],
    &[(-2, 2), (0, 2), (2, 2)],
];

const DIAMOND: Figure = &[
    &[(0, 0), (-1, 1)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0), (1, 1)],
    &[(-1, 1), (0, 1), (1, 1)],
    &[(-1, 1), (0, 2)],
    &[(1, 1), (0, 2)],
];

fn position((x, y): Node) -> Position {
    (f32::from(x), f32::from(y))
}

/// Draws the lines of one slope, wherever `joined` joins a node to the next.
fn rule_lines(
    sketch: &mut Sketch,
    (columns, rows): Node,
    (across, up): Node,
    joined: &dyn Fn(Node, Node) -> bool,
) -> Result<(), String> {
    let within = |(x, y): Node| (0..columns).contains(&x) && (0..rows).contains(&y);
    let next = |&(x, y): &Node| {
        Some((x + across, y + up)).filter(|&to| within((x, y)) && within(to) && joined((x, y), to))
    };
    iproduct!(0..rows, 0..columns)
        .filter(|&(y, x)| next(&(x, y)).is_some() && next(&(x - across, y - up)).is_none())
        .try_for_each(|(y, x)| sketch.line(std::iter::successors(Some((x, y)), next).map(position)))
}

/// The rows and columns among the nodes that are `inside`, and diagonals through every other node.
fn mesh(
    sketch: &mut Sketch,
    size: Node,
    diagonals: bool,
    inside: &dyn Fn(Node) -> bool,
) -> Result<(), String> {
    for (y, x) in iproduct!(0..size.1, 0..size.0).filter(|&(y, x)| inside((x, y))) {
        sketch.point(position((x, y)))?;
    }
    for slope in [(1, 0), (0, 1)] {
        rule_lines(sketch, size, slope, &|from, to| inside(from) && inside(to))?;
    }
    for slope in [(1, 1), (1, -1)].into_iter().filter(|_| diagonals) {
        rule_lines(sketch, size, slope, &|from, to| {
            (from.0 + from.1) % 2 == 0 && iproduct!([from.0, to.0], [from.1, to.1]).all(inside)
        })?;
    }
    Ok(())
}

/// Points are numbered row by row, from the bottom left.
pub fn grid(sketch: &mut Sketch, columns: u8, rows: u8) -> Result<(), String> {
    mesh(sketch, (columns.into(), rows.into()), false, &|_| true)
}

/// The squares of the colour of `a1`.
pub fn draughts(sketch: &mut Sketch, columns: u8, rows: u8) -> Result<(), String> {
    let (size, is_dark): (Node, _) = ((columns.into(), rows.into()), |(x, y): Node| {
        (x + y) % 2 == 0
    });
    for (y, x) in iproduct!(0..size.1, 0..size.0).filter(|&(y, x)| is_dark((x, y))) {
        sketch.point(position((x, y)))?;
    }
    [(1, 1), (1, -1)]
        .into_iter()
        .try_for_each(|slope| rule_lines(sketch, size, slope, &|from, _| is_dark(from)))
}

pub fn crossed_grid(sketch: &mut Sketch, columns: u8, rows: u8) -> Result<(), String> {
    if columns != rows {
        return Err("only a square grid has diagonals".to_owned());
    }
    grid(sketch, columns, rows)?;
    let size = i16::from(rows);
    sketch.line((0..size).map(|step| position((step, step))))?;
    sketch.line((0..size).map(|step| position((step, size - 1 - step))))
}

pub fn alquerque(
    sketch: &mut Sketch,
    columns: u8,
    rows: u8,
    triangles: &[Edge],
    diamonds: &[Edge],
) -> Result<(), String> {
    let size = (columns.into(), rows.into());
    mesh(sketch, size, true, &|_| true)?;
    if let Some(edge) = triangles.iter().chain(diamonds).duplicates().next() {
        return Err(format!(
            "the {edge} edge has room for only one triangle or diamond"
        ));
    }
    triangles
        .iter()
        .try_for_each(|&edge| attach(sketch, size, edge, TRIANGLE))?;
    diamonds
        .iter()
        .try_for_each(|&edge| attach(sketch, size, edge, DIAMOND))
}

fn attach(
    sketch: &mut Sketch,
    (columns, rows): Node,
    edge: Edge,
    figure: Figure,
) -> Result<(), String> {
    let length = if matches!(edge, Edge::Top | Edge::Bottom) {
        columns
    } else {
        rows
    };
    if length % 2 == 0 {
        return Err(format!(
            "the {edge} edge has {length} points, so none is in its middle"
        ));
    }
    let place = |&(sideways, outwards): &Node| {
        let along = length / 2 + sideways;
        position(match edge {
            Edge::Top => (along, rows - 1 + outwards),
            Edge::Bottom => (along, -outwards),
            Edge::Left => (-outwards, along),
            Edge::Right => (columns - 1 + outwards, along),
        })
    };
    figure
        .iter()
        .try_for_each(|line| sketch.continued_line(line.iter().map(place)))
}

pub fn cross(sketch: &mut Sketch, width: u8, arm: u8, diagonals: bool) -> Result<(), String> {
    let (width, arm) = (i16::from(width), i16::from(arm));
    let (size, middle) = (width + 2 * arm, arm..arm + width);
    mesh(sketch, (size, size), diagonals, &|(x, y)| {
        middle.contains(&x) || middle.contains(&y)
    })
}

pub fn plan(sketch: &mut Sketch, rows: &[String]) -> Result<(), String> {
    let is_plain = |row: &String| row.len() <= 26 && row.bytes().all(|sign| b"#.".contains(&sign));
    if rows.len() > 64 || !rows.iter().all(is_plain) {
        return Err(
            "a plan has up to 64 rows, each of up to 26 signs: # for a square and . for none"
                .to_owned(),
        );
    }
    let rank = |y: i16| rows.iter().rev().nth(usize::try_from(y).ok()?);
    let sign = |(x, y): Node| rank(y)?.as_bytes().get(usize::try_from(x).ok()?).copied();
    mesh(sketch, (26, rows.len() as i16), false, &|node| {
        sign(node) == Some(b'#')
    })
}

pub fn lozenges(sketch: &mut Sketch, count: u8) -> Result<(), String> {
    let size = (2 * i16::from(count) + 1, 3);
    let is_corner = |(x, y): Node| (x + y) % 2 == 1;
    for y in 0..size.1 {
        sketch.line(
            (0..size.0)
                .map(|x| (x, y))
                .filter(|&node| is_corner(node))
                .map(position),
        )?;
    }
    [(1, 1), (1, -1)]
        .into_iter()
        .try_for_each(|slope| rule_lines(sketch, size, slope, &|from, _| is_corner(from)))
}
