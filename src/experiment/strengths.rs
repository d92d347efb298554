//! Whether what one kind of player finds holds for the others.

use serde::Serialize;

use super::Figure;
use super::report::Run;
use super::statistics::{Clarity, Effect, Measure};
use crate::rule::listed;

/// In rising order of what they say against a finding.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, utoipa::ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = ExperimentHolds)]
pub enum Holds {
    /// Every kind of player finds it.
    Yes,
    /// The games at another strength are too few to confirm it or to deny it.
    Unconfirmed,
    /// At another strength it is too small to matter, clearly smaller, or the other way round.
    No,
}

/// That one difference is clear and another is not does not show that they differ: their own gap must be clear.
pub fn holds(found: Effect, other: Effect) -> Holds {
    let way = found.difference.value.signum();
    // Players differ in the length of their games, so each difference is measured by what matters in its own.
    let [found_size, other_size] =
        [found, other].map(|own| own.difference.times(way / own.matters));
    match other.judgement {
        Clarity::Clear if other_size.value > 0.0 => Holds::Yes,
        Clarity::Unsettled if other_size.low > 0.0 || found_size.minus(other_size).low <= 0.0 => {
            Holds::Unconfirmed
        }
        _ => Holds::No,
    }
}

/// Sets each clear difference of one value against the same figure of the other kinds of player.
pub fn compare(runs: &[Run]) -> (Option<Holds>, Vec<String>) {
    let (mut worst, mut cautions) = (None, Vec::new());
    for run in runs {
        let standing = |figure: &Figure| {
            let others = runs.iter().filter(|other| other.kind != run.kind);
            let clear =
                (others.filter_map(|other| other.like(figure))).filter(|own| own.is_clear());
            (clear.filter_map(|found| Some(holds(found.effect?, figure.effect?)))).max()
        };
        worst = worst.max(run.figures.iter().filter_map(standing).max());
        let named = |wanted| {
            let figures = run
                .figures
                .iter()
                .filter(|own| standing(own) == Some(wanted));
            Some(listed(figures.map(Figure::name), "and")).filter(|names| !names.is_empty())
        };
        let who = run.who().to_lowercase();
        cautions.extend(
            named(Holds::No).map(|names| {
                format!("What other players find for {names} does not hold for {who}.")
            }),
        );
        cautions.extend(named(Holds::Unconfirmed).map(|names| {
            format!("The games of {who} neither confirm nor deny what others find for {names}.")
        }));
    }
    (worst, cautions)
}

/// How the baseline's own results change between the two strongest kinds of player, if they clearly do.
pub fn balance(runs: &[Run], effect: &dyn Fn(Measure) -> Option<Effect>) -> Vec<String> {
    let [.., weaker, stronger] = runs else {
        return Vec::new();
    };
    let change = |figure: &Figure| {
        let is_clear = effect(figure.kind)?.judgement == Clarity::Clear;
        let before = weaker.like(figure)?.estimate.value;
        (is_clear && figure.kind.is_share()).then(|| figure.change_from(before))
    };
    let changes: Vec<String> = stronger.figures.iter().filter_map(change).collect();
    let [weaker, stronger] = [weaker, stronger].map(|run| run.who().to_lowercase());
    Vec::from_iter((!changes.is_empty()).then(|| {
        format!(
            "With no rule changed, the result depends on who plays. From {weaker} to {stronger}, {}.",
            changes.join("; ")
        )
    }))
}
