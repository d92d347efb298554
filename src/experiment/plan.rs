//! Which games an experiment plays.

use serde::Serialize;

use super::Design;
use crate::game::AnyGame;
use crate::rule::{ACTION_LIMIT, Value, write_value};
use crate::ruleset::{Entry, Reading, Ruleset, Variant, Verdict, suggestion};

pub struct Plan {
    /// The baseline comes first.
    pub arms: Vec<Arm>,
    pub untried: Vec<Untried>,
}

pub struct Arm {
    pub label: Label,
    pub game: AnyGame,
}

/// A whole reading, or one rule switched on top of the baseline.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Label {
    pub reading: String,
    pub rule: Option<String>,
    /// As `--set RULE=VALUE` takes it.
    pub value: Option<String>,
    pub title: String,
    /// The value in words.
    pub says: Option<String>,
    /// The baseline's value in words.
    pub instead_of: Option<String>,
}

/// A doubtful rule that was not played against anything.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Untried {
    pub rule: String,
    pub title: String,
    pub why: &'static str,
}

impl Plan {
    pub fn make(ruleset: &Ruleset, design: &Design) -> Result<Self, String> {
        if let Some(unknown) = design
            .rules
            .iter()
            .find(|name| ruleset.entry(name).is_none())
        {
            let hint = suggestion(
                unknown,
                ruleset.entries().iter().map(|entry| entry.name.as_str()),
            );
            return Err(format!("The ruleset has no rule `{unknown}`; {hint}"));
        }
        let mut plan = Self {
            arms: Vec::new(),
            untried: Vec::new(),
        };
        let mut readings = vec![design.reading];
        for reading in Reading::ALL.into_iter().filter(|_| design.rules.is_empty()) {
            if !readings
                .iter()
                .any(|&known| play_alike(ruleset, known, reading))
            {
                readings.push(reading);
            }
        }
        for reading in readings {
            let game = ruleset
                .game(&reading.into())
                .map_err(|error| error.to_string())?;
            let title = format!("The reading “{reading}”");
            let label = Label {
                reading: reading.to_string(),
                rule: None,
                value: None,
                title,
                says: None,
                instead_of: None,
            };
            plan.arms.push(Arm { label, game });
        }
        for entry in ruleset.entries() {
            // Where the program stops a game is no rule of it.
            let doubtful = (entry.verdict() != Verdict::Attested || entry.values().len() > 1)
                && entry.name != ACTION_LIMIT;
            if if design.rules.is_empty() {
                doubtful
            } else {
                design.rules.contains(&entry.name)
            } {
                plan.add_rule(ruleset, entry, design.reading);
            }
        }
        Ok(plan)
    }

    fn add_rule(&mut self, ruleset: &Ruleset, entry: &Entry, reading: Reading) {
        let untried = |why| Untried {
            rule: entry.name.clone(),
            title: entry.title.clone(),
            why,
        };
        let baseline = Variant::from(reading);
        let Some(own) = entry.ruling(&baseline).map(|ruling| ruling.value) else {
            return self.untried.push(untried("the engine cannot play it"));
        };
        let before = self.arms.len();
        for value in alternatives(entry)
            .into_iter()
            .filter(|value| !entry.same(value, &own))
        {
            let switched = ruleset.switch(&baseline, &entry.name, value.clone()).ok();
            let Some(game) = switched.and_then(|variant| ruleset.game(&variant).ok()) else {
                continue;
            };
            let label = Label {
                reading: reading.to_string(),
                rule: Some(entry.name.clone()),
                value: Some(write_value(&value)),
                title: entry.title.clone(),
                says: Some(ruleset.says(&entry.name, &value)),
                instead_of: Some(ruleset.says(&entry.name, &own)),
            };
            self.arms.push(Arm { label, game });
        }
        if self.arms.len() == before {
            self.untried.push(untried(
                "the ruleset offers no other value that can be played",
            ));
        }
    }
}

/// The ruleset's own values. Where it offers no second one, those that the rule itself allows.
fn alternatives(entry: &Entry) -> Vec<Value> {
    match (entry.values(), entry.rule) {
        (values, Some(rule)) if values.len() < 2 => rule.with_all_choices(values),
        (values, _) => values,
    }
}

fn play_alike(ruleset: &Ruleset, one: Reading, other: Reading) -> bool {
    ruleset.entries().iter().all(|entry| {
        match (entry.ruling(&one.into()), entry.ruling(&other.into())) {
            (Some(one), Some(other)) => entry.same(&one.value, &other.value),
            _ => true,
        }
    })
}
