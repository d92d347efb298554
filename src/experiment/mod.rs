//! Does it matter? Plays each doubtful rule of a ruleset against its other values.

mod design;
mod likeness;
mod plan;
mod played;
mod queue;
mod report;
pub mod statistics;
mod strengths;
#[cfg(test)]
mod tests;
mod wording;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

pub use design::{Design, Players, Rival};
pub use plan::is_askable;
pub use queue::{End, Queue, Status};
pub use report::{Figure, Report, Trial};
pub use wording::wait;

use self::design::Stage;
use self::plan::{Arm, Plan};
use self::played::Played;
use self::statistics::Sample;
use crate::ruleset::Ruleset;

/// How many games of each value are held in memory before they are counted.
const BATCH: u64 = 1024;

/// An experiment under way. Each stage plays more games, and gives a sharper report.
pub struct Experiment<'a> {
    ruleset: &'a Ruleset,
    design: &'a Design,
    plan: Plan,
    stages: Vec<Stage>,
    reached: usize,
    /// By kind of player, and then by arm.
    samples: [Vec<Sample>; Players::ALL.len()],
}

impl<'a> Experiment<'a> {
    pub fn new(ruleset: &'a Ruleset, design: &'a Design) -> Result<Self, String> {
        design.check(ruleset)?;
        let plan = Plan::make(ruleset, design)?;
        let sample = |arm: &Arm| Sample::of(&arm.game).with_other_sides(arm.has_other_sides);
        let empty = |_| plan.arms.iter().map(sample).collect();
        Ok(Self {
            ruleset,
            design,
            stages: design.stages(),
            reached: 0,
            samples: Players::ALL.map(empty),
            plan,
        })
    }

    /// Plays the next stage on the current rayon pool. `None` after the last, or when `pace` calls it off.
    /// That is called often, with a guess at the share of all the work that is done.
    pub fn advance(&mut self, pace: &(dyn Fn(f64) -> ControlFlow<()> + Sync)) -> Option<Report> {
        let Stage { players, games, .. } = *self.stages.get(self.reached)?;
        let (design, arms) = (self.design, &self.plan.arms);
        let count = arms.len() as u64;
        let work = |games: &dyn Fn(Players) -> u64| -> u64 {
            let each = Players::ALL.map(|players| games(players) * design.cost(players));
            count * each.iter().sum::<u64>()
        };
        let played = |players: Players| self.samples[players as usize][0].played();
        let total = work(&|players| design.games(players)) as f64;
        let (done, first) = (AtomicU64::new(work(&played)), played(players));
        let pace = || pace(done.load(Ordering::Relaxed) as f64 / total);

        // The values take turns, so that the time spent so far foretells the rest.
        let play = |number: u64| {
            let (game, player) = (
                &arms[(number % count) as usize].game,
                design.player(players),
            );
            let played = Played::of(game, player, design.seed, number / count, &pace);
            done.fetch_add(design.cost(players), Ordering::Relaxed);
            played.continue_value()
        };
        for start in (first..games).step_by(BATCH as usize) {
            let numbers = start * count..games.min(start + BATCH) * count;
            let batch: Vec<Played> = numbers.into_par_iter().map(play).collect::<Option<_>>()?;
            for (arm, game) in (0..arms.len()).cycle().zip(&batch) {
                self.samples[players as usize][arm].add(game);
            }
        }
        self.reached += 1;
        Some(Report::of(self))
    }
}
