//! The latest moves as beats in the picture's coordinates, which the page's script plays over the board.

use serde_json::{Value, json};

use super::canvas::{At, Canvas};
use super::{Diagram, Look, way};
use crate::game::{Gesture, Point, Scene, Spot};
use crate::play::Replay;
use crate::play::news::count_on;
use crate::rule::Names;

const MOST_STEPS: usize = 6;
/// After so many laps of one move, the board jumps to its end.
const MOST_LAPS: usize = 12;

/// Each beat has the number of its step, from 1. `static/play-motion.js` says what else.
pub fn beats(names: &Names, replay: &Replay) -> Value {
    let steps = replay.steps().iter().enumerate().rev();
    let latest = steps.filter(|(_, step)| !step.is_throw()).take(MOST_STEPS);
    let mut beats: Vec<Value> = latest
        .filter_map(|(index, _)| sowing(replay, index).or_else(|| moving(names, replay, index)))
        .collect();
    beats.reverse();
    beats.into()
}

fn pair(at: At) -> Value {
    json!([at.x, at.y])
}

fn moving(names: &Names, replay: &Replay, index: usize) -> Option<Value> {
    let step = &replay.steps()[index];
    let taken = &step.action.account.captured;
    let (from, to) = match step.action.gesture {
        Gesture::Move(from, to) => (Some(from), Some(to)),
        Gesture::Touch(Spot::Point(point)) if taken.contains(&point) => (None, None),
        Gesture::Touch(spot) => (None, Some(spot)),
        Gesture::Button(_) => return None,
    };
    let scenes = [index, index + 1].map(|steps| replay.scene_after(steps));
    // Where a point is drawn can depend on what stands on it.
    let [before, after] = scenes
        .each_ref()
        .map(|scene| Diagram::small(names, replay.board(), scene, "").canvas);
    let is_emptied = |point| count_on(&scenes[1], point, Some(step.side)) == 0;
    let way = way(step, replay.board(), &after);
    let corners = way.iter().take(way.len().saturating_sub(1)).skip(1);
    Some(json!({
        "step": index + 1,
        "by": corners.copied().map(pair).collect::<Value>(),
        "fill": Look::of(names, step.side).fill,
        "from": from.and_then(|spot| before.spot(spot)).map(pair),
        "to": to.and_then(|spot| after.spot(spot)).map(pair),
        "leaves": matches!(from, Some(Spot::Point(point)) if is_emptied(point)),
        "taken": taken.iter().map(|&point| pair(before.at(point))).collect::<Value>(),
    }))
}

/// Holes with their new counts, in the order in which they change.
fn sowing(replay: &Replay, index: usize) -> Option<Value> {
    let stages = replay.stages_of(index);
    let before = replay.scene_after(index);
    if stages.is_empty() || before.stacks.iter().all(|stack| stack.side.is_some()) {
        return None;
    }
    let (board, canvas) = (replay.board(), Canvas::of(replay.board()));
    let held = |scene: &Scene, point: Point| -> u32 {
        let stacks = scene.stacks.iter().filter(|stack| stack.point == point);
        stacks.map(|stack| stack.count).sum()
    };
    let mut shown: Vec<u32> = board.points().map(|point| held(&before, point)).collect();
    let mut counts = Vec::new();
    for stage in stages.iter().take(MOST_LAPS) {
        let path = stage.scene.routes.iter().flat_map(|route| &route.points);
        let sown = path.enumerate().map(|(place, &point)| (point, place > 0));
        for (point, is_dropped) in sown.chain(board.points().map(|point| (point, false))) {
            let shown = &mut shown[usize::from(point)];
            // A hole that the lap captures gets its counter first.
            let count = held(&stage.scene, point).max(if is_dropped { *shown + 1 } else { 0 });
            if count != *shown {
                *shown = count;
                let at = canvas.at(point);
                counts.push(json!([at.x, at.y, count]));
            }
        }
    }
    Some(json!({ "step": index + 1, "counts": counts }))
}
