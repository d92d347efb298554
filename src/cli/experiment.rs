//! The command `experiment`.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::games::{Threads, ruleset_file};
use super::output::to_standard_output;
use super::{Context, Outcome, Progress, say};
use crate::experiment::{self, Design, Report, Rival};
use crate::ruleset::Ruleset;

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
    /// Compare it with this other ruleset or reconstruction as a whole, by id or file
    #[arg(long, value_name = "RULESET", conflicts_with = "rules")]
    against: Option<String>,
    /// Games between random players for each value, or 0 for none
    #[arg(long, default_value_t = Design::default().random_games, value_parser = clap::value_parser!(u64).range(..=1_000_000))]
    random_games: u64,
    /// Games between searching players for each value, or 0 for none
    #[arg(long, default_value_t = Design::default().search_games, value_parser = clap::value_parser!(u64).range(..=100_000))]
    search_games: u64,
    /// Games for each value between players that look at eight times the positions, or 0 for none [default: a quarter of the searching players' games, and at least 30]
    #[arg(long, value_parser = clap::value_parser!(u64).range(..=100_000))]
    stronger_games: Option<u64>,
    /// Positions that a searching player looks at for each move
    #[arg(long, default_value_t = Design::default().nodes, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    nodes: u32,
    /// The same seed gives the same games
    #[arg(long, default_value_t = Design::default().seed)]
    seed: u64,
    /// Stop at this stage, as a cited result may have [default: the last]
    #[arg(long)]
    stage: Option<usize>,
    #[command(flatten)]
    threads: Threads,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Experiment {
    pub fn run(self, context: &Context) -> Outcome {
        let ruleset = ruleset_file::find(&self.ruleset, context)?;
        let variant = ruleset.variant::<&str>(self.reading.as_deref(), &[])?;
        let rival = (self.against.as_ref()).map(|name| ruleset_file::find(name, context));
        let design = Design {
            against: rival.transpose()?.map(Rival),
            reading: variant.reading,
            rules: self.rules.into_iter().collect(),
            seed: self.seed,
            random_games: self.random_games,
            search_games: self.search_games,
            stronger_games: self.stronger_games,
            nodes: self.nodes,
        };
        let pool = self.threads.pool()?;
        let report = pool.install(|| play(&ruleset, &design, self.stage))?;
        match self.format {
            Format::Csv => to_standard_output(|out| report.write_csv(out)),
            format if format == Format::Json || context.json => super::say_json(&report),
            _ => describe(&report),
        }
    }
}

/// Tells each earlier stage's answer as it comes, and gives the last.
fn play(ruleset: &Ruleset, design: &Design, last: Option<usize>) -> Result<Report, String> {
    const WHOLE: usize = 1_000_000;
    let mut experiment = experiment::Experiment::new(ruleset, design)?;
    last.map_or(Ok(()), |stage| design.check_stage(stage))?;
    let progress = Progress::new("Playing, in percent:");
    let (started, done) = (Instant::now(), AtomicUsize::new(1));
    let show = |share: f64| {
        let now = (share * WHOLE as f64) as usize;
        if done.fetch_max(now, Ordering::Relaxed) * 100 / WHOLE < now * 100 / WHOLE {
            progress.set(now * 100 / WHOLE, 100);
        }
        ControlFlow::Continue(())
    };
    while let Some(report) = experiment.advance(&show) {
        if report.is_last() || Some(report.stage) == last {
            return Ok(report);
        }
        let done = done.load(Ordering::Relaxed) as f64;
        let left = started
            .elapsed()
            .mul_f64((WHOLE as f64 - done).max(0.0) / done);
        progress.tell(format_args!(
            "So far (stage {} of {}; the last in {}): {}",
            report.stage,
            report.stages,
            experiment::wait(left),
            report.summary
        ));
        for trial in report.trials.iter().filter(|_| !design.rules.is_empty()) {
            let findings = trial.runs.iter().filter_map(|run| run.finding.as_ref());
            findings
                .for_each(|finding| progress.tell(format_args!("  {}. {finding}", trial.name())));
        }
    }
    Err("The games were called off.".to_owned())
}

fn describe(report: &Report) -> Outcome {
    say(format_args!("{}. {}", report.game, report.summary))?;
    report.remarks().into_iter().try_for_each(say)?;
    for trial in &report.trials {
        say(format_args!("\n{} [{}]", trial.name(), trial.verdict()))?;
        for caution in trial.cautions.iter().filter(|_| trial.holds.is_some()) {
            say(format_args!("  {caution}"))?;
        }
        for run in &trial.runs {
            say(format_args!(
                "  {}",
                run.finding.clone().unwrap_or_else(|| format!(
                    "{} ({}):",
                    run.who(),
                    run.counted()
                ))
            ))?;
            for figure in &run.figures {
                say(format_args!(
                    "    {:26} {:>7}  ({})",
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
    ))?;
    say(format_args!(
        "For the same figures again: {}",
        report.options
    ))?;
    (report.address.iter()).try_for_each(|path| say(format_args!("On a server: {path}")))
}
