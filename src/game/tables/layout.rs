//! Each side's route and starting points, from what a ruleset writes.

use itertools::Itertools;

use super::state::{Force, HAND, MAX_LENGTH, OFF, Place};
use crate::game::board::Style;
use crate::game::track::{Span, by_side, in_words, trace};
use crate::game::{Board, Point};
use crate::rule::{Form, Settings, Unplayable, Value, each, listed};

pub const FORMS: &[Form] = &[("routes", route_words), ("start", start_words)];

/// Corners are near (the first side's) or far, and left or right as the first side sees them.
const NEAR_LEFT: usize = 0;
const NEAR_RIGHT: usize = 1;
const FAR_LEFT: usize = 2;
const FAR_RIGHT: usize = 3;
const HORSESHOE: &[usize] = &[FAR_RIGHT, FAR_LEFT, NEAR_LEFT, NEAR_RIGHT];

/// Each name, its sentence, and the corners of both routes.
const NAMED: [(&str, &str, [&[usize]; 2]); 4] = [
    (
        "opposite",
        "The sides go round the board in opposite directions, each ending where the other starts",
        [HORSESHOE, &[NEAR_RIGHT, NEAR_LEFT, FAR_LEFT, FAR_RIGHT]],
    ),
    (
        "same",
        "Both sides go round the board by the same route",
        [HORSESHOE, HORSESHOE],
    ),
    (
        "diagonal",
        "Both sides go round anticlockwise, from diagonally opposite corners",
        [HORSESHOE, &[NEAR_LEFT, NEAR_RIGHT, FAR_RIGHT, FAR_LEFT]],
    ),
    (
        "own-row",
        "Each side keeps to its own row, and both go the same way along it",
        [&[NEAR_LEFT, NEAR_RIGHT], &[FAR_LEFT, FAR_RIGHT]],
    ),
];

fn route_words(value: &Value) -> Result<String, String> {
    if let Some((_, words, _)) = NAMED.iter().find(|(name, ..)| value.as_str() == Some(name)) {
        return Ok((*words).to_owned());
    }
    let routes = by_side(value)
        .filter(|routes| routes.len() == 2 && routes.iter().all(|turns| turns.len() > 1));
    let routes = routes.ok_or(
        "write \"opposite\", \"same\", \"diagonal\", \"own-row\", or for each of the two sides the points where its route \
         starts, turns and ends, such as [[\"a1\", \"l1\"], [\"a2\", \"l2\"]]",
    )?;
    Ok(in_words(&routes))
}

/// Places by their number on the route or their name on the board, each with its pieces.
type Piles<'a> = Vec<(&'a str, u8)>;

/// One for both sides, or one for each.
fn piles(value: &Value) -> Option<Vec<Piles<'_>>> {
    fn side(value: &Value) -> Option<Piles<'_>> {
        let piles = value.as_table()?.iter().map(|(place, count)| {
            let count = u8::try_from(count.as_integer()?).ok()?;
            (count > 0).then_some((place.as_str(), count))
        });
        piles.collect()
    }
    match value.as_str() {
        Some("hand") => Some(vec![Vec::new()]),
        _ => side(value)
            .map(|both| vec![both])
            .or_else(|| each(value, side).filter(|sides| sides.len() == 2)),
    }
}

fn start_words(value: &Value) -> Result<String, String> {
    let sides = piles(value).ok_or(
        "write \"hand\"; or how many pieces stand on which point of the route, such as { 1 = 2, 12 = 5 }; \
         or a list of two of those, one for each side",
    )?;
    let words = |piles: &Piles| {
        let pile = |&(place, count): &(&str, u8)| match place.parse::<u8>() {
            Ok(_) => format!("{count} on point {place}"),
            Err(_) => format!("{count} on {place}"),
        };
        let in_order = piles
            .iter()
            .sorted_by_key(|(place, _)| place.parse::<u8>().ok());
        match piles.len() {
            0 => "none on the board".to_owned(),
            _ => listed(in_order.map(pile), "and"),
        }
    };
    Ok(match sides.as_slice() {
        [both] if both.is_empty() => "The pieces start off the board".to_owned(),
        [both] => format!(
            "Each side has {}, counted from where its route begins",
            words(both)
        ),
        _ => format!(
            "{{side0}}: {}. {{side1}}: {}",
            words(&sides[0]),
            words(&sides[1])
        ),
    })
}

