//! Routes and starting squares: from what a ruleset writes to every square on the way.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::course::{HAND, MAX_LENGTH, Progress};
use crate::game::track::{by_side, check_length, trace};
use crate::game::{Board, Point};
use crate::rule::{Settings, Unplayable, each};

/// For each side, its routes after the first.
pub fn others(
    settings: &Settings,
    board: &Board,
    routes: &[Vec<Point>],
) -> Result<Vec<Vec<Vec<Point>>>, Unplayable> {
    let sets = each(settings.value("other-routes"), by_side).unwrap_or_default();
    let of_side = |(side, first): (usize, &Vec<Point>)| {
        let (mut own, mut length) = (Vec::new(), first.len());
        for set in &sets {
            let turns = set
                .get(side)
                .ok_or("each item needs a route for every player")?;
            let route = trace(board, turns, MAX_LENGTH)?;
            length += route.len();
            if length > MAX_LENGTH {
                return Err(format!(
                    "a side's routes may have at most {MAX_LENGTH} squares in all"
                ));
            }
            own.push(route);
        }
        Ok(own)
    };
    let all: Result<_, String> = routes.iter().enumerate().map(of_side).collect();
    all.map_err(Unplayable::blame("other-routes"))
}

pub fn routes(
    settings: &Settings,
    board: &Board,
    sides: usize,
) -> Result<Vec<Vec<Point>>, Unplayable> {
    let mut routes = match by_side(settings.value("routes")) {
        Some(written) => written
            .iter()
            .take(sides)
            .map(|turns| trace(board, turns, MAX_LENGTH))
            .collect(),
        None => winding(board),
    }
    .map_err(Unplayable::blame("routes"))?;
    if routes.len() < sides {
        return Err(Unplayable::new(
            "routes",
            format!("{sides} players need {sides} routes"),
        ));
    }
    if settings.is("loop-direction", "as-routes")? {
        return Ok(routes);
    }
    let mut first = None;
    for route in &mut routes {
        let circuit = circuit(route)
            .ok_or_else(|| Unplayable::new("loop-direction", "a route passes no square twice"))?;
        let circuit = &mut route[circuit];
        let clockwise = is_clockwise(board, circuit);
        let wanted = if settings.is("loop-direction", "same")? {
            first
        } else {
            first.map(|first: bool| !first)
        };
        if wanted == Some(!clockwise) && !settings.is("loop-direction", "chosen")? {
            circuit.reverse();
        }
        first.get_or_insert(clockwise);
    }
    Ok(routes)
}

fn winding(board: &Board) -> Result<Vec<Vec<Point>>, String> {
    let upwards = board.points().sorted_by(|&one, &other| {
        let ((x, y), (other_x, other_y)) = (board.position(one), board.position(other));
        y.total_cmp(&other_y).then(x.total_cmp(&other_x))
    });
    let points: Vec<Point> = upwards.collect();
    check_length(&points, MAX_LENGTH)?;
    let mut rows: Vec<Vec<Point>> = points
        .chunk_by(|&one, &other| level(board, one, other))
        .map(<[Point]>::to_vec)
        .collect();
    if rows.len() < 2 || !rows.iter().map(Vec::len).all_equal() {
        return Err("\"winding\" needs a board of two or more equal rows".to_owned());
    }
    rows.iter_mut()
        .skip(1)
        .step_by(2)
        .for_each(|row| row.reverse());
    Ok(vec![
        rows.concat(),
        rows.into_iter().rev().flatten().collect(),
    ])
}

fn level(board: &Board, one: Point, other: Point) -> bool {
    (board.position(one).1 - board.position(other).1).abs() < 0.01
}

/// For each side, where each of its pieces begins.
pub fn starts(
    settings: &Settings,
    board: &Board,
    routes: &[Vec<Point>],
    pieces: usize,
) -> Result<Vec<Vec<Progress>>, Unplayable> {
    let in_hand = settings.is("start", "hand")?;
    let written = by_side(settings.value("start"));
    let start = |(side, route): (usize, &Vec<Point>)| match &written {
        Some(sides) => {
            let names = sides.get(side).filter(|names| names.len() == pieces);
            let names = names.ok_or_else(|| {
                format!(
                    "each of {} players needs {pieces} squares, one for each piece",
                    routes.len()
                )
            })?;
            names.iter().map(|name| place(board, route, name)).collect()
        }
        None if in_hand => Ok(vec![HAND; pieces]),
        None => row_ends(board, route, pieces),
    };
    let starts: Result<_, String> = routes.iter().enumerate().map(start).collect();
    starts.map_err(Unplayable::blame("start"))
}

fn place(board: &Board, route: &[Point], name: &str) -> Result<Progress, String> {
    let point = board.require(name)?;
    let index = route.iter().position(|&on_route| on_route == point);
    index
        .map(|index| index as Progress + 1)
        .ok_or_else(|| format!("{name} is not on its player's route"))
}

fn row_ends(board: &Board, route: &[Point], pieces: usize) -> Result<Vec<Progress>, String> {
    let row = route
        .chunk_by(|&one, &other| level(board, one, other))
        .next()
        .map_or(0, <[Point]>::len);
    if row < pieces {
        return Err(format!(
            "a route begins with a row of {row}, too short for {pieces} pieces"
        ));
    }
    let places = (1..=pieces.div_ceil(2)).chain(row + 1 - pieces / 2..=row);
    Ok(places.map(|place| place as Progress).collect())
}

/// The first stretch of a route that ends where it began.
pub fn circuit(route: &[Point]) -> Option<RangeInclusive<usize>> {
    (1..route.len())
        .find_map(|end| Some(route[..end].iter().position(|&point| point == route[end])?..=end))
}

fn is_clockwise(board: &Board, circuit: &[Point]) -> bool {
    let corners = circuit.iter().map(|&point| board.position(point));
    corners
        .clone()
        .zip(corners.skip(1))
        .map(|((x, y), (next_x, next_y))| x * next_y - next_x * y)
        .sum::<f32>()
        < 0.0
}
