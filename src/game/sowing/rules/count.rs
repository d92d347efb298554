//! Rules on holes that are captured or claimed for the number of counters in them.

use super::{MAX_COUNT, counts};
use crate::rule::{Kind, Need, Rule, Topic, Value, each, listed};

pub const CAPTURE_COUNTS: Rule = Rule {
    name: "capture-counts",
    title: "Capture by count",
    topic: Topic::Capture,
    kind: counts(
        "At the end of a lap, a hole of {} is captured",
        "The last counter captures no hole by its count",
    ),
    need: Need::Silent("[]"),
    help: "Counts are taken after the last counter has fallen.",
};

pub const CAPTURE_PLACE: Rule = Rule {
    name: "capture-place",
    title: "The hole that is counted",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        (
            "last-hole",
            "The hole that gets the last counter is counted",
        ),
        ("next-hole", "The hole after the last counter is counted"),
    ]),
    need: Need::Silent("last-hole"),
    help: "Which hole a capture by count looks at.",
};

pub const CAPTURE_SIDE: Rule = Rule {
    name: "capture-side",
    title: "Where counts capture",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        (
            "either",
            "Captures by count are made in either player's holes",
        ),
        (
            "opponent",
            "Captures by count are made only in the opponent's holes",
        ),
        (
            "own",
            "Captures by count are made only in the player's own holes",
        ),
    ]),
    need: Need::Silent("either"),
    help: "Applies to the hole that is counted and to every hole of a chain.",
};

pub const CAPTURE_CHAIN: Rule = Rule {
    name: "capture-chain",
    title: "Neighbouring holes",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("none", "A capture by count takes one hole"),
        (
            "one-back",
            "The hole before is taken too, if it has a capturing count",
        ),
        (
            "backwards",
            "The unbroken run of holes before it with capturing counts is taken too",
        ),
        (
            "forwards",
            "The unbroken run of holes after it with capturing counts is taken too",
        ),
    ]),
    need: Need::Silent("none"),
    help: "Before and after are meant in the direction of the move.",
};

pub const FIRST_CAPTURES: Rule = Rule {
    name: "first-captures",
    title: "The first captures",
    topic: Topic::Capture,
    kind: Kind::Other {
        example: "[3, 1]",
        words: first_capture_words,
    },
    need: Need::Silent("[]"),
    help: "The counts that the first captures by count must have, in order. Until then, other counts capture nothing.",
};

pub const FIRST_CAPTURES_BY: Rule = Rule {
    name: "first-captures-by",
    title: "Whose first captures",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        (
            "each",
            "The limit on first captures binds each player separately",
        ),
        (
            "game",
            "The limit on first captures binds the first of the round, whoever makes them",
        ),
    ]),
    need: Need::Silent("each"),
    help: "How `first-captures` is counted.",
};

pub const GRAND_SLAM: Rule = Rule {
    name: "grand-slam",
    title: "Taking all the opponent's counters",
    topic: Topic::Capture,
    kind: Kind::Flag {
        yes: "A capture by count may empty the opponent's holes",
        no: "A capture by count that would empty the opponent's holes takes nothing",
    },
    need: Need::Silent("true"),
    help: "The move itself stays legal. To forbid it, see `feeding`.",
};

pub const PASSING_COUNTS: Rule = Rule {
    name: "passing-counts",
    title: "Capture in passing",
    topic: Topic::Capture,
    kind: counts(
        "A hole brought to {} in the course of a lap is captured",
        "Nothing is captured in the course of a lap",
    ),
    need: Need::Silent("[]"),
    help: "Applies to every counter of a lap but the last, for which see `capture-counts`.",
};

pub const PASSING_CAPTOR: Rule = Rule {
    name: "passing-captor",
    title: "Who captures in passing",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("owner", "A capture in passing goes to the hole's owner"),
        (
            "sower",
            "A capture in passing goes to the player who is sowing",
        ),
        (
            "sower-at-home",
            "Only the player who is sowing captures in passing, and only in their own holes",
        ),
    ]),
    need: Need::Silent("owner"),
    help: "Who gets a hole that reaches one of the `passing-counts`.",
};

pub const PASSING_TIME: Rule = Rule {
    name: "passing-time",
    title: "When holes are captured in passing",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("at-once", "A hole is taken as soon as it reaches the count"),
        (
            "move-end",
            "Holes that have the count are taken when the move is over",
        ),
    ]),
    need: Need::Silent("at-once"),
    help: "With \"move-end\", a hole that is sown past the count in the same move is not taken.",
};

pub const CLAIM_COUNTS: Rule = Rule {
    name: "claim-counts",
    title: "Claiming a hole",
    topic: Topic::Capture,
    kind: counts(
        "A last counter that makes {} claims the hole",
        "No hole is claimed by its count",
    ),
    need: Need::Silent("[]"),
    help: "A claimed hole is never lifted. It goes on receiving counters, which belong to the player who claimed it.",
};

pub const CLAIM_HOLES: Rule = Rule {
    name: "claim-holes",
    title: "Holes that can be claimed",
    topic: Topic::Capture,
    kind: Kind::Points {
        words: "South can claim {}, and North the matching holes",
        none: "Only the opponent's holes can be claimed",
    },
    need: Need::Silent("[]"),
    help: "The holes that South can claim by count. North's are those in the same places as North sees the board.",
};

pub const CLAIMED_ENDING: Rule = Rule {
    name: "claimed-ending",
    title: "Ending in a claimed hole",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        (
            "turn-ends",
            "A last counter in a claimed hole ends the turn",
        ),
        (
            "take-two",
            "A last counter in a hole claimed by the opponent is captured with one more, and earns another move; in the player's own it ends the turn",
        ),
    ]),
    need: Need::Silent("turn-ends"),
    help: "What follows when a lap ends in a hole that is already claimed.",
};

fn first_capture_words(value: &Value) -> Result<String, String> {
    let counts = each(value, |item| {
        item.as_integer()
            .filter(|count| (1..=MAX_COUNT).contains(count))
    });
    match counts.as_deref() {
        Some([]) => Ok("The first capture is like any other".to_owned()),
        Some([only]) => Ok(format!("The first capture must be of {only}")),
        Some(counts) if counts.len() <= 8 => Ok(format!(
            "The first captures must be of {}",
            listed(counts, "and then")
        )),
        _ => Err(format!(
            "the first captures are a list of at most 8 counts from 1 to {MAX_COUNT}, such as [3, 1]"
        )),
    }
}
