//! Routes: from the turning points that a ruleset gives to every square on the way.

use crate::game::rule::each;
use crate::game::{Board, Point, Settings, Unplayable, Value};

/// A piece's place on its route fits in a byte, with room for the hand and for home.
const MAX_LENGTH: usize = 250;

fn read(value: &Value) -> Result<Vec<Vec<&str>>, String> {
    each(value, |route| each(route, Value::as_str).filter(|turns| turns.len() > 1))
        .ok_or_else(|| "routes are one list of two or more squares for each side, such as [[\"a1\", \"h1\"], [\"a2\", \"h2\"]]".to_owned())
}

pub fn words(value: &Value) -> Result<String, String> {
    Ok(format!(
        "By {}",
        read(value)?
            .iter()
            .map(|turns| turns.join("–"))
            .collect::<Vec<_>>()
            .join("; by ")
    ))
}

pub fn routes(
    settings: &Settings,
    board: &Board,
    sides: usize,
) -> Result<Vec<Vec<Point>>, Unplayable> {
    let unplayable = |message| Unplayable::new("routes", message);
    let written = read(settings.value("routes")).map_err(unplayable)?;
    let written = written
        .get(..sides)
        .ok_or_else(|| unplayable(format!("{sides} players need {sides} routes")))?;
    let mut routes = written
        .iter()
        .map(|turns| trace(board, turns))
        .collect::<Result<Vec<_>, _>>()
        .map_err(unplayable)?;
    if !settings.is("loop-direction", "as-routes") {
        let mut first = None;
        for route in &mut routes {
            let circuit = circuit(route).ok_or_else(|| {
                Unplayable::new("loop-direction", "a route passes no square twice")
            })?;
            let clockwise = is_clockwise(board, circuit);
            match first {
                None => first = Some(clockwise),
                Some(first) if (first == clockwise) != settings.is("loop-direction", "same") => {
                    circuit.reverse()
                }
                Some(_) => {}
            }
        }
    }
    Ok(routes)
}

fn trace(board: &Board, turns: &[&str]) -> Result<Vec<Point>, String> {
    let mut route: Vec<Point> = Vec::new();
    for name in turns {
        let to = board.require(name)?;
        match route.last() {
            None => route.push(to),
            Some(&from) => route.extend(board.between(from, to).ok_or_else(|| {
                format!(
                    "no line of the board leads from {} to {name}",
                    board.name(from)
                )
            })?),
        }
        if route.len() > MAX_LENGTH {
            return Err(format!("a route may have at most {MAX_LENGTH} squares"));
        }
    }
    Ok(route)
}

/// The first stretch of a route that ends where it began.
fn circuit(route: &mut [Point]) -> Option<&mut [Point]> {
    let (start, end) = (1..route.len()).find_map(|end| {
        Some((
            route[..end].iter().position(|&point| point == route[end])?,
            end,
        ))
    })?;
    Some(&mut route[start..=end])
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
