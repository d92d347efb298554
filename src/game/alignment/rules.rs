//! The rules of the alignment family.

use crate::game::board::BOARD;
use crate::game::tally::{BEATEN_AT, count_words};
use crate::rule::{ACTION_LIMIT, Kind, Need, Rule, Topic, Value};

pub const RULES: &[Rule] = &[
    BOARD,
    Rule {
        name: "pieces",
        title: "Pieces",
        topic: Topic::Pieces,
        kind: Kind::Number {
            min: 2,
            max: 64,
            words: "{} for each player",
        },
        need: Need::Required,
        help: "How many pieces each side has. Those that do not start on the board are placed one a turn, before any piece moves.",
    },
    Rule {
        name: "first-start",
        title: "Starting points: {side0}",
        topic: Topic::Start,
        kind: Kind::Points {
            words: "On {}",
            none: "No piece starts on the board",
        },
        need: Need::Silent("[]"),
        help: "Where the first of the `sides` has pieces at the start.",
    },
    Rule {
        name: "second-start",
        title: "Starting points: {side1}",
        topic: Topic::Start,
        kind: Kind::Points {
            words: "On {}",
            none: "No piece starts on the board",
        },
        need: Need::Silent("[]"),
        help: "Where the second of the `sides` has pieces at the start.",
    },
    Rule {
        name: "first",
        title: "First move",
        topic: Topic::Start,
        kind: Kind::Choice(&[("first", "{side0} begins"), ("second", "{side1} begins")]),
        need: Need::Convention {
            value: "first",
            why: "The ruleset records nothing on who begins.",
        },
        help: "Which of the `sides` begins.",
    },
    Rule {
        name: "opening-points",
        title: "Points to be filled first",
        topic: Topic::Start,
        kind: Kind::Points {
            words: "{} must be filled before any other point",
            none: "A piece may be placed on any empty point",
        },
        need: Need::Silent("[]"),
        help: "While one of these is empty, a piece may be placed nowhere else.",
    },
    Rule {
        name: "lines-in-placing",
        title: "Lines made while placing",
        topic: Topic::Start,
        kind: Kind::Choice(&[
            ("count", "A line made by placing counts like any other"),
            ("idle", "A line made by placing has no effect"),
            ("forbidden", "No piece may be placed so as to make a line"),
        ]),
        need: Need::Silent("count"),
        help: "What a line does before all the pieces are on the board.",
    },
    Rule {
        name: "movement",
        title: "Moving",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            (
                "step",
                "A piece moves along a line to a neighbouring empty point",
            ),
            ("anywhere", "A piece moves to any empty point"),
            (
                "none",
                "Pieces never move, and the game is drawn when no more can be placed",
            ),
        ]),
        need: Need::Required,
        help: "How a piece moves once its side has placed them all.",
    },
    Rule {
        name: "flying",
        title: "Moving freely with few pieces",
        topic: Topic::Movement,
        kind: Kind::Other {
            example: "3",
            words: flying_words,
        },
        need: Need::Silent("0"),
        help: "A player who is down to this many pieces may move to any empty point. 0 means never.",
    },
    Rule {
        name: "line-length",
        title: "Length of a line",
        topic: Topic::Capture,
        kind: Kind::Number {
            min: 2,
            max: 9,
            words: "{} pieces in a row make a line",
        },
        need: Need::Required,
        help: "How many pieces must stand on neighbouring points of one line of the board.",
    },
    Rule {
        name: "line-directions",
        title: "Directions that count",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("drawn", "A line may lie along any line of the board"),
            ("upright", "Only rows and columns count"),
            ("slanting", "Only slanting lines count"),
            (
                "with-diagonals",
                "Diagonals count too, though no piece moves along them",
            ),
        ]),
        need: Need::Silent("drawn"),
        help: "On a board of squares, \"drawn\" means the rows and columns, and \"with-diagonals\" adds every diagonal.",
    },
    Rule {
        name: "lines-through",
        title: "Points that a line must cross",
        topic: Topic::Capture,
        kind: Kind::Points {
            words: "Only lines through {} count",
            none: "A line may lie anywhere",
        },
        need: Need::Silent("[]"),
        help: "A line counts only if it includes at least one of these points.",
    },
    Rule {
        name: "starting-line",
        title: "The starting line",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            (
                "counts",
                "A line on the starting points counts like any other",
            ),
            (
                "not-own",
                "A line on a player's own starting points does not count",
            ),
            (
                "neither",
                "A line on either player's starting points does not count",
            ),
        ]),
        need: Need::Silent("counts"),
        help: "For games whose pieces start in a row.",
    },
    Rule {
        name: "long-lines",
        title: "Lines that are too long",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("count", "A longer row counts as a line"),
            ("idle", "A longer row may be made, but is no line"),
            ("forbidden", "No longer row may be made"),
        ]),
        need: Need::Silent("count"),
        help: "What happens with more pieces in a row than `line-length`.",
    },
    Rule {
        name: "uncovered-lines",
        title: "A line left by moving away",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "Moving a piece out of a longer row, so that exactly a line is left, makes that line",
            no: "Only a piece that arrives makes a line",
        },
        need: Need::Silent("false"),
        help: "Whether shortening a row counts as making a line.",
    },
    Rule {
        name: "line-effect",
        title: "What a line does",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("wins", "The first player to make a line wins"),
            (
                "captures",
                "A player who makes a line removes one of the opponent's pieces",
            ),
        ]),
        need: Need::Required,
        help: "Making the line and choosing the piece are two moves.",
    },
    Rule {
        name: "double-lines",
        title: "Two lines at once",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            (
                "one",
                "A move captures one piece, however many lines it makes",
            ),
            (
                "each",
                "A move captures one piece for each line that it makes",
            ),
        ]),
        need: Need::Silent("one"),
        help: "Matters only where lines capture.",
    },
    Rule {
        name: "protected-lines",
        title: "Pieces in a line",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A piece that stands in a line may not be removed",
            no: "Any piece may be removed",
        },
        need: Need::Silent("false"),
        help: "Whether a line protects its pieces. See `all-protected`.",
    },
    Rule {
        name: "all-protected",
        title: "When every piece is in a line",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("none", "Nothing is removed"),
            ("any", "Any piece may be removed"),
            ("last", "A piece is removed only if that wins the game"),
        ]),
        need: Need::Silent("none"),
        help: "What a new line takes when all the opponent's pieces are protected.",
    },
    BEATEN_AT,
    Rule {
        name: "blocked",
        title: "A player who cannot move",
        topic: Topic::End,
        kind: Kind::Choice(&[
            ("loses", "A player who has no move loses"),
            (
                "passes",
                "A player who has no move passes, and the game is drawn if neither has one",
            ),
            ("draws", "The game is drawn when a player has no move"),
        ]),
        need: Need::Required,
        help: "It makes no difference where `movement` is \"none\".",
    },
    ACTION_LIMIT,
];

fn flying_words(value: &Value) -> Result<String, String> {
    count_words(
        value,
        "Having few pieces gives no freer move",
        "A player who is down to {} may move to any empty point",
    )
}
