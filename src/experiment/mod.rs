//! Does it matter? Plays each doubtful rule of a ruleset against its other values.

mod plan;
mod report;
pub mod statistics;
mod wording;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use report::{Figure, Report, Run, Trial};

use self::plan::Plan;
use crate::experiment::statistics::Sample;
use crate::game::with_game;
use crate::play::{Player, Simulation};
use crate::ruleset::{Reading, Ruleset};

/// Fewer games than this are too few for the intervals of means.
const FEWEST_GAMES: u64 = 30;

/// All that a result depends on, beside the ruleset's revision and the engine's version.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    /// What each other value is set against.
    pub reading: Reading,
    /// Only these rules, if any are named.
    pub rules: Vec<String>,
    pub seed: u64,
    /// Each player, seated on every side, with its number of games for each value.
    pub rounds: Vec<(Player, u64)>,
}

impl Design {
    pub const RANDOM_GAMES: u64 = 10_000;
    pub const SEARCH_GAMES: u64 = 200;
    pub const NODES: u32 = 500;
}

impl Default for Design {
    fn default() -> Self {
        Self {
            reading: Reading::default(),
            rules: Vec::new(),
            seed: 1,
            rounds: vec![
                (Player::Random, Self::RANDOM_GAMES),
                (Player::Search { nodes: Self::NODES }, Self::SEARCH_GAMES),
            ],
        }
    }
}

/// Runs on the current rayon pool. `progress` is told the percent that is done, and can call it off.
pub fn run(
    ruleset: &Ruleset,
    design: &Design,
    progress: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
) -> Result<Option<Report>, String> {
    let plan = Plan::make(ruleset, design)?;
    if design.rounds.is_empty() || design.rounds.iter().any(|&(_, games)| games < FEWEST_GAMES) {
        return Err(format!(
            "Play at least {FEWEST_GAMES} games: fewer give no sound intervals."
        ));
    }
    // A searched game takes far longer than a random one, and progress should say so.
    let cost = |player| {
        if let Player::Search { nodes } = player {
            nodes as usize
        } else {
            1
        }
    };
    let total = plan.arms.len()
        * design
            .rounds
            .iter()
            .map(|&(player, games)| cost(player) * games as usize)
            .sum::<usize>();
    let done = AtomicUsize::new(0);
    let play = |arm: &plan::Arm, &(player, games): &(Player, u64)| {
        let played = || {
            progress((done.fetch_add(cost(player), Ordering::Relaxed) + cost(player)) * 100 / total)
        };
        let simulation = Simulation {
            players: &[player],
            games,
            seed: design.seed,
        };
        with_game!(&arm.game, game => Sample::play(game, &simulation, &played))
    };
    let samples: Option<Vec<Vec<Sample>>> = plan
        .arms
        .iter()
        .map(|arm| design.rounds.iter().map(|round| play(arm, round)).collect())
        .collect();
    Ok(samples.map(|samples| Report::of(ruleset, design, plan, &samples)))
}
