//! Castling, dice, and the limits on where a piece may go, be placed or be taken.

use itertools::Itertools;

use super::fields::{Fields, items, number, word, words};
use super::{Region, any_of, sentence, so_many, when};
use crate::rule::{Value, listed};

pub struct Castling {
    pub with: String,
    /// How far the king may go.
    pub steps: Vec<u8>,
    pub never_checked: bool,
}

impl Castling {
    pub fn read(value: &Value) -> Result<Option<Castling>, String> {
        if value.as_bool() == Some(false) {
            return Ok(None);
        }
        let fields = Fields::of(value, &["with", "steps", "never-checked"])?;
        let steps = match fields.get("steps") {
            Some(steps) => items(steps, 8)?
                .iter()
                .map(|steps| number(steps, 1))
                .try_collect()?,
            None => vec![2],
        };
        Ok(Some(Castling {
            with: word(fields.require("with")?)?.to_owned(),
            steps: steps.into_iter().sorted().dedup().collect(),
            never_checked: fields.flag("never-checked")?,
        }))
    }

    pub fn words(&self) -> String {
        format!(
            "The king may go {} steps along the rank towards {}, which is set on the square just behind it, if neither \
             has moved, nothing stands between, and the king is not in check and crosses no attacked square{}",
            listed(&self.steps, "or"),
            so_many(1, &self.with),
            when(self.never_checked, ". It must never have been in check")
        )
    }
}

/// A first turn of several moves.
pub struct Opening {
    pub moves: u8,
    pub within: Region,
}

impl Opening {
    pub fn read(value: &Value) -> Result<Option<Opening>, String> {
        if value.as_bool() == Some(false) {
            return Ok(None);
        }
        let fields = Fields::of(value, &["moves", "within"])?;
        Ok(Some(Opening {
            moves: number(fields.require("moves")?, 1)?,
            within: fields.region("within")?,
        }))
    }

    pub fn words(&self) -> String {
        let (moves, within) = (self.moves, &self.within);
        format!("Each player begins with {moves} moves in a row, to {within}, without capturing")
    }
}

/// How a piece comes from the hand onto the board.
pub struct Drop {
    pub on: Region,
    pub first: bool,
    pub one_per_file: bool,
    pub no_mate: bool,
}

impl Drop {
    pub fn read(value: &Value) -> Result<Drop, String> {
        let fields = Fields::of(value, &["on", "first", "one-per-file", "no-mate"])?;
        Ok(Drop {
            on: fields.region("on")?,
            first: fields.flag("first")?,
            one_per_file: fields.flag("one-per-file")?,
            no_mate: fields.flag("no-mate")?,
        })
    }

    pub fn words(&self) -> String {
        format!(
            "From the hand it is placed on {}{}{}{}",
            self.on,
            when(self.first, ", before any other kind of piece"),
            when(
                self.one_per_file,
                ", but not on a file where the player has one already"
            ),
            when(self.no_mate, ", and never so as to give checkmate"),
        )
    }
}

pub struct Reserved {
    pub squares: Region,
    pub kinds: Vec<String>,
    /// The others may not pass over it either.
    pub blocks: bool,
}

impl Reserved {
    pub fn read(value: &Value) -> Result<Vec<Reserved>, String> {
        let one = |value| {
            let fields = Fields::of(value, &["squares", "for", "blocks"])?;
            Ok(Reserved {
                squares: Region::read(fields.require("squares")?)?,
                kinds: fields.words("for")?,
                blocks: fields.flag("blocks")?,
            })
        };
        items(value, 4)?.iter().map(one).collect()
    }

    pub fn words(&self) -> String {
        let who = sentence(&self.kinds, "No piece", |kinds| {
            format!("Only {}", any_of(kinds))
        });
        let (passing, squares) = (when(self.blocks, " or slide over"), &self.squares);
        format!("{who} may move to{passing} {squares}")
    }
}

/// How many enemies it takes to capture a piece that two do not.
pub struct Surrounded {
    pub sides: u8,
    pub on: Region,
    /// The edge of the board stands in for an enemy.
    pub edge: bool,
}

impl Surrounded {
    pub fn read(value: &Value) -> Result<Vec<Surrounded>, String> {
        let one = |value| {
            let fields = Fields::of(value, &["sides", "on", "edge"])?;
            Ok(Surrounded {
                sides: number(fields.require("sides")?, 2)?,
                on: fields.region("on")?,
                edge: fields.flag("edge")?,
            })
        };
        items(value, 4)?.iter().map(one).collect()
    }

    pub fn words(&self) -> String {
        format!(
            "on {} it is captured only when enclosed on {} sides{}",
            self.on,
            self.sides,
            when(self.edge, ", or on all that the edge leaves open")
        )
    }
}

/// Each number of a die, with the kinds that it lets move, among which may be "any".
pub fn throws(value: &Value) -> Result<Vec<(u8, Vec<String>)>, String> {
    let wrong =
        || format!("{value} is not a table such as {{ 6 = \"king\", 1 = [\"pawn\", \"rook\"] }}");
    let read = |(number, kinds): (&String, &Value)| {
        Ok((number.parse().map_err(|_| wrong())?, words(kinds)?))
    };
    let throws = value.as_table().ok_or_else(wrong)?.iter().map(read);
    Ok(throws
        .collect::<Result<Vec<_>, String>>()?
        .into_iter()
        .sorted()
        .collect())
}

pub fn throw_words(value: &Value) -> Result<String, String> {
    let one = |(number, kinds): &(u8, Vec<String>)| {
        let kinds = if kinds.iter().any(|kind| kind == "any") {
            "any piece".to_owned()
        } else {
            sentence(kinds, "nothing", any_of)
        };
        format!("{number} moves {kinds}")
    };
    Ok(sentence(
        &throws(value)?,
        "No throw chooses the piece",
        |all| format!("A throw of {}", all.iter().rev().map(one).join("; ")),
    ))
}
