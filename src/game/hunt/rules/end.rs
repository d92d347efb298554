//! Rules on how the game ends.

use crate::rule::{Kind, Need, Rule, Topic, Value};

pub const HUNTERS_WIN: Rule = Rule {
    name: "hunters-win",
    title: "How the {pieces0} win",
    topic: Topic::End,
    kind: Kind::Other {
        example: "\"all\", 5 or \"never\"",
        words: target_words,
    },
    need: Need::Required,
    help: "How many of the prey must be captured, or \"never\" if no number of captures wins.",
};

pub const HUNTER_GOAL: Rule = Rule {
    name: "hunter-goal",
    title: "Goal of the {pieces0}",
    topic: Topic::End,
    kind: Kind::Points {
        words: "The {pieces0} win when one of them ends its turn on any of {}",
        none: "The {pieces0} have no goal to reach",
    },
    need: Need::Silent("[]"),
    help: "Points that a hunter wins by reaching.",
};

pub const PREY_GOAL: Rule = Rule {
    name: "prey-goal",
    title: "Goal of the {pieces1}",
    topic: Topic::End,
    kind: Kind::Points {
        words: "The {pieces1} win by filling {}",
        none: "The {pieces1} have no goal to reach",
    },
    need: Need::Silent("[]"),
    help: "Points that the prey win by holding all at once.",
};

pub const BLOCKED_HUNTERS: Rule = Rule {
    name: "blocked-hunters",
    title: "How the {pieces1} win",
    topic: Topic::End,
    kind: Kind::Choice(&[
        ("lose", "By leaving no {piece0} able to move"),
        ("pass", "Not by blocking: {pieces0} that cannot move pass"),
    ]),
    need: Need::Required,
    help: "What happens when no hunter can move or capture.",
};

pub const PRISON: Rule = Rule {
    name: "prison",
    title: "Confining the {pieces0}",
    topic: Topic::End,
    kind: Kind::Points {
        words: "The {pieces1} win by confining every {piece0} to {}",
        none: "No part of the board is a prison",
    },
    need: Need::Silent("[]"),
    help: "A part of the board where hunters lose if they are confined to it.",
};

pub const CONFINEMENT: Rule = Rule {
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
};

pub const SECOND_BLOCK: Rule = Rule {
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
};

pub const FAILED_BLOCK: Rule = Rule {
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
};

pub const FREED_BLOCK: Rule = Rule {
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
};

pub const BLOCKED_PREY: Rule = Rule {
    name: "blocked-prey",
    title: "{pieces1} that cannot move",
    topic: Topic::End,
    kind: Kind::Choice(&[("pass", "They pass"), ("lose", "They lose")]),
    need: Need::Convention {
        value: "pass",
        why: "The ruleset records nothing on this, and a pass decides least.",
    },
    help: "What happens when none of the prey can move.",
};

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
