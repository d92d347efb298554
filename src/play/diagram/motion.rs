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
        let mut show = |point: Point, count: u32, may_grow: bool| {
            let shown = &mut shown[usize::from(point)];
            if count < *shown || (may_grow && count > *shown) {
                *shown = count;
                let at = canvas.at(point);
                counts.push(json!([at.x, at.y, count]));
            }
        };
        for &(point, count) in &stage.counts {
            show(point, count, true);
        }
        // Whatever else has moved leaves its hole before it arrives in another.
        for may_grow in [false, true] {
            for point in board.points() {
                show(point, held(&stage.scene, point), may_grow);
            }
        }
    }
    Some(json!({ "step": index + 1, "counts": counts }))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::play::Player;
    use crate::play::tests::{far_off, rulesets};
    use crate::ruleset::Variant;

    #[test]
    fn a_sowing_in_motion_shows_no_counter_twice() {
        for ruleset in rulesets("evidence/rulesets/sowing") {
            let game = ruleset.game(&Variant::default()).unwrap();
            let mut replay = Replay::new(&game, 1);
            let in_play = |scene: &Scene| -> u32 {
                let beside = scene.trays.iter().map(|own| own.count);
                scene.stacks.iter().map(|own| own.count).chain(beside).sum()
            };
            for step in 1..=30 {
                let before = replay.scene();
                if replay.play_computer(Player::Random, far_off()).is_err() {
                    break;
                }
                let (canvas, mut shown) = (Canvas::of(replay.board()), HashMap::new());
                for stack in &before.stacks {
                    let at = canvas.at(stack.point);
                    shown.insert((json!(at.x), json!(at.y)), u64::from(stack.count));
                }
                let beat = sowing(&replay, step - 1).unwrap_or_default();
                for change in beat["counts"].as_array().into_iter().flatten() {
                    shown.insert(
                        (change[0].clone(), change[1].clone()),
                        change[2].as_u64().unwrap(),
                    );
                    let most = in_play(&before).max(in_play(&replay.scene()));
                    assert!(
                        shown.values().sum::<u64>() <= most.into(),
                        "{}, step {step}",
                        ruleset.id()
                    );
                }
            }
        }
    }
}
