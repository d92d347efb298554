//! An experiment's result at one stage, with all that is needed to repeat it.

use std::fmt::Write;

use serde::Serialize;
use utoipa::ToSchema;

use super::design::Stage;
use super::plan::{Label, Untried};
use super::statistics::{Clarity, Effect, Estimate, Measure, Sample, critical_value};
use super::strengths::{self, Holds};
use super::{Experiment, Players, wording};
use crate::rule::Names;
use crate::text::anchor::short_hash;

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Experiment)]
pub struct Report {
    pub ruleset: String,
    pub ruleset_revision: String,
    pub game: String,
    pub engine_version: u32,
    /// Searching players may improve with the program, and then play other games for the same seed.
    pub program_version: &'static str,
    pub seed: u64,
    /// Counted from 1. Each stage adds games to those of the last.
    pub stage: usize,
    pub stages: usize,
    /// A hash of the figures, by which a repeat is known to give the same.
    pub check: String,
    /// Where a server gives these figures again. There is none for a design that only the command plays.
    pub address: Option<String>,
    /// The options with which the command `experiment` gives them again.
    pub options: String,
    /// If they are, wins are counted for the first mover, the second and so on.
    pub sides_alike: bool,
    /// How many differences are judged by the last stage, which their intervals allow for.
    pub comparisons: usize,
    pub summary: String,
    /// The first is the baseline that the others are set against.
    pub trials: Vec<Trial>,
    pub untried: Vec<Untried>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Trial {
    #[serde(flatten)]
    pub label: Label,
    /// The strongest of its figures' judgements. The baseline has none.
    pub judgement: Option<Clarity>,
    /// Whether its clear differences hold for the other kinds of player.
    pub holds: Option<Holds>,
    /// What depends on the players' strength, in sentences.
    pub cautions: Vec<String>,
    /// One for each kind of player that has played, weakest first.
    pub runs: Vec<Run>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ExperimentRun)]
pub struct Run {
    /// Seated on every side.
    pub players: String,
    #[serde(skip)]
    pub kind: Players,
    /// How many were played.
    pub games: u64,
    /// How many of those differ from each other. Only these are counted.
    pub distinct_games: u64,
    /// What the figures come to, in a sentence. The baseline has none.
    pub finding: Option<String>,
    pub figures: Vec<Figure>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ExperimentFigure)]
pub struct Figure {
    /// `wins`, `draws` or `unfinished` as a share of the distinct games; `length` in actions or `captures` as a mean.
    pub measure: &'static str,
    /// Whose wins.
    pub side: Option<String>,
    /// Where the sides are alike: 1 for the wins of the first mover, and so on. It is set against the baseline's same mover.
    pub mover: Option<usize>,
    #[serde(skip)]
    pub kind: Measure,
    /// With its 95% interval, widened for the number of stages.
    #[serde(flatten)]
    pub estimate: Estimate,
    pub effect: Option<Effect>,
}

impl Report {
    pub(super) fn of(experiment: &Experiment) -> Self {
        let (ruleset, design, plan) = (experiment.ruleset, experiment.design, &experiment.plan);
        let (stage, comparisons) = (experiment.reached, comparisons(experiment));
        let latest = |players| {
            let reached = experiment.stages[..stage].iter();
            reached.rev().find(|stage| stage.players == players)
        };
        let looks: Vec<&Stage> = Players::ALL.into_iter().filter_map(latest).collect();
        let mut trials: Vec<Trial> = Vec::new();
        for (arm, label) in plan.arms.iter().map(|arm| arm.label.clone()).enumerate() {
            let run = |look: &&Stage| Run::of(experiment, look, arm, comparisons);
            let runs: Vec<Run> = looks.iter().map(run).collect();
            let (holds, cautions) = match (arm, &looks[..]) {
                (0, [.., weaker, stronger]) => {
                    let critical =
                        critical_value(comparisons * weaker.risk_parts.max(stronger.risk_parts));
                    let [weaker, stronger] = [weaker, stronger]
                        .map(|look| &experiment.samples[look.players as usize][0]);
                    let effect = |measure| Effect::of(stronger, weaker, measure, critical);
                    (None, strengths::balance(&runs, &effect))
                }
                _ => strengths::compare(&runs),
            };
            trials.push(Trial {
                label,
                judgement: runs.iter().filter_map(Run::judgement).max(),
                holds,
                cautions,
                runs,
            });
        }
        let check = check(&trials);
        Self {
            ruleset: ruleset.id().to_owned(),
            ruleset_revision: ruleset.revision().to_owned(),
            game: ruleset.game_name().to_owned(),
            engine_version: ruleset.engine_version(),
            program_version: crate::VERSION,
            seed: design.seed,
            stage,
            stages: experiment.stages.len(),
            address: (design.is_usual())
                .then(|| format!("{}&stage={stage}&check={check}", design.address(ruleset))),
            check,
            options: format!("{} --stage {stage}", design.options(ruleset)),
            sides_alike: plan.sides_alike,
            comparisons,
            summary: wording::summary(&trials),
            trials,
            untried: plan.untried.clone(),
        }
    }

