//! The seats, and the pieces as they stand and lie in hand at the start.

use itertools::Itertools;

use super::build::kind;
use super::grid::Survey;
use super::state::{Facing, Kind, Kinds, Piece, State};
use super::written::{self, Army, Facings, Layout, Seat, Start};
use crate::game::{Point, Side};
use crate::rule::{Names, Settings, Unplayable};

/// Which way each side faces.
pub fn seats(settings: &Settings) -> Result<Vec<Facing>, Unplayable> {
    let players: usize = settings.number("players")?;
    let mut seats = written::seats(settings.value("seats")).map_err(Unplayable::blame("seats"))?;
    if seats.is_empty() {
        seats = match players {
            2 => vec![Seat::Bottom, Seat::Top],
            _ => [Seat::Bottom, Seat::Right, Seat::Top, Seat::Left][..players].to_vec(),
        };
    }
    if seats.len() != players {
        return Err(Unplayable::new(
            "seats",
            format!("give a seat for each of the {players} `players`"),
        ));
    }
    Ok(seats.into_iter().map(|seat| seat as Facing).collect())
}

/// Also tells the survey where each side starts, and which ways its pieces face.
pub fn start(settings: &Settings, survey: &mut Survey, royal: Kinds) -> Result<State, Unplayable> {
    let mut state = State::empty(Side::from(settings.is("first", "second")?));
    set_out(&mut state, settings, survey, royal).map_err(Unplayable::blame("start"))?;
    face(&mut state, settings, survey, royal).map_err(Unplayable::blame("facing"))?;
    fill_hands(&mut state, settings, survey.seats.len()).map_err(Unplayable::blame("pieces"))?;
    let faced = state.occupied.map(|point| state.piece(point).facing());
    survey.facings = faced
        .chain(survey.seats.iter().copied())
        .fold(0, |all, facing| all | 1 << facing);
    survey.starts = state.own;
    Ok(state)
}

/// The one for all sides, or this side's own.
fn own<T>(all: &[T], side: Side, sides: usize) -> Result<&T, String> {
    match all {
        [one] => Ok(one),
        _ if all.len() == sides => Ok(&all[usize::from(side)]),
        _ => Err(format!(
            "give one for all sides, or one for each of the {sides} `players`"
        )),
    }
}

fn set_out(
    state: &mut State,
    settings: &Settings,
    survey: &Survey,
    royal: Kinds,
) -> Result<(), String> {
    let start = Start::read(settings.value("start"))?;
    for (side, &facing) in (0..)
        .zip(survey.seats)
        .filter(|_| !start.layouts.is_empty())
    {
        let layout = own(&start.layouts, side, survey.seats.len())?;
        let mirrored = start.mirrored && side % 2 == 1;
        let placed = match layout {
            Layout::Rows(rows) => in_rows(rows, survey, facing, mirrored)?,
            Layout::Points(points) => {
                let turned_for = if start.layouts.len() == 1 { side } else { 0 };
                let named = points
                    .iter()
                    .flat_map(|(kind, points)| points.iter().map(move |name| (kind, name)));
                let placed = |(kind, name): (_, &String)| {
                    survey
                        .turned(name, turned_for, mirrored)
                        .map(|point| (point, kind))
                };
                named.map(placed).try_collect()?
            }
        };
        for (point, name) in placed {
            if state.occupied.contains(point) {
                return Err(format!(
                    "two pieces would start on {}",
                    survey.board.name(point)
                ));
            }
            state.put(
                point,
                Piece::new(side, facing, kind(&settings.names, name)?),
                royal,
            );
        }
    }
    Ok(())
}

fn in_rows<'a>(
    rows: &'a [Vec<(u8, Option<String>)>],
    survey: &Survey,
    facing: Facing,
    mirrored: bool,
) -> Result<Vec<(Point, &'a String)>, String> {
    let (grid, mut placed) = (survey.grid, Vec::new());
    if !grid.has_ranks() || grid.is_round() {
        return Err("this board has no `rows`, so give the `points`".to_owned());
    }
    for (rank, runs) in (0..).zip(rows) {
        let row = runs
            .iter()
            .flat_map(|(count, kind)| std::iter::repeat_n(kind, usize::from(*count)));
        for (file, kind) in (0..i16::MAX).zip(row) {
            let Some(kind) = kind else { continue };
            let seen = if mirrored {
                grid.extent(facing).0 - 1 - file
            } else {
                file
            };
            let missing = || {
                format!(
                    "row {} has no square number {} for the {kind}",
                    rank + 1,
                    file + 1
                )
            };
            placed.push((grid.placed((seen, rank), facing).ok_or_else(missing)?, kind));
        }
    }
    Ok(placed)
}

fn face(
    state: &mut State,
    settings: &Settings,
    survey: &Survey,
    royal: Kinds,
) -> Result<(), String> {
    for (name, facing) in Facings::read(settings.value("facing"))?.points() {
        let point = survey.point(name)?;
        let piece = state
            .at(point)
            .ok_or_else(|| format!("no piece starts on {name}"))?;
        state.put(point, Piece::new(piece.side(), facing, piece.kind()), royal);
    }
    Ok(())
}

fn fill_hands(state: &mut State, settings: &Settings, sides: usize) -> Result<(), String> {
    let (armies, names) = (Army::read(settings.value("pieces"))?, &settings.names);
    for side in 0..sides as Side {
        let too_many = |set: usize, what: &str, count: u8| {
            format!(
                "`start` gives {} {set} {what}, but this rule only {count}",
                names.side(side)
            )
        };
        match own(&armies, side, sides)? {
            &Army::InAll(count) => {
                let set = state.of(side).count();
                let spare = usize::from(count)
                    .checked_sub(set)
                    .ok_or_else(|| too_many(set, "pieces", count))?;
                state.add_to_hand(side, names.kinds().len() as Kind - 1, spare as u8);
            }
            Army::ByKind(counts) => {
                for (kind, count) in (0..).zip(by_kind(counts, names, 0)?) {
                    let (set, plural) = (
                        state.count(side, kind),
                        &names.kinds()[usize::from(kind)].plural,
                    );
                    let spare = usize::from(count)
                        .checked_sub(set)
                        .ok_or_else(|| too_many(set, plural, count))?;
                    state.add_to_hand(side, kind, spare as u8);
                }
            }
        }
        if state.strength(side) == 0 {
            return Err(format!("{} has no piece", names.side(side)));
        }
    }
    Ok(())
}

/// A number for every kind, in their order.
pub fn by_kind(numbers: &[(String, u8)], names: &Names, usual: u8) -> Result<Vec<u8>, String> {
    let mut all = vec![usual; names.kinds().len()];
    for (name, number) in numbers {
        all[usize::from(kind(names, name)?)] = *number;
    }
    Ok(all)
}
