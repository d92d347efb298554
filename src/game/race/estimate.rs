//! How a race stands: the worth of each piece, less what it risks on the next throw.

use super::course::{Course, HAND, HOME, OUT, Progress, RESTING};
use super::engine::Race;
use super::options::{Finish, Options, Win};
use super::state::{MAX_SIDES, State};
use crate::game::{Game, Side};

/// Entering a piece, and bringing it home, each count as this many steps.
const THRESHOLD: f32 = 6.0;
/// The side about to throw can move out of danger first.
const FOREWARNED: f32 = 0.4;

pub struct Estimate {
    /// Each length of move, with how often it comes in one throw.
    odds: Vec<(u8, f32)>,
    /// By side and progress, from 0 to 1.
    worth: Vec<[f32; 256]>,
}

impl Estimate {
    pub fn new(options: &Options, courses: &[[Course; 2]], odds: Vec<(u8, f32)>) -> Estimate {
        Estimate {
            worth: courses
                .iter()
                .map(|[course, _]| worth(options, course, &odds))
                .collect(),
            odds,
        }
    }
}

/// By progress, how many values a lone piece must wait for to get home: infinite if it never can.
pub fn waits(options: &Options, course: &Course, odds: &[(u8, f32)]) -> [f32; 256] {
    let mut waits = [f32::INFINITY; 256];
    waits[usize::from(HOME)] = 0.0;
    let total: f32 = odds.iter().map(|(_, chance)| chance).sum();
    let last = course.spans.last().map_or(0, |span| *span.all().end());
    let on_the_way = (0..=last).rev().filter(|&from| course.left(from) > 0);
    for from in on_the_way.chain(RESTING..OUT) {
        let (mut usable, mut onward) = (0.0, total);
        for &(value, chance) in odds {
            if let Ok(to) = course.reach(options, from, value)
                && waits[usize::from(to)].is_finite()
            {
                usable += chance;
                onward += chance * waits[usize::from(to)];
            }
        }
        // Capped, so that a long wait for a rare throw is not taken for an endless one.
        if usable > 0.0 {
            waits[usize::from(from)] = (onward / usable).min(1e9);
        }
    }
    waits
}

/// Half by distance and half by waiting time: a piece that waits leaves the throws to the others.
fn worth(options: &Options, course: &Course, odds: &[(u8, f32)]) -> [f32; 256] {
    let waits = waits(options, course, odds);
    let longest = waits
        .iter()
        .copied()
        .filter(|wait| wait.is_finite())
        .fold(1.0, f32::max);
    std::array::from_fn(|index| match (index as Progress, options.finish) {
        (OUT, _) => 0.0,
        (HAND | RESTING.., Finish::RoundAgain) => 0.85,
        (_, Finish::RoundAgain) | (HOME, _) => 1.0,
        (HAND, _) => 0.0,
        (progress, _) => {
            let run = (f32::from(course.goal.saturating_sub(course.left(progress))) + THRESHOLD)
                / (f32::from(course.goal) + 2.0 * THRESHOLD);
            (run + (1.0 - waits[index] / longest).max(0.0)) / 2.0
        }
    })
}

impl Race {
    /// The share of its task that `side`'s team has done, less that of the best other team.
    pub(super) fn lead(&self, state: &State, side: Side) -> f32 {
        let threats = self.threats(state);
        let members = if self.options.teams { 2.0 } else { 1.0 };
        let mut shares = [0.0; MAX_SIDES];
        for runner in 0..self.options.sides {
            shares[usize::from(self.team(runner))] += self.share(state, runner, &threats) / members;
        }
        let best_rival = self
            .opponents(side)
            .map(|other| shares[usize::from(self.team(other))])
            .fold(0.0, f32::max);
        (shares[usize::from(self.team(side))] - best_rival).clamp(-0.99, 0.99)
    }

    /// By team and point, the chance in 256 that the team's next throw lands there.
    fn threats(&self, state: &State) -> [[u8; 256]; MAX_SIDES] {
        let mut threats = [[0u8; 256]; MAX_SIDES];
        for side in (0..self.options.sides).filter(|_| self.options.capture) {
            let (course, threats) = (
                self.course(state, side),
                &mut threats[usize::from(self.team(side))],
            );
            for stack in self
                .pieces(state, side)
                .chunk_by(u8::eq)
                .filter(|stack| stack[0] < OUT)
            {
                for &(value, chance) in &self.estimate.odds {
                    if let Ok(to) = course.reach(&self.options, stack[0], value) {
                        let threat = &mut threats[usize::from(course.point(to))];
                        *threat = threat.saturating_add((chance * 256.0) as u8);
                    }
                }
            }
        }
        threats
    }

    fn share(&self, state: &State, side: Side, threats: &[[u8; 256]; MAX_SIDES]) -> f32 {
        let (course, worth) = (
            self.course(state, side),
            &self.estimate.worth[usize::from(side)],
        );
        let exposure = if side == state.mover { FOREWARNED } else { 1.0 };
        let (mut sum, mut best) = (0.0, 0.0_f32);
        for stack in self.pieces(state, side).chunk_by(u8::eq) {
            let point = usize::from(course.point(stack[0]));
            let sheltered = !(1..OUT).contains(&stack[0])
                || self.safe[point]
                || (self.options.pairs_protected && stack.len() > 1);
            let rivals = (0..)
                .zip(threats)
                .filter(|&(team, _)| !sheltered && team != self.team(side));
            let risk = (rivals
                .map(|(_, threats)| f32::from(threats[point]))
                .sum::<f32>()
                / 256.0)
                .min(0.9);
            let kept = worth[usize::from(stack[0])] * (1.0 - exposure * risk);
            sum += kept * stack.len() as f32;
            best = best.max(kept);
        }
        if self.options.win == Win::OneHome {
            best
        } else {
            sum / f32::from(self.options.pieces)
        }
    }
}
