//! An experiment's figures in words.

use std::time::Duration;

use itertools::Itertools;

use super::report::Run;
use super::statistics::{Clarity, Measure, Sample};
use super::strengths::Holds;
use super::{Figure, Players, Report, Trial};
use crate::rule::{capitalised, listed};

/// With fewer different games than this, a finding says that their number is why nothing was found.
const FEW_GAMES: u64 = 20;

impl Figure {
    /// To stand within a sentence.
    pub(super) fn name(&self) -> String {
        match self.kind {
            Measure::Wins(_) => format!("wins for {}", self.side.as_deref().unwrap_or_default()),
            Measure::MoverWins(place) => format!("wins for {}", mover(place + 1)),
            Measure::Draws => "draws".into(),
            Measure::Unfinished => "unfinished games".into(),
            Measure::Length => "moves a game".into(),
            Measure::Captures => "captures a game".into(),
        }
    }

    pub fn title(&self) -> String {
        capitalised(&self.name())
    }

    /// Any value of this measure, as pages and the terminal show it.
    pub fn show(&self, value: f64) -> String {
        if self.kind.is_share() {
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

    pub(super) fn change_from(&self, before: f64) -> String {
        let rises = self.estimate.value > before;
        let way = if rises { "rise" } else { "fall" };
        let (name, before, after) = (self.name(), self.show(before), self.value());
        format!("{name} {way} from {before} to {after}")
    }
}

impl Clarity {
    pub fn words(self) -> &'static str {
        match self {
            Self::Clear => "Clear difference",
            Self::Unsettled => "No difference found",
            Self::Negligible => "Too small to matter",
        }
    }
}

impl Holds {
    pub fn words(self) -> &'static str {
        match self {
            Self::Yes => "At every strength tried",
            Self::Unconfirmed => "Not confirmed at every strength",
            Self::No => "Does not hold at every strength",
        }
    }
}

impl Players {
    pub fn who(self) -> &'static str {
        match self {
            Self::Random => "Random players",
            Self::Searching => "Searching players",
            Self::Stronger => "Stronger players",
        }
    }
}

impl Run {
    pub fn who(&self) -> &'static str {
        self.kind.who()
    }

    /// The games that its figures rest on.
    pub fn counted(&self) -> String {
        match (self.distinct_games, self.games) {
            (1, games) => format!("one game, played {games} times"),
            (distinct, games) if distinct < games => {
                format!("{distinct} different games of {games}")
            }
            (_, games) => format!("{games} games"),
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
        self.judgement.map_or("Baseline", Clarity::words)
    }
}

impl Report {
    /// What holds for all its trials.
    pub fn remarks(&self) -> Vec<&str> {
        let alike = "The sides are alike but for who begins, so wins are counted by the order of moving, and not by name.";
        let cautions = self.trials.iter().take(1).flat_map(|own| &own.cautions);
        (self.sides_alike.then_some(alike).into_iter())
            .chain(cautions.map(String::as_str))
            .collect()
    }

    /// Everything that the result follows from.
    pub fn method(&self) -> String {
        let runs = self.trials.iter().take(1).flat_map(|own| &own.runs);
        let rounds = runs.map(|run| {
            let positions = match run.players.split_once(':') {
                Some((_, nodes)) => format!(" ({nodes} positions a move)"),
                None => String::new(),
            };
            let who = run.who().to_lowercase();
            format!("{} games between {who}{positions}", run.games)
        });
        let labels = self.trials.iter().map(|own| &own.label);
        let rivals =
            labels.filter_map(|own| own.against.as_ref().zip(own.against_revision.as_ref()));
        let against: String = rivals
            .map(|(id, revision)| format!(", against {id} at revision {revision}"))
            .collect();
        format!(
            "Ruleset {} at revision {}, reading “{}”{against}; engine version {}, in Ludarium {}; seed {}; stage {} of {}, with for each value {}; check {}.",
            self.ruleset,
            self.ruleset_revision,
            self.trials.first().map_or("", |own| &own.label.reading),
            self.engine_version,
            self.program_version,
            self.seed,
            self.stage,
            self.stages,
            listed(rounds, "and"),
            self.check
        )
    }
}

/// Counted from 1.
pub fn mover(place: usize) -> String {
    match ["first", "second", "third", "fourth"].get(place - 1) {
        Some(ordinal) => format!("the {ordinal} mover"),
        None => format!("the {place}th mover"),
    }
}

