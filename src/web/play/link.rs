//! A replay address: all that is needed to show one game again.

use std::str::FromStr;

use actix_web::HttpRequest;

use crate::game::{ENGINE_VERSION, Side, write_value};
use crate::play::Strength;
use crate::ruleset::{Ruleset, Variant};
use crate::web::{Failure, address};

/// The longest game that any ruleset allows, with a throw before each move.
const MAX_MOVES: usize = 10_000;
const MAX_SWITCHES: usize = 100;
const USUAL_SEED: u64 = 1;

#[derive(Clone)]
pub struct Link {
    path: String,
    revision: String,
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
            path: address::play(ruleset.id()),
            revision: ruleset.revision().to_owned(),
            variant,
            seed: USUAL_SEED,
            moves: Vec::new(),
            at: None,
            human: None,
            strength: Strength::default(),
        }
    }

    pub fn read(request: &HttpRequest, ruleset: &Ruleset) -> Result<Link, Failure> {
        if let Some(engine) = parsed::<u32>(request, "engine", "a whole number")?
            .filter(|&engine| engine != ENGINE_VERSION)
        {
            return Err(Failure::bad_request(format!(
                "This game was played with engine version {engine}, and this program has version {ENGINE_VERSION}, which might replay it differently."
            )));
        }
        let switches = address_values(request, "set");
        let moves = address::parameter(request, "moves").unwrap_or_default();
        let moves: Vec<String> = moves.split_terminator('.').map(str::to_owned).collect();
        if moves.len() > MAX_MOVES || switches.len() > MAX_SWITCHES {
            return Err(Failure::bad_request(format!(
                "An address may hold at most {MAX_MOVES} moves and {MAX_SWITCHES} switched rules."
            )));
        }
        let at = parsed(request, "at", "a number of moves")?;
        if let Some(at) = at.filter(|&at| at > moves.len()) {
            return Err(Failure::bad_request(format!(
                "There is no move {at} in a game of {}.",
                moves.len()
            )));
        }
        let variant = ruleset.variant(address::parameter(request, "reading").as_deref(), &switches);
        let variant = variant.map_err(|error| {
            Failure::bad_request(format!("Those rules cannot be chosen: {error}"))
        })?;
        Ok(Link {
            seed: parsed(request, "seed", "a whole number")?.unwrap_or(USUAL_SEED),
            human: parsed::<std::num::NonZeroU8>(request, "human", "the number of a side, from 1")?
                .map(|side| side.get() - 1),
            strength: parsed(request, "strength", "weak, medium or strong")?.unwrap_or_default(),
            at: at.filter(|&at| at < moves.len()),
            moves,
            ..Link::start(ruleset, variant)
        })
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

    pub fn under(self, variant: Variant) -> Link {
        Link { variant, ..self }
    }

    /// The parameters, but for those that a form sets with its own controls.
    pub fn fields(&self, except: &[&str]) -> Vec<(&'static str, String)> {
        let mut fields = vec![
            ("rev", self.revision.clone()),
            ("engine", ENGINE_VERSION.to_string()),
            ("reading", self.variant.reading.to_string()),
        ];
        fields.extend(
            self.variant
                .switches()
                .iter()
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

    /// The game without who played it: for data, diagrams and citations.
    pub fn permanent(&self, suffix: &str) -> String {
        format!(
            "{}{suffix}?{}",
            self.path,
            self.query(&["human", "strength"])
        )
    }
}

fn address_values(request: &HttpRequest, name: &str) -> Vec<String> {
    let pairs = form_urlencoded::parse(request.query_string().as_bytes());
    pairs
        .filter(|(own, value)| own == name && !value.is_empty())
        .map(|(_, value)| value.into_owned())
        .collect()
}

pub fn parsed<T: FromStr>(
    request: &HttpRequest,
    name: &str,
    wanted: &str,
) -> Result<Option<T>, Failure> {
    let parse = |value: String| {
        value.parse().map_err(|_| {
            Failure::bad_request(format!(
                "The parameter {name} cannot be “{value}”: give {wanted}."
            ))
        })
    };
    address::parameter(request, name).map(parse).transpose()
}
