//! The rules of the leaping family.

use super::setup::Layout;
use crate::game::board::BOARD;
use crate::game::hopping::rules::{CHAINED_CAPTURES, FORCED_CAPTURE, STOP_CHAIN};
use crate::rule::{ACTION_LIMIT, Kind, Need, Rule, Topic, Value, each, listed};

pub const RULES: &[Rule] = &[
    BOARD,
    Rule {
        name: "pieces",
        title: "Number of pieces",
        topic: Topic::Pieces,
        kind: Kind::Number {
            min: 1,
            max: 63,
            words: "{} for each side",
        },
        need: Need::Required,
        help: "How many pieces each side has, counting any in reserve.",
    },
    Rule {
        name: "start",
        title: "Starting points",
        topic: Topic::Start,
        kind: Kind::Other {
            example: r#""half-right", "half-left", { rows = [2, 3] } or ["a1", "b1"]"#,
            words: |value| Ok(Layout::read(value)?.words()),
        },
        need: Need::Required,
        help: "Where the side at the bottom starts: on its half of the board with the right or left part of the middle row, on rows counted from its own edge, or on the points listed. The other side starts the same way, as seen from its seat.",
    },
    Rule {
        name: "far-start",
        title: "Starting points of {side1}",
        topic: Topic::Start,
        kind: Kind::Points {
            words: "On {}",
            none: "The same as the other side's, seen from across the board",
        },
        need: Need::Silent("[]"),
        help: "One point for each piece on the board, for a start that does not look the same from both seats.",
    },
    Rule {
        name: "extra-start",
        title: "Further pieces",
        topic: Topic::Start,
        kind: Kind::Other {
            example: r#"["c4", "c5"]"#,
            words: extra_words,
        },
        need: Need::Silent("[]"),
        help: "Where pieces go that `start` has no room for, in this order. It lets two texts disagree on the number of pieces.",
    },
    Rule {
        name: "first",
        title: "First move",
        topic: Topic::Start,
        kind: Kind::Choice(&[
            ("near", "{side0}, at the bottom"),
            ("far", "{side1}, at the top"),
        ]),
        need: Need::Convention {
            value: "near",
            why: "The ruleset does not record who begins.",
        },
        help: "Which side begins. After that the sides take turns.",
    },
    Rule {
        name: "step",
        title: "Ordinary move",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            ("adjacent", "One step along a line, in any direction"),
            ("no-retreat", "One step along a line, forward or sideways"),
            ("forward", "One step along a line, forward only"),
        ]),
        need: Need::Required,
        help: "How a piece that is not a king moves to a vacant point. Forward is towards the opponent's edge, straight or diagonally.",
    },
    Rule {
        name: "kings",
        title: "Promotion",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            ("none", "Pieces are never promoted"),
            (
                "short",
                "On the far row a piece becomes a king, which steps and hops in any direction",
            ),
            (
                "long",
                "On the far row a piece becomes a king, which moves and captures at any distance along a line",
            ),
        ]),
        need: Need::Silent("none"),
        help: "What a piece becomes on the row furthest from its own edge.",
    },
    Rule {
        name: "chain-promotion",
        title: "Promotion during a chain",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "A piece is promoted as soon as it lands on the far row, and hops on as a king",
            no: "A piece is promoted only if its turn ends on the far row",
        },
        need: Need::Silent("false"),
        help: "Matters only with kings and chained captures.",
    },
    Rule {
        name: "capture",
        title: "Capture",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            (
                "hop",
                "By a hop over an enemy piece, to the vacant point beyond",
            ),
            (
                "over-own",
                "By a hop over a piece of one's own, onto an enemy piece",
            ),
        ]),
        need: Need::Required,
        help: "A hop follows one line. The captured piece leaves the board at once.",
    },
    Rule {
        name: "capture-direction",
        title: "Direction of capture",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("any", "Any direction"),
            ("no-retreat", "Forward or sideways"),
            ("forward", "Forward only"),
        ]),
        need: Need::Silent("any"),
        help: "Which way a piece that is not a king may hop.",
    },
    Rule {
        name: "king-landing",
        title: "Where a king lands",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            (
                "any",
                "On any vacant point beyond the captured piece, up to the next piece",
            ),
            ("next", "On the point just beyond the captured piece"),
        ]),
        need: Need::Silent("any"),
        help: "Matters only with long kings.",
    },
    FORCED_CAPTURE,
    Rule {
        name: "huffing",
        title: "Huffing",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "If a capture is passed over, the opponent may remove a piece that could have made it, and then move",
            no: "No piece is removed for failing to capture",
        },
        need: Need::Silent("false"),
        help: "Turns `forced-capture` from a ban on other moves into a penalty for them.",
    },
    CHAINED_CAPTURES,
    STOP_CHAIN,
    Rule {
        name: "most-captures",
        title: "Longest chain",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A capture must follow a chain that takes the most pieces",
            no: "Any capture may be chosen",
        },
        need: Need::Silent("false"),
        help: "Matters only with chained captures, which may then not be broken off. Each hop is judged by at most 2,000 of the hops that could follow it.",
    },
    Rule {
        name: "turn-back",
        title: "Turning back in a chain",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A hop may go straight back along the one before",
            no: "A hop may not go straight back along the one before",
        },
        need: Need::Silent("true"),
        help: "Matters only with long kings, since no other piece has anything behind it to capture.",
    },
    Rule {
        name: "replacement",
        title: "Replacing a captured piece",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("none", "Captured pieces are not replaced"),
            (
                "reserve",
                "A captured piece is replaced from a reserve, as long as that lasts",
            ),
        ]),
        need: Need::Silent("none"),
        help: "With a reserve, the pieces that have no starting point wait off the board.",
    },
    Rule {
        name: "replacement-turn",
        title: "What a replacement costs",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("free", "The player replaces the piece, and then moves"),
            ("whole", "Replacing the piece is the player's whole turn"),
        ]),
        need: Need::Silent("free"),
        help: "Matters only with a reserve.",
    },
    Rule {
        name: "replacement-place",
        title: "Where a replacement goes",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("anywhere", "On any vacant point"),
            (
                "start",
                "On one of the side's starting points, if any is vacant",
            ),
        ]),
        need: Need::Silent("anywhere"),
        help: "Matters only with a reserve.",
    },
    Rule {
        name: "capture-win",
        title: "Winning by capture",
        topic: Topic::End,
        kind: Kind::Other {
            example: r#""all" or { leaving = 1 }"#,
            words: win_words,
        },
        need: Need::Required,
        help: "Whether every enemy piece must be captured, or how few may be left.",
    },
    Rule {
        name: "blocked",
        title: "A side that cannot move",
        topic: Topic::End,
        kind: Kind::Choice(&[
            ("lose", "It loses"),
            ("pass", "It passes"),
            ("draw", "The game is drawn"),
        ]),
        need: Need::Convention {
            value: "pass",
            why: "The ruleset records nothing on this, and a pass decides least.",
        },
        help: "What happens when a side has pieces, but no move.",
    },
    ACTION_LIMIT,
];

/// How few pieces a side has left when it loses.
pub fn losing_count(value: &Value) -> Option<u8> {
    match value.as_table() {
        Some(table) if table.len() == 1 => u8::try_from(table.get("leaving")?.as_integer()?)
            .ok()
            .filter(|&left| left > 0),
        _ => (value.as_str() == Some("all")).then_some(0),
    }
}

fn win_words(value: &Value) -> Result<String, String> {
    match losing_count(value) {
        Some(0) => Ok("By capturing all the enemy's pieces".to_owned()),
        Some(left) => Ok(format!("By reducing the enemy's pieces to {left}")),
        None => Err(format!(
            "{value} is neither \"all\" nor a value such as {{ leaving = 1 }}"
        )),
    }
}

fn extra_words(value: &Value) -> Result<String, String> {
    let points =
        each(value, Value::as_str).ok_or_else(|| format!("{value} is not a list of points"))?;
    Ok(match listed(points, "and then").as_str() {
        "" => "There are no further pieces".to_owned(),
        points => format!("Any further pieces stand on {points}, and opposite for the other side"),
    })
}
