//! The command `simulate`.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Instant;

use serde::Serialize;

use super::Threads;
use super::choice::{Choice, Chosen};
use crate::cli::{Context, Outcome, Progress};
use crate::play::{Player, Simulation, transcript};
use crate::rule::{Value, listed};

#[derive(clap::Args)]
pub struct Simulate {
    #[command(flatten)]
    choice: Choice,
    /// random, weak, medium, strong or search:N. Give one for all sides, or one for each with commas between
    #[arg(long, value_delimiter = ',', default_value = "random")]
    players: Vec<Player>,
    /// How many games to play
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write out every move of random games instead, for another program to check
    #[arg(long, conflicts_with = "players")]
    transcript: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Report<'a> {
    ruleset: &'a str,
    revision: &'a str,
    engine: u32,
    /// Players may change with the program, and then play other games for the same seed.
    program_version: &'static str,
    reading: String,
    set: &'a BTreeMap<&'static str, Value>,
    players: Vec<String>,
    seed: u64,
    games: u64,
    /// By the name of the side, or of the partners, in small letters.
    wins: serde_json::Map<String, serde_json::Value>,
    draws: u64,
    unfinished: u64,
    mean_actions: f64,
    mean_captures: f64,
    /// Laps of sowing beyond the first of each move.
    mean_relay_laps: f64,
    seconds: f64,
}

impl Simulate {
    pub fn run(self, context: &Context) -> Outcome {
        let Chosen {
            ruleset,
            variant,
            game,
        } = self.choice.load(context)?;
        if self.transcript {
            return (0..self.games).try_for_each(|index| {
                let lines = transcript(&game, self.seed, index);
                context.answer(&lines, &lines)
            });
        }
        let sides = usize::from(game.sides());
        if ![1, sides].contains(&self.players.len()) {
            return Err(format!(
                "This game has {sides} sides, so name one player for all, or {sides}."
            )
            .into());
        }
        let pool = self.threads.pool()?;
        let simulation = Simulation {
            players: &self.players,
            games: self.games,
            seed: self.seed,
        };
        let (progress, clock) = (Progress::new("Playing"), Instant::now());
        let show = |done: u64| progress.set(done as usize, self.games as usize);
        let tally = pool.install(|| simulation.run(&game, &show));
        let seconds = clock.elapsed().as_secs_f64();
        drop(progress);
        let team_led_by = |leader| {
            let sides = (0..).take(sides).filter(|&side| game.team(side) == leader);
            Some(listed(
                sides.map(|side| ruleset.names().side(side).to_lowercase()),
                "and",
            ))
            .filter(|names| !names.is_empty())
        };
        let report = Report {
            ruleset: ruleset.id(),
            revision: ruleset.revision(),
            engine: ruleset.engine_version(),
            program_version: crate::VERSION,
            reading: ruleset.reading_name(variant.reading),
            set: variant.switches(),
            players: self
                .players
                .iter()
                .cycle()
                .take(sides)
                .map(Player::to_string)
                .collect(),
            seed: self.seed,
            games: self.games,
            wins: (0..)
                .zip(tally.wins)
                .filter_map(|(side, wins)| Some((team_led_by(side)?, wins.into())))
                .collect(),
            draws: tally.draws,
            unfinished: tally.unfinished,
            mean_actions: tally.actions as f64 / self.games as f64,
            mean_captures: tally.captures as f64 / self.games as f64,
            mean_relay_laps: tally.relay_laps as f64 / self.games as f64,
            seconds,
        };
        context.answer(&report, &report)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{} (revision {}, engine {}, Ludarium {}), {}",
            self.ruleset, self.revision, self.engine, self.program_version, self.reading
        )?;
        self.set
            .iter()
            .try_for_each(|(rule, value)| write!(out, ", {rule} = {value}"))?;
        writeln!(
            out,
            "\n{} games of {}, seed {}",
            self.games,
            self.players.join(" against "),
            self.seed
        )?;
        let wins = self
            .wins
            .iter()
            .map(|(side, wins)| (format!("won by {side}"), wins.as_u64().unwrap_or(0)));
        for (result, count) in wins.chain([
            ("drawn".to_owned(), self.draws),
            ("unfinished".to_owned(), self.unfinished),
        ]) {
            writeln!(
                out,
                "{count:>10} {:>6.1}%  {result}",
                100.0 * count as f64 / self.games as f64
            )?;
        }
        write!(
            out,
            "{:.1} actions and {:.1} captures a game; {:.2} s",
            self.mean_actions, self.mean_captures, self.seconds
        )
    }
}
