//! The rules of the race family.

use super::route;
use crate::game::board::BOARD;
use crate::game::dice::Lots;
use crate::game::rule::each;
use crate::game::{ACTION_LIMIT, Kind, Need, Rule, Topic, Value, listed};

pub const RULES: &[Rule] = &[
    BOARD,
    Rule {
        name: "marks",
        title: "Marked squares",
        topic: Topic::Board,
        kind: Kind::Points {
            words: "Marks on {}",
            none: "No square is marked",
        },
        need: Need::Silent("[]"),
        help: "The squares that carry a mark. Other rules say what a mark does.",
    },
    Rule {
        name: "players",
        title: "Players",
        topic: Topic::Pieces,
        kind: Kind::Number {
            min: 2,
            max: 4,
            words: "{} players",
        },
        need: Need::Required,
        help: "How many sides race.",
    },
    Rule {
        name: "pieces",
        title: "Pieces",
        topic: Topic::Pieces,
        kind: Kind::Number {
            min: 1,
            max: 16,
            words: "{} for each player",
        },
        need: Need::Required,
        help: "How many pieces each side has. They start off the board.",
    },
    Rule {
        name: "dice",
        title: "Dice",
        topic: Topic::Dice,
        kind: Kind::Other {
            example: "{ cowries = 7 }",
            words: |value| Ok(Lots::read(value)?.words()),
        },
        need: Need::Required,
        help: "What is thrown, and how many of them.",
    },
    Rule {
        name: "throw-values",
        title: "Value of a throw",
        topic: Topic::Dice,
        kind: Kind::Other {
            example: "\"count\" or [8, 1, 2, 3, 4]",
            words: value_words,
        },
        need: Need::Required,
        help: "\"count\" for the number of lots face up, or the value of no lots up, one up, two up and so on.",
    },
    Rule {
        name: "lot-odds",
        title: "How the dice fall",
        topic: Topic::Dice,
        kind: Kind::Number {
            min: 1,
            max: 99,
            words: "Each falls face up {} times in 100",
        },
        need: Need::Convention {
            value: "50",
            why: "Real lots are uneven, and the ruleset records no odds.",
        },
        help: "The chance, in percent, that one lot shows the face that counts.",
    },
    Rule {
        name: "zero-throw",
        title: "A throw of nothing",
        topic: Topic::Dice,
        kind: Kind::Choice(&[
            ("lose-turn", "The player loses the turn"),
            ("throw-again", "The player throws again"),
        ]),
        need: Need::Silent("lose-turn"),
        help: "What follows a throw whose value is 0.",
    },
    Rule {
        name: "extra-throws",
        title: "Throwing again",
        topic: Topic::Dice,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A throw of {} earns another",
            none: "No throw earns another",
        },
        need: Need::Silent("[]"),
        help: "The values after which the same player throws again.",
    },
    Rule {
        name: "extra-throw-unused",
        title: "Throwing again without a move",
        topic: Topic::Dice,
        kind: Kind::Flag {
            yes: "The extra throw is given even when no piece moved",
            no: "The extra throw is given only when a piece moved",
        },
        need: Need::Silent("true"),
        help: "Whether a throw that could not be used still earns another.",
    },
    Rule {
        name: "first",
        title: "First throw",
        topic: Topic::Start,
        kind: Kind::Number {
            min: 1,
            max: 4,
            words: "The player on route {} throws first",
        },
        need: Need::Convention {
            value: "1",
            why: "The ruleset records nothing on who begins.",
        },
        help: "Which side begins, counted from 1.",
    },
    Rule {
        name: "entry-throws",
        title: "Entering a piece",
        topic: Topic::Start,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A piece enters on a throw of {}",
            none: "A piece enters on any throw",
        },
        need: Need::Silent("[]"),
        help: "The values that bring a piece onto the board. [] means any.",
    },
    Rule {
        name: "entry-square",
        title: "Where a piece enters",
        topic: Topic::Start,
        kind: Kind::Choice(&[
            (
                "first",
                "On the first square of its route, whatever the throw",
            ),
            ("by-throw", "As many squares along its route as the throw"),
        ]),
        need: Need::Required,
        help: "Where an entering piece is put.",
    },
    Rule {
        name: "routes",
        title: "Routes",
        topic: Topic::Movement,
        kind: Kind::Other {
            example: r#"[["a1", "a4", "h4"], ["c1", "c4", "h4"]]"#,
            words: route::words,
        },
        need: Need::Required,
        help: "For each side, the squares where its route starts, turns and ends.",
    },
    Rule {
        name: "loop-direction",
        title: "Direction round the loop",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            ("as-routes", "As the routes are written"),
            ("opposite", "The players go round in opposite directions"),
            ("same", "The players go round in the same direction"),
        ]),
        need: Need::Silent("as-routes"),
        help: "Where routes pass one square twice, turns the other sides' loops to run with or against the first side's.",
    },
    Rule {
        name: "use-of-throws",
        title: "Using a throw",
        topic: Topic::Movement,
        kind: Kind::Choice(&[(
            "one-by-one",
            "Each throw moves one piece by its whole value, before the next throw",
        )]),
        need: Need::Convention {
            value: "one-by-one",
            why: "The ruleset records nothing on saving or splitting throws.",
        },
        help: "When and how throws become moves.",
    },
    Rule {
        name: "must-move",
        title: "Duty to move",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "A player must use a throw if any piece can, and otherwise passes",
            no: "A player may decline to use a throw",
        },
        need: Need::Convention {
            value: "true",
            why: "The ruleset records no right to pass.",
        },
        help: "Whether a player may pass while a move is open.",
    },
    Rule {
        name: "share-squares",
        title: "A player's own pieces on one square",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "They may share a square",
            no: "They may not share a square",
        },
        need: Need::Required,
        help: "Whether a piece may land on another of its own side.",
    },
    Rule {
        name: "overtaking",
        title: "Passing other pieces",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "A piece may pass any other",
            no: "A piece may not pass an opponent's",
        },
        need: Need::Silent("true"),
        help: "Whether an opponent's piece bars the way.",
    },
    Rule {
        name: "capture",
        title: "Capture",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("landing", "Landing on an opponent's piece captures it"),
            ("none", "Nothing is captured, and opponents share squares"),
        ]),
        need: Need::Silent("none"),
        help: "Whether landing on an opponent takes the piece off the board.",
    },
    Rule {
        name: "captured-piece",
        title: "A captured piece",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("enters-again", "It leaves the board, and must enter again"),
            (
                "first-square",
                "It goes back to the first square of its route",
            ),
        ]),
        need: Need::Silent("enters-again"),
        help: "Where a captured piece goes.",
    },
    Rule {
        name: "stack-capture",
        title: "Landing on several pieces",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("all", "All of them are captured"),
            (
                "protected",
                "Two or more pieces together cannot be landed on",
            ),
        ]),
        need: Need::Silent("all"),
        help: "What happens where an opponent has more than one piece on the square.",
    },
    Rule {
        name: "safe-marks",
        title: "Safe squares",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A piece on a marked square cannot be captured",
            no: "No square is safe",
        },
        need: Need::Silent("false"),
        help: "Whether the squares of `marks` protect.",
    },
    Rule {
        name: "held-safe-square",
        title: "A safe square held by an opponent",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("closed", "No other player may land there"),
            ("shared", "Other players may share it"),
        ]),
        need: Need::Silent("closed"),
        help: "Matters only with safe squares.",
    },
    Rule {
        name: "finish",
        title: "End of the route",
        topic: Topic::End,
        kind: Kind::Choice(&[
            ("beyond", "A piece is home one step beyond the last square"),
            ("last-square", "A piece is home on reaching the last square"),
        ]),
        need: Need::Required,
        help: "Where a piece leaves the board.",
    },
    Rule {
        name: "exact-finish",
        title: "Exact throw to finish",
        topic: Topic::End,
        kind: Kind::Flag {
            yes: "A piece needs the exact throw to get home",
            no: "Any throw that is large enough gets a piece home",
        },
        need: Need::Silent("false"),
        help: "Whether a throw that is too large is useless to a piece.",
    },
    Rule {
        name: "win",
        title: "Winning",
        topic: Topic::End,
        kind: Kind::Choice(&[
            (
                "all-home",
                "The first player to bring every piece home wins",
            ),
            ("one-home", "The first player to bring one piece home wins"),
        ]),
        need: Need::Required,
        help: "How many pieces must finish.",
    },
    ACTION_LIMIT,
];

fn value_words(value: &Value) -> Result<String, String> {
    if value.as_str() == Some("count") {
        return Ok("A throw counts the lots that fall face up".to_owned());
    }
    let values = each(value, |item| item.as_integer().filter(|value| (0..=100).contains(value)))
        .ok_or("write \"count\", or a list of values from 0 to 100 for no lots up, one up, two up and so on")?;
    let table = values
        .iter()
        .enumerate()
        .map(|(up, value)| format!("{up} up counts {value}"));
    Ok(listed(table, "and"))
}
