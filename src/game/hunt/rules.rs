//! The rules of the hunt family.

use crate::game::board::BOARD;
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
            none: "Off the board",
        },
        need: Need::Required,
        help: "One point for each hunter.",
    },
    Rule {
        name: "prey-start",
        title: "Starting points of the {pieces1}",
        topic: Topic::Start,
        kind: Kind::Points {
            words: "On {}",
            none: "Off the board",
        },
        need: Need::Required,
        help: "One point for each of the prey, or for each stack of them.",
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
            ("none", "Nothing is captured"),
        ]),
        need: Need::Required,
        help: "A hop goes over one neighbour, to the vacant point beyond it on the same line.",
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
    Rule {
        name: "forced-capture",
        title: "Duty to capture",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A {piece0} that can capture must do so",
            no: "A {piece0} need not capture",
        },
        need: Need::Convention {
            value: "false",
            why: "The ruleset records no duty to capture.",
        },
        help: "Whether an ordinary move is forbidden while a capture is open.",
    },
    Rule {
        name: "chained-captures",
        title: "Chained captures",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A {piece0} may go on hopping in the same turn",
            no: "One capture ends the turn",
        },
        need: Need::Silent("false"),
        help: "Whether a piece that has captured may hop again at once.",
    },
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
    Rule {
        name: "stop-chain",
        title: "Stopping a chain",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A {piece0} may stop while another hop is open",
            no: "A {piece0} must go on while another hop is open",
        },
        need: Need::Silent("true"),
        help: "Matters only with chained captures.",
    },
    Rule {
        name: "hunters-win",
        title: "How the {pieces0} win",
        topic: Topic::End,
        kind: Kind::Other {
            example: "\"all\" or 5",
            words: target_words,
        },
        need: Need::Required,
        help: "How many of the prey must be captured.",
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
        (_, Some(count @ 1..=120)) => Ok(format!("By capturing {count} of the {{pieces1}}")),
        _ => Err(format!(
            "{value} is neither \"all\" nor a number of captures from 1 to 120"
        )),
    }
}
