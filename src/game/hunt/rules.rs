//! The rules of the hunt family.

use crate::game::board::BOARD;
use crate::game::hopping::rules::{CHAINED_CAPTURES, FORCED_CAPTURE, STOP_CHAIN};
use crate::game::rule::each;
use crate::game::{ACTION_LIMIT, Kind, Need, Rule, Topic, Value, listed};

pub const RULES: &[Rule] = &[
    BOARD,
    Rule {
        name: "hunters",
        title: "Number of {pieces0}",
        topic: Topic::Pieces,
        kind: Kind::Number {
            min: 1,
            max: 16,
            words: "{side0}: {}",
        },
        need: Need::Required,
        help: "How many hunters there are.",
    },
    Rule {
        name: "prey",
        title: "Number of {pieces1}",
        topic: Topic::Pieces,
        kind: Kind::Number {
            min: 1,
            max: 120,
            words: "{side1}: {}",
        },
        need: Need::Required,
        help: "How many prey there are.",
    },
    Rule {
        name: "hunter-start",
        title: "Starting points of the {pieces0}",
        topic: Topic::Start,
        kind: Kind::Points {
            words: "On {}",
            none: "In hand, to be placed one a turn",
        },
        need: Need::Required,
        help: "One point for each hunter, or [] if their player places them.",
    },
    Rule {
        name: "prey-start",
        title: "Starting points of the {pieces1}",
        topic: Topic::Start,
        kind: Kind::Points {
            words: "On {}",
            none: "In hand, to be placed one a turn",
        },
        need: Need::Required,
        help: "One point for each of the prey, or for each stack of them, or [] if their player places them. Prey that cannot retreat should start at the bottom.",
    },
    Rule {
        name: "extra-prey",
        title: "Further {pieces1}",
        topic: Topic::Start,
        kind: Kind::Other {
            example: "[\"c4\", \"c5\"] or \"hand\"",
            words: extra_words,
        },
        need: Need::Silent("[]"),
        help: "Where prey go that `prey-start` has no room for: on these points, in this order, or in \"hand\". It lets two texts disagree on the number of prey.",
    },
    Rule {
        name: "start-stacks",
        title: "Stacks at the start",
        topic: Topic::Start,
        kind: Kind::Other {
            example: "[5, 5, 5, 4]",
            words: stack_words,
        },
        need: Need::Silent("[]"),
        help: "The height of the stack on each point of `prey-start`, in the same order. [] means one piece on each.",
    },
    Rule {
        name: "smallest-stack",
        title: "Place of the smallest stack",
        topic: Topic::Start,
        kind: Kind::Points {
            words: "The smallest stack is on {}",
            none: "The stacks stand in the order given",
        },
        need: Need::Silent("[]"),
        help: "The starting point that takes the smallest stack, where the text gives the heights but not their places.",
    },
    Rule {
        name: "placing",
        title: "Moving while pieces are in hand",
        topic: Topic::Start,
        kind: Kind::Choice(&[
            (
                "own-first",
                "A side moves once all its own pieces are placed",
            ),
            (
                "all-first",
                "Nothing moves until both sides have placed all their pieces",
            ),
            (
                "any-time",
                "A side with pieces in hand may either place one or move",
            ),
        ]),
        need: Need::Silent("own-first"),
        help: "Matters only when pieces start in hand. A side that has to wait passes.",
    },
    Rule {
        name: "first",
        title: "First move",
        topic: Topic::Start,
        kind: Kind::Choice(&[
            ("hunters", "The {pieces0} move first"),
            ("prey", "The {pieces1} move first"),
        ]),
        need: Need::Required,
        help: "Which side begins. After that the sides take turns.",
    },
    Rule {
        name: "step",
        title: "Ordinary move",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            ("adjacent", "A piece moves to a neighbouring point"),
            (
                "orthogonal",
                "A piece moves to a neighbouring point, but never diagonally",
            ),
        ]),
        need: Need::Required,
        help: "How pieces of both sides move along the lines when they do not capture.",
    },
    Rule {
        name: "prey-direction",
        title: "Direction of the {pieces1}",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            ("any", "A {piece1} may move in any direction"),
            (
                "no-retreat",
                "A {piece1} moves forward or sideways, never back",
            ),
            ("forward", "A {piece1} only moves forward"),
        ]),
        need: Need::Silent("any"),
        help: "Forward is up the board.",
    },
    Rule {
        name: "hunters-only",
        title: "Points closed to the {pieces1}",
        topic: Topic::Movement,
        kind: Kind::Points {
            words: "No {piece1} may enter {}",
            none: "The {pieces1} may go anywhere",
        },
        need: Need::Silent("[]"),
        help: "A part of the board that only hunters may enter.",
    },
    Rule {
        name: "stacking",
        title: "Where stacks may stand",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            ("nowhere", "A point holds one piece"),
            (
                "start-points",
                "Several {pieces1} may share one of their starting points, but no other point",
            ),
            ("anywhere", "Several {pieces1} may share any point"),
        ]),
        need: Need::Silent("nowhere"),
        help: "Where more than one of the prey may stand.",
    },
    Rule {
        name: "restacking",
        title: "Moving onto a stack",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "A {piece1} may join others on a point where stacks are allowed",
            no: "A {piece1} moves only to a vacant point, so stacks never grow",
        },
        need: Need::Silent("true"),
        help: "Whether stacks may be built during play, where `stacking` allows them.",
    },
    Rule {
        name: "hunters-on-prey-start",
        title: "{pieces0} on the starting points of the {pieces1}",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "A {piece0} may stand on one once it is vacant",
            no: "A {piece0} may never stand on one",
        },
        need: Need::Silent("true"),
        help: "Whether the points of `prey-start` are open to the hunters.",
    },
    Rule {
        name: "capture",
        title: "Capture",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("hop", "A {piece0} captures a {piece1} by hopping over it"),
            (
                "between",
                "A {piece0} captures two {pieces1} by stepping between them",
            ),
            (
                "between-across",
                "A {piece0} captures two {pieces1} by stepping between them, if they stand to its left and right",
            ),
            ("none", "Nothing is captured"),
        ]),
        need: Need::Required,
        help: "A hop goes over one neighbour, to the vacant point beyond it on the same line. A step between two prey on one line takes both; of several such pairs, the hunter chooses one.",
    },
    Rule {
        name: "stack-capture",
        title: "Hopping over a stack",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("one", "A hop over a stack captures one {piece1}"),
            ("all", "A hop over a stack captures all of it"),
        ]),
        need: Need::Silent("one"),
        help: "How much of a stack one hop takes.",
    },
    FORCED_CAPTURE,
    CHAINED_CAPTURES,
    Rule {
        name: "hop-back",
        title: "Hopping back over a stack",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A chain may cross the same stack again",
            no: "A chain may cross each point only once",
        },
        need: Need::Silent("true"),
        help: "Matters only with stacks and chained captures.",
    },
    STOP_CHAIN,
    Rule {
        name: "hunters-win",
        title: "How the {pieces0} win",
        topic: Topic::End,
        kind: Kind::Other {
            example: "\"all\", 5 or \"never\"",
            words: target_words,
        },
        need: Need::Required,
        help: "How many of the prey must be captured, or \"never\" if no number of captures wins.",
    },
    Rule {
        name: "hunter-goal",
        title: "Goal of the {pieces0}",
        topic: Topic::End,
        kind: Kind::Points {
            words: "The {pieces0} win when one of them ends its turn on any of {}",
            none: "The {pieces0} have no goal to reach",
        },
        need: Need::Silent("[]"),
        help: "Points that a hunter wins by reaching.",
    },
    Rule {
        name: "prey-goal",
        title: "Goal of the {pieces1}",
        topic: Topic::End,
        kind: Kind::Points {
            words: "The {pieces1} win by filling {}",
            none: "The {pieces1} have no goal to reach",
        },
        need: Need::Silent("[]"),
        help: "Points that the prey win by holding all at once.",
    },
    Rule {
        name: "blocked-hunters",
        title: "How the {pieces1} win",
        topic: Topic::End,
        kind: Kind::Choice(&[
            ("lose", "By leaving no {piece0} able to move"),
            ("pass", "Not by blocking: {pieces0} that cannot move pass"),
        ]),
        need: Need::Required,
        help: "What happens when no hunter can move or capture.",
    },
    Rule {
        name: "prison",
        title: "Confining the {pieces0}",
        topic: Topic::End,
        kind: Kind::Points {
            words: "The {pieces1} win by confining every {piece0} to {}",
            none: "No part of the board is a prison",
        },
        need: Need::Silent("[]"),
        help: "A part of the board where hunters lose if they are confined to it.",
    },
    Rule {
        name: "confinement",
        title: "When a {piece0} is confined",
        topic: Topic::End,
        kind: Kind::Choice(&[
            (
                "shut-in",
                "When it could neither get out nor capture, if the {pieces1} stood still",
            ),
            ("entered", "As soon as it ends a turn inside"),
        ]),
        need: Need::Silent("shut-in"),
        help: "Matters only with a `prison`.",
    },
    Rule {
        name: "second-block",
        title: "Blocking the second {piece0}",
        topic: Topic::End,
        kind: Kind::Choice(&[
            (
                "next-turn",
                "Once one {piece0} is blocked, the other must be blocked on the next turn",
            ),
            ("any-time", "The {pieces0} may be blocked at any interval"),
        ]),
        need: Need::Silent("any-time"),
        help: "Whether the prey have one turn to finish, once a move of theirs leaves some hunter blocked.",
    },
    Rule {
        name: "failed-block",
        title: "Failing to block the second {piece0}",
        topic: Topic::End,
        kind: Kind::Choice(&[
            ("prey-lose", "The {pieces1} lose"),
            ("draw", "The game is drawn"),
            (
                "no-win",
                "Play goes on, but the {pieces1} cannot win until the blocked {piece0} has been let go",
            ),
        ]),
        need: Need::Silent("prey-lose"),
        help: "What it costs to break `second-block`.",
    },
    Rule {
        name: "freed-block",
        title: "A blocked {piece0} that comes free",
        topic: Topic::End,
        kind: Kind::Choice(&[
            (
                "lapses",
                "If the blocked {piece0} comes free, nothing more is owed",
            ),
            (
                "stands",
                "The win is owed on the next turn, even if the blocked {piece0} comes free",
            ),
        ]),
        need: Need::Silent("lapses"),
        help: "Whether `second-block` still binds when the first hunter is no longer blocked.",
    },
    Rule {
        name: "blocked-prey",
        title: "{pieces1} that cannot move",
        topic: Topic::End,
        kind: Kind::Choice(&[("pass", "They pass"), ("lose", "They lose")]),
        need: Need::Convention {
            value: "pass",
            why: "The ruleset records nothing on this, and a pass decides least.",
        },
        help: "What happens when none of the prey can move.",
    },
    ACTION_LIMIT,
];

