//! An experiment's result, with all that is needed to repeat it.

use serde::Serialize;
use utoipa::ToSchema;

use super::plan::{Label, Plan, Untried};
use super::{Design, wording};
use crate::experiment::statistics::{Clarity, Effect, Estimate, Measure, Sample, critical_value};
use crate::play::Player;
use crate::ruleset::Ruleset;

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
    /// How many differences were judged, which their intervals allow for.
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
    /// One for each kind of player.
    pub runs: Vec<Run>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ExperimentRun)]
pub struct Run {
    /// Seated on every side.
    pub players: String,
    pub games: u64,
    /// What the figures come to, in a sentence. The baseline has none.
    pub finding: Option<String>,
    pub figures: Vec<Figure>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ExperimentFigure)]
pub struct Figure {
    /// `wins`, `draws` or `unfinished` as a share of all games; `length` in actions or `captures` as a mean.
    pub measure: &'static str,
    /// Whose wins.
    pub side: Option<String>,
    #[serde(skip)]
    pub is_share: bool,
    /// With its 95% interval.
    #[serde(flatten)]
    pub estimate: Estimate,
    pub effect: Option<Effect>,
}

impl Report {
    /// `samples` are by arm, and then by round.
    pub(super) fn of(
        ruleset: &Ruleset,
        design: &Design,
        plan: Plan,
        samples: &[Vec<Sample>],
    ) -> Self {
        let baselines = samples.first().map_or(&[][..], Vec::as_slice);
        let compared = samples
            .iter()
            .skip(1)
            .flat_map(|rounds| rounds.iter().zip(baselines));
        let comparisons = compared
            .map(|(sample, baseline)| {
                sample
                    .measures()
                    .filter(|&measure| sample.is_comparable(baseline, measure))
                    .count()
            })
            .sum();
        let critical = critical_value(comparisons);

        let mut trials: Vec<Trial> = Vec::new();
        for (arm, rounds) in plan.arms.into_iter().zip(samples) {
            let mut runs = Vec::new();
            for (round, (&(player, games), sample)) in design.rounds.iter().zip(rounds).enumerate()
            {
                let before = trials
                    .first()
                    .and_then(|trial| trial.runs.get(round))
                    .zip(baselines.get(round));
                let effect = |measure| Effect::of(sample, before?.1, measure, critical);
                let figures = sample
                    .measures()
                    .map(|measure| Figure::of(ruleset, sample, measure, effect(measure)))
                    .collect();
                let mut run = Run {
                    players: player.to_string(),
                    games,
                    finding: None,
                    figures,
                };
                run.finding = before
                    .map(|(before, baseline)| wording::finding(&run, before, sample == baseline));
                runs.push(run);
            }
            trials.push(Trial {
                label: arm.label,
                judgement: runs.iter().filter_map(Run::judgement).max(),
                runs,
            });
        }
        Self {
            ruleset: ruleset.id().to_owned(),
            ruleset_revision: ruleset.revision().to_owned(),
            game: ruleset.game_name().to_owned(),
            engine_version: ruleset.engine_version(),
            program_version: crate::VERSION,
            seed: design.seed,
            comparisons,
            summary: wording::summary(&trials),
            trials,
            untried: plan.untried,
        }
    }
}

impl Run {
    pub fn judgement(&self) -> Option<Clarity> {
        self.figures
            .iter()
            .filter_map(|figure| figure.effect)
            .map(|effect| effect.judgement)
            .max()
    }

    pub fn is_random(&self) -> bool {
        self.players == Player::Random.to_string()
    }

    /// The figure for the same thing as another run's.
    pub fn like(&self, other: &Figure) -> Option<&Figure> {
        self.figures
            .iter()
            .find(|own| (own.measure, &own.side) == (other.measure, &other.side))
    }
}

impl Figure {
    fn of(ruleset: &Ruleset, sample: &Sample, measure: Measure, effect: Option<Effect>) -> Self {
        let (name, side) = match measure {
            Measure::Wins(side) => ("wins", Some(ruleset.names().side(side))),
            Measure::Draws => ("draws", None),
            Measure::Unfinished => ("unfinished", None),
            Measure::Length => ("length", None),
            Measure::Captures => ("captures", None),
        };
        let mut estimate = sample.estimate(measure, critical_value(1));
        estimate.low = estimate.low.max(0.0);
        Self {
            measure: name,
            side,
            is_share: measure.is_share(),
            estimate,
            effect,
        }
    }

    pub fn is_clear(&self) -> bool {
        self.effect
            .is_some_and(|effect| effect.judgement == Clarity::Clear)
    }
}
