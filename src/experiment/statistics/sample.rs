//! Many games under one set of rules, each different game counted once.

use std::collections::HashSet;

use super::Estimate;
use crate::experiment::played::{MOST_SIDES, Played};
use crate::game::{AnyGame, Outcome, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The share of games won by the team that this side leads.
    Wins(Side),
    /// The share won by the team that moved first (0), second (1) and so on.
    MoverWins(usize),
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

#[derive(Debug, Default)]
pub struct Sample {
    /// The side that leads each team.
    pub(super) teams: Vec<Side>,
    /// Its sides go by other names than the baseline's, so a seat may be another party's.
    has_other_sides: bool,
    lines: HashSet<u64>,
    /// How each game ended, in order, and whether it was the first of its line.
    games: Vec<(Ending, bool)>,
    /// The teams that have moved first, second and so on, as bits.
    movers: [u8; MOST_SIDES],
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ending {
    outcome: Outcome,
    /// The winner's place in the order of moving.
    mover: u8,
    actions: u32,
    captures: u32,
}

impl Sample {
    pub fn of(game: &AnyGame) -> Self {
        let teams = (0..game.sides())
            .filter(|&side| game.team(side) == side)
            .collect();
        Self {
            teams,
            ..Self::default()
        }
    }

    pub fn with_other_sides(self, has_other_sides: bool) -> Self {
        Self {
            has_other_sides,
            ..self
        }
    }

    pub fn add(&mut self, game: &Played) {
        let has_won = |&team: &Side| game.outcome == Outcome::Win(team);
        let mover = game.movers.iter().position(has_won);
        let ending = Ending {
            outcome: game.outcome,
            mover: mover.unwrap_or(game.movers.len()) as u8,
            actions: game.actions,
            captures: game.captures,
        };
        self.games.push((ending, self.lines.insert(game.line)));
        for (seen, &team) in self.movers.iter_mut().zip(&game.movers) {
            *seen |= 1u8.rotate_left(team.into());
        }
    }

    pub fn played(&self) -> u64 {
        self.games.len() as u64
    }

    pub fn distinct(&self) -> u64 {
        self.lines.len() as u64
    }

    /// The team that moves in this place, if it is always the same.
    pub fn mover(&self, place: usize) -> Option<Side> {
        let seen = self.movers.get(place)?;
        seen.is_power_of_two().then(|| seen.ilog2() as Side)
    }

    pub fn measures(&self, by_mover: bool) -> impl Iterator<Item = Measure> {
        let wins = self.teams.iter().enumerate().map(move |(place, &side)| {
            if by_mover {
                Measure::MoverWins(place)
            } else {
                Measure::Wins(side)
            }
        });
        wins.chain([
            Measure::Draws,
            Measure::Unfinished,
            Measure::Length,
            Measure::Captures,
        ])
    }

    /// Shares of wins cannot be set against each other when the teams are not the same.
    pub fn is_comparable(&self, other: &Self, measure: Measure) -> bool {
        (self.teams == other.teams && self.has_other_sides == other.has_other_sides)
            || !matches!(measure, Measure::Wins(_) | Measure::MoverWins(_))
    }

    /// Whether each game ended just as its twin did, which had the same lots and throws.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.games == other.games
    }

    pub fn estimate(&self, measure: Measure, critical: f64) -> Estimate {
        let distinct = self.games.iter().filter(|(_, is_new)| *is_new);
        let values = distinct.map(|(game, _)| game.value(measure));
        let (sum, squares) = values.fold((0, 0), |(sum, squares), value| {
            (sum + value, squares + value * value)
        });
        if measure.is_share() {
            Estimate::share(sum, self.distinct(), critical)
        } else {
            Estimate::mean(sum, squares, self.distinct(), critical)
        }
    }

    /// The share or the mean if repeats were counted too.
    pub(super) fn with_repeats(&self, measure: Measure) -> f64 {
        let sum: u64 = self.games.iter().map(|(game, _)| game.value(measure)).sum();
        sum as f64 / self.played() as f64
    }
}

impl Ending {
    fn value(&self, measure: Measure) -> u64 {
        let is_won = matches!(self.outcome, Outcome::Win(_));
        match measure {
            Measure::Wins(side) => (self.outcome == Outcome::Win(side)).into(),
            Measure::MoverWins(place) => (is_won && usize::from(self.mover) == place).into(),
            Measure::Draws => (self.outcome == Outcome::Draw).into(),
            Measure::Unfinished => (self.outcome == Outcome::Unfinished).into(),
            Measure::Length => self.actions.into(),
            Measure::Captures => self.captures.into(),
        }
    }
}
