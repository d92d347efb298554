//! The position in which a leaping game begins.

use itertools::Itertools;

use super::state::State;
use super::{FAR, NEAR};
use crate::game::board::PointSet;
use crate::game::hopping::Heading;
use crate::game::{Board, Point};
use crate::rule::{Settings, Unplayable, Value, each, listed};

/// The rule `start`.
pub enum Layout {
    Half { right: bool },
    Rows(Vec<usize>),
    Points(Vec<String>),
}

impl Layout {
    pub fn read(value: &Value) -> Result<Layout, String> {
        let row = |row: &Value| {
            usize::try_from(row.as_integer()?)
                .ok()
                .filter(|&row| row > 0)
        };
        let layout = match value {
            Value::String(half) if half == "half-right" => Some(Layout::Half { right: true }),
            Value::String(half) if half == "half-left" => Some(Layout::Half { right: false }),
            Value::Table(table) if table.len() == 1 => table
                .get("rows")
                .and_then(|rows| each(rows, row))
                .map(Layout::Rows),
            _ => each(value, |name| name.as_str().map(str::to_owned)).map(Layout::Points),
        };
        layout.ok_or_else(|| format!("{value} is not \"half-right\", \"half-left\", a value such as {{ rows = [2, 3] }} or a list of points"))
    }

    pub fn words(&self) -> String {
        match self {
            Layout::Half { right } => format!(
                "Each side fills its half of the board, and the middle row to the {} of the centre",
                if *right { "right" } else { "left" }
            ),
            Layout::Rows(rows) => format!(
                "Each side fills these rows, counted from its own edge: {}",
                listed(rows, "and")
            ),
            Layout::Points(points) => format!("{{side0}} on {}", listed(points, "and")),
        }
    }
}

/// The points in rows, from the bottom up.
pub fn rows(board: &Board) -> Vec<PointSet> {
    let upwards = board
        .points()
        .sorted_by(|&one, &other| board.position(one).1.total_cmp(&board.position(other).1))
        .collect_vec();
    let rows = upwards.chunk_by(|&low, &high| !Heading::Forward.allows(board, low, high, true));
    rows.map(|row| row.iter().copied().collect()).collect()
}

pub fn start(settings: &Settings, board: &Board) -> Result<State, Unplayable> {
    let wanted: u8 = settings.number("pieces")?;
    let mut near = near_points(settings, board)?;
    let missing = u32::from(wanted).saturating_sub(near.len());
    near = near
        | settings
            .points("extra-start", board)?
            .into_iter()
            .take(missing as usize)
            .collect();
    let has_reserve = settings.is("replacement", "reserve")?;
    let reserve = u32::from(wanted).checked_sub(near.len());
    let reserve = reserve.filter(|&reserve| !near.is_empty() && (reserve == 0 || has_reserve));
    let reserve = reserve.ok_or_else(|| {
        Unplayable::new(
            "start",
            format!("it has {} points for {wanted} pieces", near.len()),
        )
    })?;
    let far = far_points(settings, board, near)?;
    if let Some(point) = (near & far).next() {
        return Err(Unplayable::new(
            "start",
            format!("both sides start on {}", board.name(point)),
        ));
    }
    Ok(State::new(
        [near, far],
        reserve as u8,
        if settings.is("first", "far")? {
            FAR
        } else {
            NEAR
        },
    ))
}

fn near_points(settings: &Settings, board: &Board) -> Result<PointSet, Unplayable> {
    match Layout::read(settings.value("start")).map_err(Unplayable::blame("start"))? {
        Layout::Points(_) => settings.point_set("start", board),
        Layout::Rows(numbers) => {
            let rows = rows(board);
            numbers.iter().try_fold(PointSet::EMPTY, |points, number| {
                let row = rows.get(number - 1).ok_or_else(|| {
                    Unplayable::new("start", format!("the board has no row {number}"))
                })?;
                Ok(points | *row)
            })
        }
        Layout::Half { right } => {
            let is_near = |point: Point| -> Result<bool, Unplayable> {
                let opposite = opposite(board, point)?;
                let below = |one, other| Heading::Forward.allows(board, one, other, true);
                let beside = point != opposite
                    && (board.position(point).0 > board.position(opposite).0) == right;
                Ok(below(point, opposite) || !below(opposite, point) && beside)
            };
            board
                .points()
                .filter_map(|point| is_near(point).map(|near| near.then_some(point)).transpose())
                .collect()
        }
    }
}

fn far_points(settings: &Settings, board: &Board, near: PointSet) -> Result<PointSet, Unplayable> {
    match settings.points("far-start", board)? {
        listed if listed.is_empty() => near.map(|point| opposite(board, point)).collect(),
        listed if listed.len() == near.count() => Ok(listed.into_iter().collect()),
        listed => Err(Unplayable::new(
            "far-start",
            format!(
                "it has {} points, and `start` has {}",
                listed.len(),
                near.len()
            ),
        )),
    }
}

fn opposite(board: &Board, point: Point) -> Result<Point, Unplayable> {
    board.opposite(point).ok_or_else(|| {
        let message = format!(
            "no point lies opposite {}; list the points, and give `far-start` too",
            board.name(point)
        );
        Unplayable::new("start", message)
    })
}
