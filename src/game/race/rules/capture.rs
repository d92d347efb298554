//! Rules on captures.

use crate::rule::{Kind, Need, Rule, Topic};

pub const CAPTURE: Rule = Rule {
    name: "capture",
    title: "Capture",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("landing", "Landing on an opponent's piece captures it"),
        ("none", "Nothing is captured, and opponents share squares"),
    ]),
    need: Need::Silent("none"),
    help: "Whether landing on an opponent takes the piece off the board.",
};

pub const CAPTURED_PIECE: Rule = Rule {
    name: "captured-piece",
    title: "A captured piece",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("enters-again", "It leaves the board, and must enter again"),
        (
            "first-square",
            "It goes back to the first square of its route",
        ),
        ("out", "It is out of the game"),
    ]),
    need: Need::Silent("enters-again"),
    help: "Where a captured piece goes.",
};

pub const STACK_CAPTURE: Rule = Rule {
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
};

pub const SAFE_MARKS: Rule = Rule {
    name: "safe-marks",
    title: "Safe squares",
    topic: Topic::Capture,
    kind: Kind::Flag {
        yes: "A piece on a marked square cannot be captured",
        no: "No square is safe",
    },
    need: Need::Silent("false"),
    help: "Whether the squares of `marks` protect.",
};

pub const HELD_SAFE_SQUARE: Rule = Rule {
    name: "held-safe-square",
    title: "A safe square held by an opponent",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("closed", "No other player may land there"),
        ("shared", "Other players may share it"),
    ]),
    need: Need::Silent("closed"),
    help: "Matters only with safe squares.",
};
