//! A replay address: all that is needed to show one game again.

use std::num::NonZeroU8;
use std::str::FromStr;

use itertools::Itertools;

use crate::game::{AnyGame, Side};
use crate::play::Strength;
use crate::rule::{listed, write_value};
use crate::ruleset::{Reading, Ruleset, VARIANT, Variant};
use crate::text::segment::segment;

/// The longest game that any ruleset allows, with a throw before each move.
const MAX_MOVES: usize = 10_000;
const MAX_SWITCHES: usize = 100;
const USUAL_SEED: u64 = 1;

pub fn play(ruleset: &str) -> String {
    format!("/play/{}", segment(ruleset))
}

#[derive(Clone)]
pub struct Link {
    path: String,
    revision: String,
    engine: u32,
    /// A reconstruction has one, so its address names none.
    has_readings: bool,
    pub variant: Variant,
    pub seed: u64,
    pub moves: Vec<String>,
    /// How many of the moves are shown as played, when not all are.
    pub at: Option<usize>,
    /// The side of the only person at the table. The computer plays the rest.
    pub human: Option<Side>,
    pub strength: Strength,
}

impl Link {
    pub fn start(ruleset: &Ruleset, variant: Variant) -> Link {
        Link {
            path: play(ruleset.id()),
            revision: ruleset.revision().to_owned(),
            engine: ruleset.engine_version(),
            has_readings: !ruleset.is_reconstruction(),
            variant,
            seed: USUAL_SEED,
            moves: Vec::new(),
            at: None,
            human: None,
            strength: Strength::default(),
        }
    }

    /// The game that a query string gives, or what is wrong with it.
    pub fn read(query: &str, ruleset: &Ruleset) -> Result<Link, String> {
        if let Some(engine) = parsed::<u32>(query, "engine", "a whole number")?
            .filter(|&engine| engine != ruleset.engine_version())
        {
            return Err(format!(
                "This game was played with engine version {engine}, and this program has version {} for {} games, which might replay it differently.",
                ruleset.engine_version(),
                ruleset.family_name()
            ));
        }
        let switches: Vec<String> = values(query, "set")
            .chain(values(query, "switch"))
            .collect();
        let moves = values(query, "moves").next().unwrap_or_default();
        let moves: Vec<String> = moves.split_terminator('.').map(str::to_owned).collect();
        if moves.len() > MAX_MOVES || switches.len() > MAX_SWITCHES {
            return Err(format!(
                "An address may hold at most {MAX_MOVES} moves and {MAX_SWITCHES} switched rules."
            ));
        }
        let at = parsed(query, "at", "a number of moves")?;
        if let Some(at) = at.filter(|&at| at > moves.len()) {
            return Err(format!(
                "There is no move {at} in a game of {}.",
                moves.len()
            ));
        }
        let variant = ruleset
            .variant(values(query, "reading").next().as_deref(), &switches)
            .map_err(|error| format!("Those rules cannot be chosen: {error}"))?;
        Ok(Link {
            seed: parsed(query, "seed", "a whole number")?.unwrap_or(USUAL_SEED),
            human: parsed::<NonZeroU8>(query, "human", "the number of a side, from 1")?
                .map(|side| side.get() - 1),
            strength: parsed(query, "strength", "weak, medium or strong")?.unwrap_or_default(),
            at: at.filter(|&at| at < moves.len()),
            moves,
            ..Link::start(ruleset, variant)
        })
    }

    /// "as quoted", "as described, with Dice switched to “7 cowries”".
    pub fn rules_in_words(&self, ruleset: &Ruleset) -> String {
        let reading = match self.variant.reading {
            _ if ruleset.is_reconstruction() => "as reconstructed",
            Reading::Described => "as described",
            Reading::Quoted => "as quoted",
            Reading::Emended => "as emended",
        };
        let varied = ruleset.variant_in(&self.variant);
        let switched = self.variant.switches().iter().map(|(name, value)| {
            if let Some(varied) = varied.filter(|_| *name == VARIANT) {
                return format!("the variant “{}”", varied.title);
            }
            let title = ruleset.rule(name).map_or(&**name, |rule| rule.title);
            let (title, says) = (ruleset.names().fill(title), ruleset.says(name, value));
            format!("“{title}” switched to “{says}”")
        });
        match listed(switched, "and") {
            none if none.is_empty() => reading.to_owned(),
            switched => format!("{reading}, with {switched}"),
        }
    }

