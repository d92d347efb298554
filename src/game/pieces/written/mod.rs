//! The values of this family's rules as a ruleset writes them, each with its sentence. Nothing here knows a board.

mod army;
mod endings;
mod fields;
mod limits;
mod movement;
mod movement_words;
mod promotion;
mod region;
mod ways;

pub use army::{Army, Facings, Layout, Seat, Start, seats};
pub use endings::{Counting, Goal, Limit, points};
pub use fields::words as names;
pub use limits::{Castling, Drop, Opening, Reserved, Surrounded, throws};
pub use movement::{Captures, Gait, Move, When};
pub use promotion::Promotion;
pub use region::Region;
pub use ways::{Step, Ways};

use itertools::Itertools;

use crate::rule::{Form, Value, capitalised, listed};

pub const FORMS: &[Form] = &[
    ("army", |value| Ok(Army::words(&Army::read(value)?))),
    ("start", |value| Ok(Start::read(value)?.words())),
    ("seats", army::seat_words),
    ("facing", |value| Ok(Facings::read(value)?.words())),
    ("moves", |value| moves(value, "", "It does not move")),
    ("first-moves", |value| {
        moves(value, "On its first move, also ", "No special first move")
    }),
    ("special-moves", |value| {
        moves(value, "Also ", "No special move")
    }),
    ("confines", |value| {
        Ok(match Region::read(value)? {
            Region::Anywhere => "It may go anywhere".to_owned(),
            region => format!("It may stand only on {region}"),
        })
    }),
    ("spares", |value| {
        let none = "It may capture any kind of piece";
        Ok(sentence(&names(value)?, none, |kinds| {
            format!("It cannot capture {}", any_of(kinds))
        }))
    }),
    ("no-mate-by", |value| {
        let none = "Any piece may give checkmate";
        Ok(sentence(&names(value)?, none, |kinds| {
            format!("Checkmate may not be given by moving {}", any_of(kinds))
        }))
    }),
    ("promotion", |value| {
        let none = "It is never promoted";
        Ok(sentence(&Promotion::read(value)?, none, |all| {
            capitalised(&all.iter().map(Promotion::words).join(". Elsewhere, "))
        }))
    }),
    ("drop", |value| Ok(Drop::read(value)?.words())),
    ("surrounded", |value| {
        let none = "It is captured like any other piece";
        Ok(sentence(&Surrounded::read(value)?, none, |all| {
            capitalised(&all.iter().map(Surrounded::words).join(". Elsewhere, "))
        }))
    }),
    ("reserved", |value| {
        let none = "No square is reserved";
        Ok(sentence(&Reserved::read(value)?, none, |all| {
            all.iter().map(Reserved::words).join(". ")
        }))
    }),
    ("castling", |value| {
        let castling = Castling::read(value)?;
        Ok(castling.map_or("No castling".to_owned(), |castling| castling.words()))
    }),
    ("opening", |value| {
        let (opening, none) = (Opening::read(value)?, "The first turn is like any other");
        Ok(opening.map_or(none.to_owned(), |opening| opening.words()))
    }),
    ("optional-dice", |value| match value.as_bool() {
        Some(false) => Ok("No dice".to_owned()),
        _ => Ok(crate::game::dice::Kit::read(value)?.words()),
    }),
    ("throws", limits::throw_words),
    ("ways", |value| {
        Ok(format!("Pieces are enclosed {}", Ways::read(value)?))
    }),
    ("hostile", |value| {
        let says = "A piece can also be enclosed against {}, if that is empty";
        squares(value, says, "Only pieces enclose")
    }),
    ("safe", |value| {
        squares(
            value,
            "A piece on {} cannot be captured",
            "No square is safe",
        )
    }),
    ("goal", |value| {
        goals(value, "wins", "Reaching a square wins nothing")
    }),
    ("refuge", |value| {
        goals(value, "draws the game", "Reaching a square draws no game")
    }),
    ("counting", |value| Ok(Counting::read(value)?.words())),
    ("points", endings::point_words),
];

fn sentence<T>(items: &[T], none: &str, say: impl Fn(&[T]) -> String) -> String {
    if items.is_empty() {
        none.to_owned()
    } else {
        say(items)
    }
}

fn moves(value: &Value, before: &str, none: &str) -> Result<String, String> {
    Ok(sentence(&Move::read(value)?, none, |moves| {
        capitalised(&format!("{before}{}", moves.iter().join("; or ")))
    }))
}

fn squares(value: &Value, says: &str, none: &str) -> Result<String, String> {
    Ok(match Region::read(value)? {
        Region::Any(parts) if parts.is_empty() => none.to_owned(),
        region => says.replace("{}", &region.to_string()),
    })
}

fn goals(value: &Value, result: &str, none: &str) -> Result<String, String> {
    Ok(sentence(&Goal::read(value)?, none, |goals| {
        format!("A player {result} by {}", goals.iter().join(", or by "))
    }))
}

/// "a rook or an elephant", once [`Names::fill`](crate::rule::Names::fill) has put in the ruleset's own names.
fn any_of(kinds: &[String]) -> String {
    listed(kinds.iter().map(|kind| so_many(1, kind)), "or")
}

fn so_many(count: u8, kind: &str) -> String {
    match count {
        1 => format!("{{a-kind:{kind}}}"),
        _ => format!("{count} {{kinds:{kind}}}"),
    }
}

/// These words if they are wanted, or else none.
fn when(wanted: bool, words: &str) -> &str {
    if wanted { words } else { "" }
}
