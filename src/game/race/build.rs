//! From the values of the rules to a race that can be run, or the reason why not.

use super::engine::{Options, Race, Throw};
use super::route::routes;
use crate::game::dice::{Dice, Lots};
use crate::game::{Settings, Side, Unplayable};

pub fn build(settings: &Settings) -> Result<Race, Unplayable> {
    let board = settings.board()?;
    let options = options(settings)?;
    let lots =
        Lots::read(settings.value("dice")).map_err(|message| Unplayable::new("dice", message))?;
    let marks = settings.points("marks", &board)?;
    let mut safe = [false; 256];
    for &mark in &marks {
        safe[usize::from(mark)] = settings.flag("safe-marks");
    }
    Ok(Race {
        routes: routes(settings, &board, usize::from(options.sides))?,
        throws: throws(settings, lots)?,
        dice: Dice::new(lots, settings.number("lot-odds")?),
        names: settings.names.clone(),
        board,
        options,
        marks,
        safe,
    })
}

fn options(settings: &Settings) -> Result<Options, Unplayable> {
    let (sides, first): (Side, Side) = (settings.number("players")?, settings.number("first")?);
    if first > sides {
        return Err(Unplayable::new(
            "first",
            format!("there are only {sides} players"),
        ));
    }
    let pieces = settings.number("pieces")?;
    Ok(Options {
        sides,
        pieces,
        first: first - 1,
        to_win: if settings.is("win", "one-home") {
            1
        } else {
            pieces
        },
        enter_by_throw: settings.is("entry-square", "by-throw"),
        again_unused: settings.flag("extra-throw-unused"),
        must_move: settings.flag("must-move"),
        share_squares: settings.flag("share-squares"),
        overtaking: settings.flag("overtaking"),
        capture: settings.is("capture", "landing"),
        back_to_first_square: settings.is("captured-piece", "first-square"),
        pairs_protected: settings.is("stack-capture", "protected"),
        safe_shared: settings.is("held-safe-square", "shared"),
        finish_beyond: settings.is("finish", "beyond"),
        exact_finish: settings.flag("exact-finish"),
        action_limit: settings.number("action-limit")?,
    })
}

fn throws(settings: &Settings, lots: Lots) -> Result<Vec<Throw>, Unplayable> {
    let values: Vec<u8> = if settings.is("throw-values", "count") {
        (0..=lots.count()).collect()
    } else {
        settings.numbers("throw-values")?
    };
    let falls = usize::from(lots.count()) + 1;
    if values.len() != falls {
        return Err(Unplayable::new(
            "throw-values",
            format!(
                "{} can fall in {falls} ways, each of which needs a value",
                lots.words()
            ),
        ));
    }
    let (entering, extra): (Vec<u8>, Vec<u8>) = (
        settings.numbers("entry-throws")?,
        settings.numbers("extra-throws")?,
    );
    let throw = |&value: &u8| Throw {
        value,
        enters: value > 0 && (entering.is_empty() || entering.contains(&value)),
        again: extra.contains(&value) || (value == 0 && settings.is("zero-throw", "throw-again")),
    };
    let throws: Vec<Throw> = values.iter().map(throw).collect();
    if !throws.iter().any(|throw| throw.enters) {
        return Err(Unplayable::new(
            "entry-throws",
            "the dice give no throw that enters a piece",
        ));
    }
    if throws.iter().all(|throw| throw.again) {
        return Err(Unplayable::new(
            "extra-throws",
            "every throw earns another, so the turn never passes",
        ));
    }
    Ok(throws)
}
