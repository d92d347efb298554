//! An experiment's figures in words.

use itertools::Itertools;

use super::{Figure, Report, Run, Trial};
use crate::experiment::statistics::Clarity;
use crate::rule::listed;

impl Figure {
    pub fn title(&self) -> String {
        match (&self.side, self.measure) {
            (Some(side), _) => format!("Wins for {side}"),
            (_, "draws") => "Draws".into(),
            (_, "unfinished") => "Unfinished games".into(),
            (_, "length") => "Moves a game".into(),
            _ => "Captures a game".into(),
        }
    }

    /// Any value of this measure, as pages and the terminal show it.
    pub fn show(&self, value: f64) -> String {
        if self.is_share {
            format!("{:.1}%", 100.0 * value)
        } else {
            format!("{value:.1}")
        }
    }

    pub fn value(&self) -> String {
        self.show(self.estimate.value)
    }

    pub fn interval(&self) -> String {
        format!(
            "{}–{}",
            self.show(self.estimate.low).trim_end_matches('%'),
            self.show(self.estimate.high)
        )
    }
}

impl Run {
    pub fn who(&self) -> &'static str {
        if self.is_random() {
            "Random players"
        } else {
            "Searching players"
        }
    }
}

impl Trial {
    pub fn name(&self) -> String {
        match &self.label.says {
            Some(says) => format!("{}: {says}", self.label.title),
            None => self.label.title.clone(),
        }
    }

    pub fn verdict(&self) -> &'static str {
        match self.judgement {
            None => "Baseline",
            Some(Clarity::Clear) => "Clear difference",
            Some(Clarity::Unsettled) => "No difference found",
            Some(Clarity::Negligible) => "Too small to matter",
        }
    }
}

impl Report {
    /// Everything that the result follows from.
    pub fn method(&self) -> String {
        let runs = self
            .trials
            .iter()
            .take(1)
            .flat_map(|baseline| &baseline.runs);
        let rounds =
            runs.map(|run| format!("{} games between players “{}”", run.games, run.players));
        format!(
            "Ruleset {} at revision {}; engine version {}, in Ludarium {}; seed {}; for each value, {}.",
            self.ruleset,
            self.ruleset_revision,
            self.engine_version,
            self.program_version,
            self.seed,
            listed(rounds, "and")
        )
    }
}

pub fn finding(run: &Run, baseline: &Run, same_games: bool) -> String {
    let lower = |mut title: String| {
        if let Some(first) = title.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        title
    };
    let change = |figure: &Figure| {
        let before = baseline.like(figure)?;
        let way = if figure.estimate.value > before.estimate.value {
            "rise"
        } else {
            "fall"
        };
        Some(format!(
            "{} {way} from {} to {}",
            lower(figure.title()),
            before.value(),
            figure.value()
        ))
    };
    let open = run.figures.iter().filter(|figure| {
        figure
            .effect
            .is_some_and(|effect| effect.judgement == Clarity::Unsettled)
    });
    let finding = match run.judgement() {
        _ if same_games => "every game had the same result, length and captures as before".into(),
        Some(Clarity::Clear) => run
            .figures
            .iter()
            .filter(|figure| figure.is_clear())
            .filter_map(change)
            .join("; "),
        Some(Clarity::Negligible) => "any difference is too small to matter".into(),
        _ => format!(
            "no clear difference, though these games cannot rule one out in {}",
            listed(
                open.map(|figure| if figure.side.is_some() {
                    "wins".into()
                } else {
                    lower(figure.title())
                })
                .dedup(),
                "or"
            )
        ),
    };
    format!("{}: {finding}.", run.who())
}

pub fn summary(trials: &[Trial]) -> String {
    let judged = |judgement| {
        trials
            .iter()
            .filter(|trial| trial.judgement == Some(judgement))
            .count()
    };
    let (tried, clear, open) = (
        trials.len().saturating_sub(1),
        judged(Clarity::Clear),
        judged(Clarity::Unsettled),
    );
    let alternatives = format!("{tried} alternative{}", if tried == 1 { "" } else { "s" });
    match (tried, clear, open) {
        (0, ..) => "No rule has another value to play against, so nothing was compared.".into(),
        (_, 0, 0) => format!(
            "No difference that matters was found in the {alternatives} tried: for these players, any effect is small."
        ),
        (_, 0, _) => format!(
            "No clear difference was found in the {alternatives} tried. That does not show that there is none."
        ),
        (_, 1, _) => {
            format!("Of the {alternatives} tried, 1 clearly changes the game for these players.")
        }
        _ => format!(
            "Of the {alternatives} tried, {clear} clearly change the game for these players."
        ),
    }
}