/// A guess at a wait, no more exact than it deserves.
pub fn wait(time: Duration) -> String {
    match time.as_secs() {
        0..8 => "a few seconds".to_owned(),
        seconds @ 8..50 => format!("about {} seconds", (seconds + 5) / 10 * 10),
        50..90 => "about a minute".to_owned(),
        seconds @ 90..5400 => format!("about {} minutes", (seconds + 30) / 60),
        seconds => format!("about {} hours", (seconds + 1800) / 3600),
    }
}

pub fn finding(run: &Run, sample: &Sample, baseline: &Sample) -> String {
    let judged =
        |judgement| (run.figures.iter()).filter(move |own| own.judgement() == Some(judgement));
    let fewest = sample.distinct().min(baseline.distinct());
    let finding = match run.judgement() {
        _ if sample.is_twin_of(baseline) => {
            "every game had the same result, length and captures as before".into()
        }
        Some(Clarity::Clear) => judged(Clarity::Clear)
            .map(|own| own.change_from(baseline.estimate(own.kind, 0.0).value))
            .join("; "),
        Some(Clarity::Negligible) => "any difference is too small to matter".into(),
        _ if fewest < FEW_GAMES => "too few different games to judge by".into(),
        _ => {
            let open = judged(Clarity::Unsettled).map(|own| match own.side {
                Some(_) => "wins".into(),
                None => own.name(),
            });
            format!(
                "no clear difference, though these games cannot rule one out in {}",
                listed(open.dedup(), "or")
            )
        }
    };
    format!("{} ({}): {finding}.", run.who(), run.counted())
}

pub fn summary(trials: &[Trial]) -> String {
    let count = |is_so: &dyn Fn(&Trial) -> bool| trials.iter().filter(|own| is_so(own)).count();
    let tried = trials.len().saturating_sub(1);
    let clear = count(&|trial| trial.judgement == Some(Clarity::Clear));
    let open = count(&|trial| trial.judgement == Some(Clarity::Unsettled));
    let runs = trials.first().map_or(&[][..], |own| &own.runs);
    let who = match runs {
        [only] => only.who().to_lowercase(),
        _ => "these players".to_owned(),
    };
    let alternatives = format!("{tried} alternative{}", if tried == 1 { "" } else { "s" });
    let found = match (tried, clear, open) {
        (0, ..) => {
            return "There is no other value to play against, so nothing was compared.".into();
        }
        (_, 0, 0) => format!(
            "No difference that matters was found in the {alternatives} tried: for {who}, any effect is small."
        ),
        (_, 0, _) => format!(
            "No clear difference was found in the {alternatives} tried. That does not show that there is none."
        ),
        (1, ..) => format!("The alternative clearly changes the game for {who}."),
        (_, 1, _) => format!("Of the {alternatives} tried, 1 clearly changes the game for {who}."),
        _ => format!("Of the {alternatives} tried, {clear} clearly change the game for {who}."),
    };
    let caution = match (count(&|trial| trial.holds == Some(Holds::No)), clear) {
        (0, 1..) if runs.len() == 1 => " No other strength of play has been tried.".to_owned(),
        (0, _) if count(&|trial| trial.holds == Some(Holds::Unconfirmed)) > 0 => {
            " Not all that was found is confirmed at every strength of play.".to_owned()
        }
        (0, _) => String::new(),
        (_, 1) => " Not all that was found holds at every strength of play.".to_owned(),
        (failing, _) => {
            format!(
                " For {failing} of them, not all that was found holds at every strength of play."
            )
        }
    };
    found + &on_winning(trials) + &caution
}

/// Whether the winner changes, which a change in the length of games does not tell.
fn on_winning(trials: &[Trial]) -> String {
    let on_wins = |trial: &Trial| {
        let figures = trial.runs.iter().flat_map(|run| &run.figures);
        let wins = figures.filter(|own| own.side.is_some());
        wins.filter_map(Figure::judgement).max()
    };
    let judged = trials.iter().filter_map(on_wins).collect_vec();
    let clear = judged.iter().filter(|&&own| own == Clarity::Clear).count();
    match judged.iter().max() {
        None => String::new(),
        Some(Clarity::Clear) if judged.len() == 1 => {
            " How often a side wins clearly changes.".into()
        }
        Some(Clarity::Clear) => {
            format!(" How often a side wins clearly changes with {clear} of them.")
        }
        Some(Clarity::Unsettled) => " These games do not settle whether who wins changes.".into(),
        Some(Clarity::Negligible) => " Any change in who wins is too small to matter.".into(),
    }
}
