//! What has happened since a player's last turn, and what it has cost whom.

use itertools::Itertools;

use super::{Replay, Source, Step};
use crate::game::board::Style;
use crate::game::{Point, Scene, Side, Spot};
use crate::rule::{Names, listed};

/// All that one side took from another, or put in its store.
#[derive(Debug, PartialEq)]
pub struct Total {
    pub text: String,
    /// To the person who plays the computer.
    pub is_loss: bool,
}

/// For whom the news is: the only person, or else whoever is at the screen now.
fn reader(replay: &Replay, human: Option<Side>) -> Option<Side> {
    let last = replay.steps().last().map(|step| step.side);
    human.or(replay.mover()).or(last)
}

/// The index of the first step to tell. That is the start of the reader's last turn, since its
/// outcome has not been seen yet, or its end while the reader is in the middle of another.
pub fn start(replay: &Replay, human: Option<Side>) -> usize {
    let (steps, reader) = (replay.steps(), reader(replay, human));
    let is_own = |step: &Step| Some(step.side) == reader;
    let run_before = |end: usize| {
        steps[..end]
            .iter()
            .rposition(|step| !is_own(step))
            .map_or(0, |index| index + 1)
    };
    let last_act = |end: usize| {
        steps[..end]
            .iter()
            .rposition(|step| is_own(step) && step.source != Source::Forced)
    };
    let Some(act) = last_act(steps.len()) else {
        return 0;
    };
    let own_turn = run_before(act);
    if replay.mover() != reader || !steps[act..].iter().all(is_own) {
        return own_turn;
    }
    last_act(own_turn).map_or(0, |act| {
        act + steps[act..].iter().take_while(|step| is_own(step)).count()
    })
}

/// The steps to mark on the board: the reader's own last turn only until another side has moved.
pub fn unseen<'a>(replay: &'a Replay, human: Option<Side>) -> &'a [Step] {
    let (steps, reader) = (
        &replay.steps()[start(replay, human)..],
        reader(replay, human),
    );
    let answer = steps
        .iter()
        .position(|step| Some(step.side) != reader && step.is_on_board());
    &steps[answer.unwrap_or(0)..]
}

pub(super) fn count_on(scene: &Scene, point: Point, side: Option<Side>) -> u32 {
    let stacks = scene.stacks.iter();
    let there = stacks.filter(|stack| (stack.point, stack.side) == (point, side));
    there.map(|stack| stack.count).sum()
}

/// Some pieces or counters that one step took.
struct Taking {
    captor: Side,
    /// Counters belong to nobody.
    owner: Option<Side>,
    count: u32,
    point: Option<Point>,
}

/// Read from the positions, so that it is the same for every family. `None` if they do not show it.
fn takings(replay: &Replay, index: usize) -> Option<Vec<Taking>> {
    let step = &replay.steps()[index];
    let (before, after) = (replay.scene_after(index), replay.scene_after(index + 1));
    if replay.board().style == Style::Holes && before.trays.iter().all(|tray| tray.pieces.is_none())
    {
        // A new round empties the stores, so they are counted after each part of the move.
        let parts = replay.stages_of(index).into_iter();
        let parts = parts.map(|stage| (stage.scene, stage.account.rules.contains(&"next-round")));
        let scenes = parts.chain([(after, false)]).collect_vec();
        return (0..replay.sides())
            .map(|side| stored(&before, &scenes, side))
            .collect();
    }
    let places = step.action.account.captured.iter().unique();
    let taking = |(&point, owner): (&Point, Side)| Taking {
        captor: step.side,
        owner: Some(owner),
        count: count_on(&before, point, Some(owner)).saturating_sub(count_on(
            &after,
            point,
            Some(owner),
        )),
        point: Some(point),
    };
    let all = places.cartesian_product(0..replay.sides());
    Some(all.map(taking).collect())
}

/// Each scene comes with whether it begins a round. A store that loses counters in play gives no total.
fn stored(before: &Scene, scenes: &[(Scene, bool)], side: Side) -> Option<Taking> {
    let held = |scene: &Scene| {
        let mut trays = scene.trays.iter();
        Some(trays.find(|tray| tray.spot == Spot::Store(side))?.count)
    };
    let (mut last, mut count) = (held(before)?, 0);
    for (scene, is_new_round) in scenes {
        let now = held(scene)?;
        if !is_new_round {
            count += now.checked_sub(last)?;
        }
        last = now;
    }
    Some(Taking {
        captor: side,
        owner: None,
        count,
        point: None,
    })
}

/// Over all the steps from [`start`] on, with the person's own losses first.
pub fn totals(replay: &Replay, names: &Names, human: Option<Side>) -> Vec<Total> {
    let steps = start(replay, human)..replay.steps().len();
    let all: Option<Vec<_>> = steps.map(|index| takings(replay, index)).collect();
    let all = all.unwrap_or_default().into_iter().flatten();
    let all = all.filter(|taking| taking.count > 0);
    let total = |((captor, owner), takings): ((Side, Option<Side>), Vec<Taking>)| {
        let count = takings.iter().map(|taking| taking.count).sum();
        let what = names.count(owner.unwrap_or(captor), count);
        let who = if human == Some(captor) {
            "You".to_owned()
        } else {
            names.side(captor)
        };
        let points = takings.iter().filter_map(|taking| taking.point).unique();
        let places = listed(points.map(|point| replay.board().name(point)), "and");
        let text = match owner {
            None => format!("{who} put {what} in store."),
            Some(owner) if owner == captor => format!("{who} lost {what} on {places}."),
            Some(_) if owner == human => format!("{who} took {what} from you, on {places}."),
            Some(owner) if names.side(owner).eq_ignore_ascii_case(names.pieces(owner)) => {
                format!("{who} took {what}, on {places}.")
            }
            Some(owner) => format!("{who} took {what} from {}, on {places}.", names.side(owner)),
        };
        Total {
            text,
            is_loss: owner.is_some() && owner == human,
        }
    };
    let by_sides = all.into_group_map_by(|taking| (taking.captor, taking.owner));
    let in_order = by_sides.into_iter().sorted_by_key(|(sides, _)| *sides);
    in_order
        .map(total)
        .sorted_by_key(|total| !total.is_loss)
        .collect()
}
