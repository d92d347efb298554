//! The players' holes and tracks as the rules give them, or as they usually are.

use itertools::Itertools;

use super::forms::lists;
use super::holes::MAX_HOLES;
use crate::game::board::Style;
use crate::game::{Board, Point, Side};
use crate::rule::{Settings, Unplayable};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Station {
    Hole(Point),
    /// `None` is the sower's own.
    Store(Option<Side>),
}

/// Each list has one item for each player, and none of those is without a hole.
pub struct Plan {
    pub owners: Vec<Vec<Point>>,
    pub tracks: Vec<Vec<Station>>,
    pub four_rows: bool,
    pub is_plain: bool,
    /// Each store lies before its owner's holes, and not after them.
    pub stores_left: bool,
    pub has_stores: bool,
}

impl Plan {
    pub fn read(settings: &Settings, board: &Board) -> Result<Plan, Unplayable> {
        if board.style != Style::Holes || !(2..=MAX_HOLES).contains(&board.places.len()) {
            let message = format!(
                r#"sowing needs {{ shape = "holes" }}, or a drawn board with style = "holes", of 2 to {MAX_HOLES} holes"#
            );
            return Err(Unplayable::new("board", message));
        }
        let (players, rows) = (settings.number("players")?, rows(board));
        let given = tracks(settings, board, players).map_err(Unplayable::blame("track"))?;
        let named = owners(settings, board, players).map_err(Unplayable::blame("owners"))?;
        let is_plain = given.is_empty() && named.is_empty() && players == 2 && rows.len() != 1;
        let mut tracks = if given.is_empty() {
            usual_tracks(&rows, players)?
        } else {
            given
        };
        let owners = if named.is_empty() {
            shared_out(&tracks)?
        } else {
            named
        };
        let is_said_left = settings.is("store-side", "left")?;
        for (track, own) in tracks.iter_mut().zip(&owners) {
            let is_own = |at: &Station| matches!(at, Station::Hole(point) if own.contains(point));
            if let Some(point) = own.iter().find(|&&at| !track.contains(&Station::Hole(at))) {
                let message = format!("{} is not on its owner's track", board.name(*point));
                return Err(Unplayable::new("owners", message));
            }
            if settings.flag("sow-store") && !track.contains(&Station::Store(None)) {
                let last = track.iter().rposition(is_own).unwrap_or_default();
                let first = track.iter().position(is_own).unwrap_or_default();
                let place = if is_said_left { first } else { last + 1 };
                track.insert(place, Station::Store(None));
            }
        }
        let stores_left = is_store_left(&tracks[0], &owners[0]).unwrap_or(is_said_left);
        if is_said_left && !stores_left {
            let message = "the `track` puts the stores at the right";
            return Err(Unplayable::new("store-side", message));
        }
        let is_sown = tracks
            .iter()
            .flatten()
            .any(|at| matches!(at, Station::Store(_)));
        Ok(Plan {
            has_stores: settings.has_stores || is_said_left || is_sown,
            stores_left,
            four_rows: rows.len() == 4,
            is_plain,
            owners,
            tracks,
        })
    }
}

/// `None` unless the first player's track passes their store at one end of their holes.
fn is_store_left(track: &[Station], own: &[Point]) -> Option<bool> {
    let is_own =
        |at: usize| matches!(track[at % track.len()], Station::Hole(point) if own.contains(&point));
    let is_store = |at: &Station| matches!(at, Station::Store(None | Some(0)));
    let store = track.iter().position(is_store)?;
    let (before, after) = (is_own(store + track.len() - 1), is_own(store + 1));
    (before != after).then_some(after)
}

/// From South's side and from the left. None if the holes do not fill a rectangle.
fn rows(board: &Board) -> Vec<Vec<Point>> {
    let in_first_row = |&point: &Point| board.position(point).1 == 0.0;
    let columns = board.points().filter(in_first_row).count().max(1);
    let point = |index: usize| {
        let position = ((index % columns) as f32, (index / columns) as f32);
        board.points().find(|&own| board.position(own) == position)
    };
    let size = board.places.len().next_multiple_of(columns);
    let points: Option<Vec<Point>> = (0..size).map(point).collect();
    let points = points.unwrap_or_default();
    points.chunks(columns).map(<[Point]>::to_vec).collect()
}

fn usual_tracks(rows: &[Vec<Point>], players: usize) -> Result<Vec<Vec<Station>>, Unplayable> {
    let round = |out: &[Point], back: &[Point]| {
        let points = out.iter().chain(back.iter().rev());
        points.copied().map(Station::Hole).collect_vec()
    };
    match rows {
        [only] => Ok(vec![round(only, &[]); players]),
        [south, north] => Ok(vec![round(south, north); players]),
        [outer, inner, far_inner, far_outer] if players == 2 => {
            let mut north = round(far_inner, far_outer);
            north.rotate_left(far_inner.len());
            Ok(vec![round(outer, inner), north])
        }
        _ => Err(Unplayable::new(
            "board",
            "only one or two rows, or four rows for two players, can do without a `track`",
        )),
    }
}

/// Players with tracks apart have those. One track is divided equally, from its start.
fn shared_out(tracks: &[Vec<Station>]) -> Result<Vec<Vec<Point>>, Unplayable> {
    let point = |station: &Station| match *station {
        Station::Hole(point) => Some(point),
        Station::Store(_) => None,
    };
    let holes = |track: &Vec<Station>| track.iter().filter_map(point).collect_vec();
    let holes = tracks.iter().map(holes).collect_vec();
    let (count, players) = (holes[0].len(), tracks.len());
    if holes.iter().flatten().all_unique() && holes.iter().all(|own| !own.is_empty()) {
        Ok(holes)
    } else if count > 0 && count.is_multiple_of(players) {
        let shares = holes[0].chunks(count / players);
        Ok(shares.map(<[Point]>::to_vec).collect())
    } else {
        let message = format!("{count} holes cannot be divided among {players}; give `owners`");
        Err(Unplayable::new("players", message))
    }
}

fn tracks(settings: &Settings, board: &Board, players: usize) -> Result<Vec<Vec<Station>>, String> {
    let station = |name: &str| match (name, name.strip_prefix("store-").map(str::parse::<Side>)) {
        ("store", _) => Ok(Station::Store(None)),
        (_, Some(Ok(side))) if (1..=players).contains(&usize::from(side)) => {
            Ok(Station::Store(Some(side - 1)))
        }
        _ => board.require(name).map(Station::Hole),
    };
    let track = |names: Vec<&str>| match names.iter().duplicates().next() {
        Some(name) => Err(format!("{name} is listed twice")),
        None => names.into_iter().map(station).collect(),
    };
    let tracks = lists(settings.value("track")).into_iter().flatten();
    let tracks: Vec<Vec<Station>> = tracks.map(track).try_collect()?;
    match tracks.len() {
        1 => Ok(vec![tracks[0].clone(); players]),
        count if count == 0 || count == players => Ok(tracks),
        _ => Err(format!(
            "give one track, or one for each of {players} players"
        )),
    }
}

fn owners(settings: &Settings, board: &Board, players: usize) -> Result<Vec<Vec<Point>>, String> {
    let names = lists(settings.value("owners")).unwrap_or_default();
    if let Some(name) = names.iter().flatten().duplicates().next() {
        return Err(format!("{name} is listed twice"));
    }
    if !names.is_empty() && names.len() != players {
        return Err(format!("give a list for each of {players} players"));
    }
    let points = |own: &Vec<&str>| own.iter().map(|name| board.require(name)).collect();
    names.iter().map(points).collect()
}
