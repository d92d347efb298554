//! The command `experiment`.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::games::{Threads, ruleset_file};
use super::output::to_standard_output;
use super::{Context, Outcome, Progress, say};
use crate::experiment::{self, Design, Report};
use crate::play::Player;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

#[derive(clap::Args)]
pub struct Experiment {
    /// The id of a record or a ruleset, or the path of a ruleset file
    ruleset: String,
    /// The baseline: described, quoted or emended [default: described]
    #[arg(long)]
    reading: Option<String>,
    /// Only this rule; may be repeated [default: every rule in doubt, and the other readings]
    #[arg(long = "rule", value_name = "RULE")]
    rules: Vec<String>,
    /// Games between random players for each value, or 0 for none
    #[arg(long, default_value_t = Design::RANDOM_GAMES, value_parser = clap::value_parser!(u64).range(..=1_000_000))]
    random_games: u64,
    /// Games between searching players for each value, or 0 for none
    #[arg(long, default_value_t = Design::SEARCH_GAMES, value_parser = clap::value_parser!(u64).range(..=100_000))]
    search_games: u64,
    /// Positions that a searching player looks at for each move
    #[arg(long, default_value_t = Design::NODES, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    nodes: u32,
    /// The same seed gives the same games
    #[arg(long, default_value_t = Design::default().seed)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Experiment {
    pub fn run(self, context: &Context) -> Outcome {
        let ruleset = ruleset_file::find(&self.ruleset, context)?;
        let mut rounds = vec![
            (Player::Random, self.random_games),
            (Player::Search { nodes: self.nodes }, self.search_games),
        ];
        rounds.retain(|&(_, games)| games > 0);
        let reading = ruleset
            .variant::<&str>(self.reading.as_deref(), &[])?
            .reading;
        let design = Design {
            reading,
            rules: self.rules,
            seed: self.seed,
            rounds,
        };

        let pool = self.threads.pool()?;
        let progress = Progress::new("Playing, in percent:");
        let shown = AtomicUsize::new(0);
        let show = |percent| {
            if shown.fetch_max(percent, Ordering::Relaxed) < percent {
                progress.set(percent, 100);
            }
            ControlFlow::Continue(())
        };
        let report = pool
            .install(|| experiment::run(&ruleset, &design, &show))?
            .ok_or("The games were called off.")?;
        drop(progress);
        match self.format {
            Format::Csv => to_standard_output(|out| report.write_csv(out)),
            format if format == Format::Json || context.json => super::say_json(&report),
            _ => describe(&report),
        }
    }
}

fn describe(report: &Report) -> Outcome {
    say(format_args!("{}. {}", report.game, report.summary))?;
    for trial in &report.trials {
        say(format_args!("\n{} [{}]", trial.name(), trial.verdict()))?;
        for run in &trial.runs {
            say(format_args!(
                "  {}",
                run.finding
                    .clone()
                    .unwrap_or_else(|| format!("{}:", run.who()))
            ))?;
            for figure in &run.figures {
                say(format_args!(
                    "    {:24} {:>7}  ({})",
                    figure.title(),
                    figure.value(),
                    figure.interval()
                ))?;
            }
        }
    }
    say("")?;
    report.untried.iter().try_for_each(|rule| {
        say(format_args!(
            "Not tried: {}, since {}.",
            rule.title, rule.why
        ))
    })?;
    say(format_args!(
        "Intervals are 95%; judgements allow for {} comparisons. {}",
        report.comparisons,
        report.method()
    ))
}
