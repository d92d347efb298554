//! Rules on captures by position, and what follows any capture.

use super::counts;
use crate::rule::{Kind, Need, Rule, Topic};

pub const OPPOSITE_CAPTURE: Rule = Rule {
    name: "opposite-capture",
    title: "Capture across the board",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("none", "Nothing is captured from the opposite hole"),
        (
            "empty-hole",
            "A last counter in an empty hole of the player's own captures what lies opposite",
        ),
        (
            "occupied-hole",
            "A last counter in an occupied hole of the player's own captures what lies opposite",
        ),
        (
            "move-end",
            "A move that ends in any hole of the player's own captures what lies opposite",
        ),
        (
            "empty-far-hole",
            "A last counter in an empty hole of the opponent's captures what lies opposite",
        ),
    ]),
    need: Need::Silent("none"),
    help: "When the last counter captures across the board. \"empty-far-hole\" is only for two rows.",
};

pub const CAPTURING_ROW: Rule = Rule {
    name: "capturing-row",
    title: "The row that captures",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("inner", "Only a last counter in the inner row captures"),
        (
            "either",
            "A last counter in either of the player's rows captures",
        ),
    ]),
    need: Need::Silent("inner"),
    help: "For captures across a board of four rows.",
};

pub const OPPOSITE_HOLES: Rule = Rule {
    name: "opposite-holes",
    title: "The two holes opposite",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        (
            "inner-first",
            "Both of the opponent's holes are taken, but only if the inner one is occupied",
        ),
        (
            "any",
            "Both of the opponent's holes are taken, even if the inner one is empty",
        ),
        (
            "both-occupied",
            "Both of the opponent's holes are taken, but only if both are occupied",
        ),
        ("inner-only", "Only the opponent's inner hole is taken"),
    ]),
    need: Need::Silent("inner-first"),
    help: "For captures across a board of four rows.",
};

pub const OPPOSITE_COUNTS: Rule = Rule {
    name: "opposite-counts",
    title: "Counts that can be taken across the board",
    topic: Topic::Capture,
    kind: counts(
        "The opposite hole is taken only if it holds {}",
        "The opposite hole is taken whatever it holds",
    ),
    need: Need::Silent("[]"),
    help: "Limits captures across the board. With four rows, the opponent's inner hole is counted.",
};

pub const OPPOSITE_SWEEP: Rule = Rule {
    name: "opposite-sweep",
    title: "Other holes of the same count",
    topic: Topic::Capture,
    kind: Kind::Flag {
        yes: "Every other hole of the opponent's with the same count is taken too",
        no: "No other hole is taken for having the same count",
    },
    need: Need::Silent("false"),
    help: "Widens a capture across the board to all the opponent's holes that hold as many as the opposite one.",
};

pub const OPPOSITE_CLAIM: Rule = Rule {
    name: "opposite-claim",
    title: "Claiming a pair of holes",
    topic: Topic::Capture,
    kind: counts(
        "An opposite hole of {} is not taken: one counter crosses over, and the player claims both holes",
        "No pair of holes is claimed",
    ),
    need: Need::Silent("[]"),
    help: "Takes the place of a capture across the board. Only for two rows. For claimed holes, see `claim-counts`.",
};

pub const TAKE_LAST_COUNTER: Rule = Rule {
    name: "take-last-counter",
    title: "The capturing counter",
    topic: Topic::Capture,
    kind: Kind::Flag {
        yes: "The last counter is taken along with those opposite",
        no: "The last counter stays in its hole",
    },
    need: Need::Silent("false"),
    help: "For captures across the board.",
};

pub const EXTRA_HOLES: Rule = Rule {
    name: "extra-holes",
    title: "Further holes of choice",
    topic: Topic::Capture,
    kind: Kind::Number {
        min: 0,
        max: 3,
        words: "Holes of the opponent's that a player may choose and take after a capture across the board: {}",
    },
    need: Need::Silent("0"),
    help: "Each hole is chosen as an action of its own, and the player may decline.",
};

pub const FOLLOWING_CAPTURE: Rule = Rule {
    name: "following-capture",
    title: "Capture past an empty hole",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("none", "Nothing is captured past an empty hole"),
        (
            "beyond-gap",
            "If the hole after the last counter is empty, the one after that is captured",
        ),
        (
            "opposite-gap",
            "If the hole after the last counter is empty, the one opposite that is captured",
        ),
        (
            "after-empty",
            "If the last counter falls into an empty hole, the next hole is captured and no relay follows",
        ),
    ]),
    need: Need::Silent("none"),
    help: "Usual in games whose relay lifts the next hole.",
};

pub const CAPTURED_COUNTERS: Rule = Rule {
    name: "captured-counters",
    title: "Captured counters",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("removed", "Captured counters leave the board"),
        (
            "resown",
            "Captured counters are sown on at once, starting after the hole that captured them",
        ),
    ]),
    need: Need::Silent("removed"),
    help: "Applies to captures by the last counter of a lap.",
};

pub const AFTER_CAPTURE: Rule = Rule {
    name: "after-capture",
    title: "After a capture",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("turn-ends", "A capture by the last counter ends the turn"),
        (
            "next-hole",
            "After a capture by the last counter, the next hole is lifted and sown on",
        ),
        (
            "move-again",
            "A capture by the last counter earns another move",
        ),
    ]),
    need: Need::Silent("turn-ends"),
    help: "Applies where captured counters leave the board.",
};