    /// "after move 4 of 9".
    pub fn place_in_words(&self) -> String {
        let place = match self.played().len() {
            0 => "at the start".to_owned(),
            shown => format!("after move {shown}"),
        };
        match self.at {
            Some(0) | None => place,
            Some(_) => format!("{place} of {}", self.moves.len()),
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// The moves that lead to the position shown.
    pub fn played(&self) -> &[String] {
        self.at
            .and_then(|at| self.moves.get(..at))
            .unwrap_or(&self.moves)
    }

    /// The game cut off after so many moves.
    pub fn cut(&self, moves: usize) -> Link {
        self.clone()
            .with_moves(self.moves.iter().take(moves).cloned().collect())
    }

    pub fn with_moves(self, moves: Vec<String>) -> Link {
        Link {
            moves,
            at: None,
            ..self
        }
    }

    /// For a ruleset that is not stored, and so is played elsewhere.
    pub fn played_at(self, path: &str) -> Link {
        let path = path.to_owned();
        Link { path, ..self }
    }

    pub fn under(self, variant: Variant) -> Link {
        Link { variant, ..self }
    }

    /// If other rules have done away with the person's side, the person takes the first.
    pub fn seated(self, game: &AnyGame) -> Link {
        let sides = game.sides();
        let human = self.human.map(|side| if side < sides { side } else { 0 });
        Link { human, ..self }
    }

    /// The parameters, but for those that a form sets with its own controls.
    pub fn fields(&self, except: &[&str]) -> Vec<(&'static str, String)> {
        let mut fields = vec![
            ("revision", self.revision.clone()),
            ("engine", self.engine.to_string()),
        ];
        let reading = || ("reading", self.variant.reading.to_string());
        fields.extend(self.has_readings.then(reading));
        fields.extend(
            self.variant
                .switches()
                .iter()
                // A source's variant comes first, since other switches are made on top of it.
                .sorted_by_key(|(rule, _)| **rule != VARIANT)
                .map(|(rule, value)| ("set", format!("{rule}={}", write_value(value)))),
        );
        if let Some(human) = self.human {
            fields.extend([
                ("human", (human + 1).to_string()),
                ("strength", self.strength.to_string()),
            ]);
        }
        fields.push(("seed", self.seed.to_string()));
        fields.extend((!self.moves.is_empty()).then(|| ("moves", self.moves.join("."))));
        fields.extend(self.at.map(|at| ("at", at.to_string())));
        fields.retain(|(name, _)| !except.contains(name));
        fields
    }

    pub fn query(&self, except: &[&str]) -> String {
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(self.fields(except))
            .finish()
    }

    pub fn href(&self) -> String {
        format!("{}?{}", self.path, self.query(&[]))
    }

    /// The rules alone. The engine's version and the seed belong to a game.
    pub fn of_rules(&self) -> String {
        let of_game = ["engine", "seed", "moves", "at", "human", "strength"];
        format!("{}?{}", self.path, self.query(&of_game))
    }

    /// The game without who played it: for data, diagrams and citations.
    pub fn permanent(&self, suffix: &str) -> String {
        format!(
            "{}{suffix}?{}",
            self.path,
            self.query(&["human", "strength"])
        )
    }
}

/// An empty value counts as none, since that is how a form sends a control that is left alone.
pub fn values(query: &str, name: &str) -> impl Iterator<Item = String> {
    form_urlencoded::parse(query.as_bytes())
        .filter(move |(own, value)| own == name && !value.is_empty())
        .map(|(_, value)| value.into_owned())
}

pub fn parsed<T: FromStr>(query: &str, name: &str, wanted: &str) -> Result<Option<T>, String> {
    let parse = |value: String| {
        value
            .parse()
            .map_err(|_| format!("The parameter {name} cannot be “{value}”: give {wanted}."))
    };
    values(query, name).next().map(parse).transpose()
}