/// One side's way round the board.
pub struct Course {
    pub route: Vec<Point>,
    pub span: Span,
    /// By place, the same point as a place of the other side, or [`OFF`] if that side never comes there.
    facing: [Place; MAX_LENGTH + 1],
}

impl Course {
    #[inline]
    pub fn length(&self) -> Place {
        self.route.len() as Place
    }

    #[inline]
    pub fn facing(&self, place: Place) -> Place {
        self.facing.get(usize::from(place)).copied().unwrap_or(OFF)
    }

    #[inline]
    pub fn point(&self, place: Place) -> Option<Point> {
        self.route.get(usize::from(place).checked_sub(1)?).copied()
    }

    pub fn place(&self, point: Point) -> Option<Place> {
        place_on(&self.route, point)
    }
}

fn place_on(route: &[Point], point: Point) -> Option<Place> {
    let index = route.iter().position(|&on_route| on_route == point)?;
    Some(index as Place + 1)
}

pub fn courses(settings: &Settings, board: &Board) -> Result<[Course; 2], Unplayable> {
    let route =
        |side| route(settings.value("routes"), board, side).map_err(Unplayable::blame("routes"));
    let routes = [route(0)?, route(1)?];
    Ok([0, 1].map(|side| {
        let mut facing = [OFF; MAX_LENGTH + 1];
        for (place, &point) in facing[1..].iter_mut().zip(&routes[side]) {
            *place = place_on(&routes[1 - side], point).unwrap_or(OFF);
        }
        let length = routes[side].len() as u8;
        Course {
            span: Span {
                base: 0,
                length,
                goal: length + 1,
            },
            route: routes[side].clone(),
            facing,
        }
    }))
}

fn route(value: &Value, board: &Board, side: usize) -> Result<Vec<Point>, String> {
    let named = NAMED.iter().find(|(name, ..)| value.as_str() == Some(name));
    let route = match named {
        Some((name, ..)) if board.style != Style::Tables => {
            return Err(format!(
                "\"{name}\" needs a board of the shape `tables`; on any other, list the points"
            ));
        }
        Some((.., corners)) => {
            let right = char::from(b'a' - 1 + (board.places.len() / 2) as u8);
            let names = [
                "a1".to_owned(),
                format!("{right}1"),
                "a2".to_owned(),
                format!("{right}2"),
            ];
            let turns = corners[side].iter().map(|&corner| names[corner].as_str());
            trace(board, &turns.collect_vec(), MAX_LENGTH)?
        }
        None => {
            let written = by_side(value).unwrap_or_default();
            trace(
                board,
                written.get(side).ok_or("each side needs a route")?,
                MAX_LENGTH,
            )?
        }
    };
    match route.iter().duplicates().next() {
        Some(&twice) => Err(format!("a route passes {} twice", board.name(twice))),
        None => Ok(route),
    }
}

/// Pieces that are given no point start in hand.
pub fn force(
    settings: &Settings,
    board: &Board,
    course: &Course,
    side: usize,
    pieces: u8,
) -> Result<Force, String> {
    let (sides, mut force, mut left) = (
        piles(settings.value("start")).unwrap_or_default(),
        Force::EMPTY,
        pieces,
    );
    for &(name, count) in sides.get(side).or(sides.first()).into_iter().flatten() {
        let place = match name.parse::<Place>() {
            Ok(place) => course.point(place).map(|_| place),
            Err(_) => course.place(board.require(name)?),
        };
        let place = place.ok_or_else(|| format!("point {name} is not on its player's route"))?;
        left = left
            .checked_sub(count)
            .ok_or_else(|| format!("it places more than a player's {pieces} pieces"))?;
        force.add(place, count);
    }
    force.add(HAND, left);
    Ok(force)
}
