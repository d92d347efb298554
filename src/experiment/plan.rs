//! Which games an experiment plays.

use serde::Serialize;

use super::likeness::sides_are_alike;
use super::{Design, Rival};
use crate::game::AnyGame;
use crate::rule::{ACTION_LIMIT, Value};
use crate::ruleset::{Entry, Footing, Reading, Ruleset, Variant, Verdict};

pub struct Plan {
    /// The baseline comes first.
    pub arms: Vec<Arm>,
    pub untried: Vec<Untried>,
    /// In the baseline. Wins are then counted by the order of moving, and not by name.
    pub sides_alike: bool,
}

pub struct Arm {
    pub label: Label,
    pub game: AnyGame,
    /// It is another ruleset's, whose wins cannot be set against the baseline's seat by seat.
    pub has_other_sides: bool,
}

/// A whole reading or ruleset, or one rule switched on top of the baseline.
#[derive(Clone, Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Label {
    /// The id of the ruleset that is played, where it is a rival of the experiment's own.
    pub against: Option<String>,
    pub against_revision: Option<String>,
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

/// A doubtful rule, or a value of one, that was not played against anything.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Untried {
    pub rule: String,
    pub title: String,
    pub why: String,
}

impl Plan {
    pub fn make(ruleset: &Ruleset, design: &Design) -> Result<Self, String> {
        if let Some(Rival(rival)) = &design.against {
            return Self::between(ruleset, design.reading, rival);
        }
        let mut plan = Self {
            arms: Vec::new(),
            untried: Vec::new(),
            sides_alike: sides_are_alike(ruleset, design.reading),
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
            plan.arms.push(Arm::whole(ruleset, reading)?);
        }
        let is_asked = |entry: &&Entry| {
            design.rules.contains(&entry.name) || (design.rules.is_empty() && is_in_doubt(entry))
        };
        for entry in ruleset.entries().iter().filter(is_asked) {
            plan.add_rule(ruleset, entry, design.reading);
        }
        Ok(plan)
    }

    /// The rival is played in its first reading.
    fn between(ruleset: &Ruleset, reading: Reading, rival: &Ruleset) -> Result<Self, String> {
        let both = [(ruleset, reading), (rival, Reading::default())];
        let sides_alike = (both.iter()).all(|&(own, reading)| sides_are_alike(own, reading));
        let [baseline, other] = both.map(|(own, reading)| {
            let mut arm = Arm::whole(own, reading)?;
            if !own.is_reconstruction() {
                arm.label.title = format!("The ruleset {}, as {reading}", own.id());
            }
            Ok::<_, String>(arm)
        });
        let (baseline, mut other) = (baseline?, other?);
        let sides = baseline.game.sides();
        let is_renamed = |side| ruleset.names().side(side) != rival.names().side(side);
        let is_other_size = sides != other.game.sides();
        other.has_other_sides = is_other_size || (!sides_alike && (0..sides).any(is_renamed));
        other.label.against = Some(rival.id().to_owned());
        other.label.against_revision = Some(rival.revision().to_owned());
        let untried = other.has_other_sides.then(|| Untried {
            rule: "win".to_owned(),
            title: "Who wins".to_owned(),
            why: "the two rulesets do not name the same sides in the same order".to_owned(),
        });
        Ok(Self {
            arms: vec![baseline, other],
            untried: untried.into_iter().collect(),
            sides_alike,
        })
    }

    fn add_rule(&mut self, ruleset: &Ruleset, entry: &Entry, reading: Reading) {
        let untried = |why: &str| Untried {
            rule: entry.name.clone(),
            title: entry.title.clone(),
            why: why.to_owned(),
        };
        let baseline = Variant::from(reading);
        let Some(own) = entry.ruling(&baseline).map(|ruling| ruling.value) else {
            return self.untried.push(untried("the engine cannot play it"));
        };
        let mut values = alternatives(entry);
        values.retain(|value| !entry.same(value, &own));
        if values.is_empty() {
            self.untried
                .push(untried("the ruleset offers no other value"));
        }
        for value in values {
            let says = ruleset.says(&entry.name, &value);
            let switched = ruleset.switch(&baseline, &entry.name, value.clone()).ok();
            let Some(game) = switched.and_then(|variant| ruleset.game(&variant).ok()) else {
                self.untried.push(untried(&format!(
                    "“{says}” makes no game unless other rules change too"
                )));
                continue;
            };
            let label = Label {
                reading: ruleset.reading_name(reading),
                rule: Some(entry.name.clone()),
                value: Some(ruleset.written(&entry.name, &value)),
                title: entry.title.clone(),
                says: Some(says),
                instead_of: Some(ruleset.says(&entry.name, &own)),
                ..Label::default()
            };
            self.arms.push(Arm {
                label,
                game,
                has_other_sides: false,
            });
        }
    }
}

impl Arm {
    fn whole(ruleset: &Ruleset, reading: Reading) -> Result<Self, String> {
        let game = ruleset.game(&reading.into());
        let title = match ruleset.title().filter(|_| ruleset.is_reconstruction()) {
            Some(title) => format!("The reconstruction “{title}”"),
            None => format!("The reading “{reading}”"),
        };
        Ok(Self {
            label: Label {
                reading: ruleset.reading_name(reading),
                title,
                ..Label::default()
            },
            game: game.map_err(|error| error.to_string())?,
            has_other_sides: false,
        })
    }
}

/// Where the program stops a game is no rule of it, and that a custom rule can be turned off casts no doubt on it.
fn is_in_doubt(entry: &Entry) -> bool {
    let has_others = entry.values().len() > 1 + usize::from(entry.is_custom());
    let is_attested = matches!(entry.verdict(), Verdict::Attested | Verdict::Stated)
        || entry.footing() == Footing::Stated;
    (!is_attested || has_others) && entry.name != ACTION_LIMIT
}

/// Whether the rule has another value that makes a game with the rest of this reading.
pub fn is_askable(ruleset: &Ruleset, reading: Reading, entry: &Entry) -> bool {
    let baseline = Variant::from(reading);
    let makes_a_game = |value: &Value| {
        ruleset
            .switched(&baseline, &entry.name, value)
            .is_some_and(|other| other != baseline)
    };
    alternatives(entry).iter().any(makes_a_game)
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
