//! Squares to reach, moves to count, and what captures are worth.

use std::fmt;

use itertools::Itertools;

pub use super::fields::numbers_by_kind as points;
use super::fields::{Fields, items, number, numbers_by_kind};
use super::{Region, any_of, sentence, so_many, when};
use crate::rule::{Value, listed};

pub struct Goal {
    /// Any, if none is named.
    pub kinds: Vec<String>,
    pub reach: Region,
    /// How many must stand there. `None` is all that the player has.
    pub count: Option<u8>,
}

impl Goal {
    pub fn read(value: &Value) -> Result<Vec<Goal>, String> {
        let one = |value| {
            let fields = Fields::of(value, &["piece", "reach", "count", "all"])?;
            let count = fields.number("count")?.unwrap_or(1);
            Ok(Goal {
                kinds: fields.words("piece")?,
                reach: Region::read(fields.require("reach")?)?,
                count: (!fields.flag("all")?).then_some(count),
            })
        };
        items(value, 4)?.iter().map(one).collect()
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let plural =
            |kinds: &[String]| listed(kinds.iter().map(|kind| format!("{{kinds:{kind}}}")), "and");
        let several = sentence(&self.kinds, "pieces", plural);
        let pieces = match self.count {
            Some(1) => sentence(&self.kinds, "a piece", any_of),
            Some(count) => format!("{count} {several}"),
            None => format!("all their {several}"),
        };
        write!(out, "bringing {pieces} to {}", self.reach)
    }
}

/// The moves in which a lone king must be mated.
#[derive(Default)]
pub struct Counting {
    /// The first that fits holds.
    pub limits: Vec<Limit>,
    pub less_pieces: bool,
}

pub struct Limit {
    /// What the stronger side has, at least.
    pub with: Vec<(String, u8)>,
    /// And it has nothing else but its king.
    pub only: bool,
    pub moves: u8,
}

impl Counting {
    pub fn read(value: &Value) -> Result<Counting, String> {
        if value.as_bool() == Some(false) {
            return Ok(Counting::default());
        }
        let limit = |value| -> Result<Limit, String> {
            let fields = Fields::of(value, &["with", "only", "moves"])?;
            Ok(Limit {
                with: fields.get("with").map_or(Ok(Vec::new()), numbers_by_kind)?,
                only: fields.flag("only")?,
                moves: number(fields.require("moves")?, 0)?,
            })
        };
        let fields = Fields::of(value, &["limits", "less-pieces"])?;
        Ok(Counting {
            limits: items(fields.require("limits")?, 16)?
                .iter()
                .map(limit)
                .try_collect()?,
            less_pieces: fields.flag("less-pieces")?,
        })
    }

    pub fn words(&self) -> String {
        let limit = |limit: &Limit| {
            let with = sentence(&limit.with, "any pieces", |with| {
                listed(
                    with.iter().map(|(kind, count)| so_many(*count, kind)),
                    "and",
                )
            });
            format!("{} with {}{with}", limit.moves, when(limit.only, "only "))
        };
        sentence(
            &self.limits,
            "No moves are counted against a lone king",
            |limits| {
                format!(
                    "A lone king must be mated within so many moves{}, or the game is drawn: {}",
                    when(self.less_pieces, ", less the number of pieces on the board"),
                    limits.iter().map(limit).join("; ")
                )
            },
        )
    }
}

pub fn point_words(value: &Value) -> Result<String, String> {
    Ok(sentence(
        &points(value)?,
        "Each capture counts 1",
        |points| {
            let points = points.iter().sorted_by_key(|(_, points)| points);
            let said = points.map(|(kind, points)| format!("{points} for {}", so_many(1, kind)));
            format!("A capture counts {}", listed(said, "and"))
        },
    ))
}