fn stack_words(value: &Value) -> Result<String, String> {
    match each(value, |height| {
        height
            .as_integer()
            .filter(|height| (1..=120).contains(height))
    }) {
        Some(heights) if heights.is_empty() => Ok("One piece on each starting point".to_owned()),
        Some(heights) => Ok(format!("Stacks of {}", listed(heights, "and"))),
        None => Err("stacks are a list of heights from 1 to 120, such as [5, 5, 5, 4]".to_owned()),
    }
}

fn target_words(value: &Value) -> Result<String, String> {
    match (value.as_str(), value.as_integer()) {
        (Some("all"), _) => Ok("By capturing all the {pieces1}".to_owned()),
        (Some("never"), _) => Ok("Not by any number of captures".to_owned()),
        (_, Some(count @ 1..=120)) => Ok(format!("By capturing {count} of the {{pieces1}}")),
        _ => Err(format!(
            "{value} is not \"all\", \"never\" or a number of captures from 1 to 120"
        )),
    }
}

fn extra_words(value: &Value) -> Result<String, String> {
    match each(value, Value::as_str) {
        Some(points) if points.is_empty() => Ok("There are no further {pieces1}".to_owned()),
        Some(points) => Ok(format!(
            "Any further {{pieces1}} stand on {}",
            listed(points, "and then")
        )),
        None if value.as_str() == Some("hand") => {
            Ok("Any further {pieces1} are in hand, to be placed one a turn".to_owned())
        }
        None => Err(format!("{value} is neither a list of points nor \"hand\"")),
    }
}
