//! A guess at who is winning a hunt, for search to steer by.

use super::ending::Regions;
use super::engine::Hunt;
use super::state::State;
use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::hopping::{Ways, index};
use crate::game::seat;

const CAPTURES: f32 = 0.8;
const STEPS: f32 = 0.04;
const RANGE: f32 = 0.06;
const LURES: f32 = 0.04;

/// The steps open to a hunter that has all the room it needs.
const AMPLE_STEPS: f32 = 8.0;

impl Hunt {
    /// From -1 to 1. Captures count most, then how far the hunters are from being hemmed in.
    pub(super) fn hunters_prospects(&self, state: &State) -> f32 {
        let hunters = state.of(HUNTERS).len().max(1) as f32;
        let captures =
            f32::from(state.captured) / f32::from(self.endings.target.min(self.options.prey));
        let steps: u32 = state
            .of(HUNTERS)
            .map(|point| self.steps(state, HUNTERS, point).len())
            .sum();
        let steps = (steps as f32 / hunters / AMPLE_STEPS).min(1.0);
        let range = self.range(state).len() as f32 / self.board.places.len() as f32;
        let lured = |side| -> f32 {
            state
                .of(side)
                .map(|point| self.lures[seat(side)][index(point)])
                .sum()
        };
        let lures = match self.endings.regions {
            Some(_) => lured(HUNTERS) / hunters - lured(PREY) / f32::from(self.options.prey),
            None => 0.0,
        };
        CAPTURES * captures + STEPS * (steps - 0.5) + RANGE * (range - 0.5) + LURES * lures
    }
}

/// By side and point, from -1 to 1: goals draw their side, and a prison repels the hunters.
pub fn lures(ways: &[Ways; 2], regions: &Regions) -> [[f32; PointSet::CAPACITY]; 2] {
    let hunters = &ways[seat(HUNTERS)];
    let (goal, prison) = (
        nearness(hunters, regions.goals[seat(HUNTERS)]),
        nearness(hunters, regions.prison),
    );
    [
        std::array::from_fn(|point| goal[point] - prison[point]),
        nearness(&ways[seat(PREY)], regions.goals[seat(PREY)]),
    ]
}

/// 1 on the targets, and less with each step away from them.
fn nearness(ways: &Ways, targets: PointSet) -> [f32; PointSet::CAPACITY] {
    let mut nearness = [0.0; PointSet::CAPACITY];
    let (mut edge, mut unreached, mut value) = (targets, !targets, 1.0);
    while !edge.is_empty() {
        edge.for_each(|point| nearness[index(point)] = value);
        edge = unreached
            .filter(|&point| !(ways.steps(point) & edge).is_empty())
            .collect();
        (unreached, value) = (unreached & !edge, value * 0.8);
    }
    nearness
}
