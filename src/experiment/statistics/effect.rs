//! Whether two samples differ by more than chance, and by enough to matter.

use serde::Serialize;

use super::{Estimate, Measure, Sample};

/// The least that matters: five games in a hundred, or a twentieth of a mean.
const MATTERS: f64 = 0.05;
/// A game with almost no captures is not changed by a twentieth more of them.
const LEAST_MEAN_THAT_MATTERS: f64 = 0.5;

/// In rising order of what they say against two games being alike.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, utoipa::ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = ExperimentJudgement)]
pub enum Clarity {
    /// Any difference is too small to matter.
    Negligible,
    /// These games show no difference that matters, and cannot rule one out.
    Unsettled,
    /// There is a difference, and it is estimated to be large enough to matter.
    Clear,
}

#[derive(Clone, Copy, Debug, Serialize, utoipa::ToSchema)]
pub struct Effect {
    /// Its interval is widened for the number of comparisons, and of stages.
    pub difference: Estimate,
    pub judgement: Clarity,
    /// The least difference that matters.
    #[serde(skip)]
    pub matters: f64,
}

impl Effect {
    pub fn of(sample: &Sample, baseline: &Sample, measure: Measure, critical: f64) -> Option<Self> {
        if !sample.is_comparable(baseline, measure) {
            return None;
        }
        let before = baseline.estimate(measure, critical);
        let (whole, matters) = if measure.is_share() {
            (1.0, MATTERS)
        } else {
            let matters = (MATTERS * before.value).max(LEAST_MEAN_THAT_MATTERS);
            (before.value.max(1.0), matters)
        };
        let difference = if sample.is_twin_of(baseline) {
            // No game was changed, so all that is in doubt is how many of those not played would be.
            let changed = Estimate::share(0, sample.distinct(), critical).high;
            Estimate {
                value: 0.0,
                low: -changed * whole,
                high: changed * whole,
            }
        } else {
            sample.estimate(measure, critical).minus(before)
        };
        // Short games repeat most, so leaving repeats out could by itself make a difference, or hide one.
        let with_repeats = sample.with_repeats(measure) - baseline.with_repeats(measure);
        let judgement = if (difference.low > 0.0 || difference.high < 0.0)
            && difference.value.abs() >= matters
            && with_repeats * difference.value.signum() >= matters / 2.0
        {
            Clarity::Clear
        } else if -matters < difference.low
            && difference.high < matters
            && with_repeats.abs() < matters
        {
            Clarity::Negligible
        } else {
            Clarity::Unsettled
        };
        Some(Self {
            difference,
            judgement,
            matters,
        })
    }
}
