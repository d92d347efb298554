//! Rules on how counters are sown.

use super::counts;
use crate::rule::{Kind, Need, Rule, Topic};

pub const CIRCUIT: Rule = Rule {
    name: "circuit",
    title: "Circuit",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("whole-board", "Counters go round both rows"),
        ("own-rows", "Counters go round the player's own two rows"),
    ]),
    need: Need::Silent("whole-board"),
    help: "Two rows are sown as one circuit. A board of four rows needs \"own-rows\".",
};

pub const DIRECTION: Rule = Rule {
    name: "direction",
    title: "Direction",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("anticlockwise", "Sowing goes anticlockwise"),
        ("clockwise", "Sowing goes clockwise"),
        ("either", "The player chooses the direction of each move"),
        (
            "by-half",
            "Sowing goes clockwise from the left half of a player's row, and anticlockwise from the right half",
        ),
    ]),
    need: Need::Required,
    help: "As seen from above. A move keeps its direction through all its laps. With \"by-half\", a middle hole may go either way.",
};

pub const LEAVE_ONE: Rule = Rule {
    name: "leave-one",
    title: "The lifted hole",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "One counter stays in the hole that is lifted",
        no: "A lifted hole is emptied",
    },
    need: Need::Silent("false"),
    help: "Whether the first counter of each lap goes back into the hole that it came from.",
};

pub const SINGLE_COUNTERS: Rule = Rule {
    name: "single-counters",
    title: "Single counters",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "A move may start from a single counter",
        no: "A move may not start from a single counter",
    },
    need: Need::Silent("true"),
    help: "Whether a hole with one counter can be chosen.",
};

pub const BARRED_COUNTS: Rule = Rule {
    name: "barred-counts",
    title: "Holes that cannot start a move",
    topic: Topic::Movement,
    kind: counts(
        "A move may not start from a hole of {}",
        "No count bars a hole from starting a move",
    ),
    need: Need::Silent("[]"),
    help: "A hole with one of these counts cannot be chosen, though a relay may lift it.",
};

pub const SKIP_ORIGIN: Rule = Rule {
    name: "skip-origin",
    title: "Coming round to the lifted hole",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "A lap that comes round to its own hole skips it",
        no: "A lap that comes round to its own hole sows into it",
    },
    need: Need::Silent("false"),
    help: "Matters only for a handful large enough to go all the way round.",
};

pub const SKIPPED_COUNTS: Rule = Rule {
    name: "skipped-counts",
    title: "Holes that are skipped",
    topic: Topic::Movement,
    kind: counts(
        "An opponent's hole of {} is skipped",
        "No hole is skipped for its count",
    ),
    need: Need::Silent("[]"),
    help: "The opponent's holes get no counter while they hold one of these counts.",
};

pub const SOW_STORE: Rule = Rule {
    name: "sow-store",
    title: "Sowing into the store",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "A player sows into their own store, and skips the opponent's",
        no: "Stores are not sown into",
    },
    need: Need::Silent("false"),
    help: "Each store lies at its owner's right. Only for two rows.",
};

pub const STORE_ENDING: Rule = Rule {
    name: "store-ending",
    title: "Ending in the store",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("turn-ends", "A last counter in the store ends the turn"),
        (
            "move-again",
            "A last counter in the store earns another move",
        ),
        (
            "next-hole",
            "After a last counter in the store, the next hole is lifted",
        ),
    ]),
    need: Need::Silent("turn-ends"),
    help: "What follows when the last counter of a lap falls into the player's store.",
};

pub const RELAY: Rule = Rule {
    name: "relay",
    title: "Relay",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("none", "A move is a single lap"),
        (
            "last-hole",
            "If the last counter falls into an occupied hole, that hole is lifted and sown on",
        ),
        (
            "next-hole",
            "The hole after the last counter is lifted and sown on, unless it is empty",
        ),
    ]),
    need: Need::Silent("none"),
    help: "Whether a move goes on for further laps. A capture by the last counter comes before a relay.",
};

pub const FEEDING: Rule = Rule {
    name: "feeding",
    title: "Leaving the opponent a move",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("none", "A player need not leave the opponent a move"),
        (
            "when-starved",
            "An opponent with nothing to sow must be given something, if that can be done",
        ),
        (
            "always",
            "Every move must leave the opponent something to sow, if that can be done",
        ),
    ]),
    need: Need::Silent("none"),
    help: "With \"when-starved\", a player may still capture the opponent's last counters; with \"always\", only if every move would.",
};
