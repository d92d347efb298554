//! Rules on how the game ends.

use crate::rule::{Kind, Need, Rule, Topic};

pub const FINISH: Rule = Rule {
    name: "finish",
    title: "End of the route",
    topic: Topic::End,
    kind: Kind::Choice(&[
        ("beyond", "A piece is home one step beyond the last square"),
        ("last-square", "A piece is home on reaching the last square"),
        (
            "round-again",
            "A piece goes on from the last square to the first, and is never home",
        ),
    ]),
    need: Need::Required,
    help: "Where a piece leaves the board.",
};

pub const EXACT_FINISH: Rule = Rule {
    name: "exact-finish",
    title: "Exact throw to finish",
    topic: Topic::End,
    kind: Kind::Flag {
        yes: "A piece needs the exact throw to get home",
        no: "Any throw that is large enough gets a piece home",
    },
    need: Need::Silent("false"),
    help: "Whether a throw that is too large is useless to a piece.",
};

pub const LAST_STEP_THROWS: Rule = Rule {
    name: "last-step-throws",
    title: "The last step",
    topic: Topic::End,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "A piece one step from home gets there with {}, and nothing else",
        none: "The last step is like any other",
    },
    need: Need::Silent("[]"),
    help: "For dice that have no 1, or games with a special throw for the last square.",
};

pub const WIN: Rule = Rule {
    name: "win",
    title: "Winning",
    topic: Topic::End,
    kind: Kind::Choice(&[
        (
            "all-home",
            "The first player to bring every piece home wins",
        ),
        ("one-home", "The first player to bring one piece home wins"),
        ("capture", "A player wins by capturing the other's pieces"),
    ]),
    need: Need::Required,
    help: "How many pieces must finish. \"capture\" is for two players, and goes with `captured-piece = \"out\"` and `finish = \"round-again\"`.",
};
