//! The position in which a hunt begins.

use super::state::State;
use super::{HUNTERS, PREY};
use crate::game::{Board, Point, seat};
use crate::rule::{Settings, Unplayable};

pub fn start(settings: &Settings, board: &Board) -> Result<State, Unplayable> {
    let mut state = State::empty(if settings.is("first", "prey")? {
        PREY
    } else {
        HUNTERS
    });
    let hunters = settings.points("hunter-start", board)?;
    let wanted: u8 = settings.number("hunters")?;
    if hunters.is_empty() {
        state.hands[seat(HUNTERS)] = wanted;
    } else if hunters.len() != usize::from(wanted) {
        return Err(Unplayable::new(
            "hunter-start",
            format!("{} points are given for {wanted} hunters", hunters.len()),
        ));
    }
    for point in hunters {
        state.put(HUNTERS, point, 1);
    }
    set_out_prey(settings, board, &mut state)?;
    Ok(state)
}

fn set_out_prey(settings: &Settings, board: &Board, state: &mut State) -> Result<(), Unplayable> {
    let stacks = stacks(settings, board)?;
    let placed: usize = stacks.iter().map(|&(_, height)| usize::from(height)).sum();
    let wanted: u8 = settings.number("prey")?;
    let miscount = || {
        Unplayable::new(
            "prey-start",
            format!("{placed} pieces are set out, but there are {wanted}"),
        )
    };
    let left = u8::try_from(placed)
        .ok()
        .and_then(|placed| wanted.checked_sub(placed))
        .ok_or_else(miscount)?;
    let mut extra = Vec::new();
    if stacks.is_empty() || settings.is("extra-prey", "hand")? {
        state.hands[seat(PREY)] = left;
    } else {
        let points = settings.points("extra-prey", board)?;
        extra.extend(
            points
                .get(..left.into())
                .ok_or_else(miscount)?
                .iter()
                .map(|&point| (point, 1)),
        );
    }
    for (rule, stacks) in [("prey-start", stacks), ("extra-prey", extra)] {
        for (point, height) in stacks {
            if state.height(point) > 0 {
                return Err(Unplayable::new(
                    rule,
                    format!("another piece already starts on {}", board.name(point)),
                ));
            }
            state.put(PREY, point, height);
        }
    }
    Ok(())
}

fn stacks(settings: &Settings, board: &Board) -> Result<Vec<(Point, u8)>, Unplayable> {
    let points = settings.points("prey-start", board)?;
    let mut heights: Vec<u8> = settings.numbers("start-stacks")?;
    if heights.is_empty() {
        heights = vec![1; points.len()];
    }
    if heights.len() != points.len() {
        let message = format!(
            "{} stacks are given for {} points",
            heights.len(),
            points.len()
        );
        return Err(Unplayable::new("start-stacks", message));
    }
    if settings.is("stacking", "nowhere")? && heights.iter().any(|&height| height > 1) {
        return Err(Unplayable::new(
            "stacking",
            "the game starts with stacks, so they must be allowed",
        ));
    }
    if let chosen @ [_, ..] = settings.points("smallest-stack", board)?.as_slice() {
        let place = points.iter().position(|point| [*point] == chosen);
        let smallest = (0..heights.len()).min_by_key(|&index| heights[index]);
        let (place, smallest) = place.zip(smallest).ok_or_else(|| {
            Unplayable::new(
                "smallest-stack",
                "it must be one point, among those of `prey-start`",
            )
        })?;
        heights.swap(place, smallest);
    }
    Ok(points.into_iter().zip(heights).collect())
}