    pub fn is_last(&self) -> bool {
        self.stage == self.stages
    }
}

/// Each value's figures against the baseline's, and the baseline's shares against those of the next weaker players.
fn comparisons(experiment: &Experiment) -> usize {
    let plays = |players: &Players| experiment.design.games(*players) > 0;
    let kinds = Players::ALL.into_iter().filter(plays).count();
    let [baseline, others @ ..] = &experiment.samples[0][..] else {
        return 0;
    };
    let comparable = |sample: &Sample| {
        let measures = sample.measures(false);
        (measures.filter(|&measure| sample.is_comparable(baseline, measure))).count()
    };
    let shares = baseline
        .measures(false)
        .filter(|own| own.is_share())
        .count();
    kinds * others.iter().map(comparable).sum::<usize>() + (kinds - 1) * shares
}

/// Words may be put better in a later release, so only the numbers go into it.
fn check(trials: &[Trial]) -> String {
    let mut numbers = String::new();
    for run in trials.iter().flat_map(|trial| &trial.runs) {
        for figure in &run.figures {
            let Estimate { value, low, high } = figure.estimate;
            let (games, judgement) = (run.distinct_games, figure.judgement().map(|own| own as u8));
            let _ = writeln!(
                numbers,
                "{games} {value:.6} {low:.6} {high:.6} {judgement:?}"
            );
        }
    }
    short_hash(&numbers)
}

impl Run {
    fn of(experiment: &Experiment, look: &Stage, arm: usize, comparisons: usize) -> Self {
        let samples = &experiment.samples[look.players as usize];
        let (sample, baseline) = (&samples[arm], (arm > 0).then(|| &samples[0]));
        let [alone, together] =
            [1, comparisons].map(|count| critical_value(count * look.risk_parts));
        let rival = experiment.design.against.as_ref().filter(|_| arm > 0);
        let names = rival.map_or(experiment.ruleset.names(), |rival| rival.0.names());
        let figure = |measure| Figure {
            effect: baseline.and_then(|baseline| Effect::of(sample, baseline, measure, together)),
            ..Figure::of(names, sample, measure, alone)
        };
        let mut run = Self {
            players: experiment.design.player(look.players).to_string(),
            kind: look.players,
            games: sample.played(),
            distinct_games: sample.distinct(),
            finding: None,
            figures: (sample.measures(experiment.plan.sides_alike))
                .map(figure)
                .collect(),
        };
        run.finding = baseline.map(|baseline| wording::finding(&run, sample, baseline));
        run
    }

    pub fn judgement(&self) -> Option<Clarity> {
        self.figures.iter().filter_map(Figure::judgement).max()
    }

    /// The figure for the same thing as another run's.
    pub fn like(&self, other: &Figure) -> Option<&Figure> {
        self.figures.iter().find(|own| own.kind == other.kind)
    }
}

impl Figure {
    fn of(names: &Names, sample: &Sample, kind: Measure, critical: f64) -> Self {
        let (measure, side, mover) = match kind {
            Measure::Wins(side) => ("wins", Some(names.side(side)), None),
            Measure::MoverWins(place) => {
                let side = sample.mover(place).map(|side| names.side(side));
                let side = side.unwrap_or_else(|| wording::mover(place + 1));
                ("wins", Some(side), Some(place + 1))
            }
            Measure::Draws => ("draws", None, None),
            Measure::Unfinished => ("unfinished", None, None),
            Measure::Length => ("length", None, None),
            Measure::Captures => ("captures", None, None),
        };
        let mut estimate = sample.estimate(kind, critical);
        estimate.low = estimate.low.max(0.0);
        Self {
            measure,
            side,
            mover,
            kind,
            estimate,
            effect: None,
        }
    }

    pub fn judgement(&self) -> Option<Clarity> {
        self.effect.map(|effect| effect.judgement)
    }

    pub fn is_clear(&self) -> bool {
        self.judgement() == Some(Clarity::Clear)
    }
}
