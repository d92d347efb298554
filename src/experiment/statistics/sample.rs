//! Many games under one set of rules.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::Estimate;
use crate::game::{Game, Outcome, Side};
use crate::play::{Playout, Playouts, Simulation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The share of games won by the team that this side leads.
    Wins(Side),
    Draws,
    Unfinished,
    Length,
    Captures,
}

impl Measure {
    pub fn is_share(self) -> bool {
        !matches!(self, Self::Length | Self::Captures)
    }
}

#[derive(Debug, PartialEq)]
pub struct Sample {
    /// The side that leads each team.
    pub(super) teams: Vec<Side>,
    /// In the order of their numbers, whichever thread played them.
    pub(super) games: Vec<Playout>,
}

impl Sample {
    /// Runs on the current rayon pool. `played` is called after each game, and can call the whole thing off.
    pub fn play<G: Game>(
        game: &G,
        simulation: &Simulation,
        played: &(dyn Fn() -> ControlFlow<()> + Sync),
    ) -> Option<Self> {
        let play = |playouts: &mut Playouts<G>, index| {
            let playout = playouts.play(simulation.players, simulation.seed, index);
            played().is_continue().then_some(playout)
        };
        let games = (0..simulation.games)
            .into_par_iter()
            .map_init(|| Playouts::new(game), play)
            .collect::<Option<_>>()?;
        Some(Self {
            teams: (0..game.sides())
                .filter(|&side| game.team(side) == side)
                .collect(),
            games,
        })
    }

    pub fn measures(&self) -> impl Iterator<Item = Measure> {
        let wins = self.teams.iter().map(|&side| Measure::Wins(side));
        wins.chain([
            Measure::Draws,
            Measure::Unfinished,
            Measure::Length,
            Measure::Captures,
        ])
    }

    /// Shares of wins cannot be set against each other when the teams are not the same.
    pub fn is_comparable(&self, other: &Self, measure: Measure) -> bool {
        self.teams == other.teams || !matches!(measure, Measure::Wins(_))
    }

    pub fn estimate(&self, measure: Measure, critical: f64) -> Estimate {
        let total = self.games.len() as u64;
        let share = |outcome| {
            Estimate::share(
                self.games
                    .iter()
                    .filter(|game| game.outcome == outcome)
                    .count() as u64,
                total,
                critical,
            )
        };
        let mean = |of: fn(&Playout) -> u32| {
            let values = self.games.iter().map(|game| u64::from(of(game)));
            Estimate::mean(
                values.clone().sum(),
                values.map(|value| value * value).sum(),
                total,
                critical,
            )
        };
        match measure {
            Measure::Wins(side) => share(Outcome::Win(side)),
            Measure::Draws => share(Outcome::Draw),
            Measure::Unfinished => share(Outcome::Unfinished),
            Measure::Length => mean(|game| game.actions),
            Measure::Captures => mean(|game| game.captures),
        }
    }
}
