//! Rules on how play begins.

use crate::game::race::route;
use crate::game::tally::count_words;
use crate::rule::{Kind, Need, Rule, Topic, Value};

pub const START: Rule = Rule {
    name: "start",
    title: "Starting squares",
    topic: Topic::Start,
    kind: Kind::Other {
        example: r#"[["a1", "b1"], ["h1", "g1"]]"#,
        words: route::start_words,
    },
    need: Need::Silent("hand"),
    help: "\"hand\" for pieces that start off the board; or for each side one square of its route for each piece; or \"home-row-ends\" for half at each end of the row where its route starts.",
};

pub const FIRST: Rule = Rule {
    name: "first",
    title: "First throw",
    topic: Topic::Start,
    kind: Kind::Number {
        min: 1,
        max: 4,
        words: "The player on route {} throws first",
    },
    need: Need::Convention {
        value: "1",
        why: "The ruleset records nothing on who begins.",
    },
    help: "Which side begins, counted from 1.",
};

pub const OPENING_THROWS: Rule = Rule {
    name: "opening-throws",
    title: "Throw needed to begin",
    topic: Topic::Start,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "A player moves nothing until they have thrown {}",
        none: "No special throw is needed to begin",
    },
    need: Need::Silent("[]"),
    help: "Each player needs one of these once, and then plays it.",
};

pub const FIRST_MOVE_THROWS: Rule = Rule {
    name: "first-move-throws",
    title: "A piece's first move",
    topic: Topic::Start,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "A piece needs a throw of {} to leave its starting square",
        none: "A piece leaves its starting square on any throw",
    },
    need: Need::Silent("[]"),
    help: "For pieces that start on the board.",
};

pub const ENTRY_THROWS: Rule = Rule {
    name: "entry-throws",
    title: "Entering a piece",
    topic: Topic::Start,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "A piece enters on a throw of {}",
        none: "A piece enters on any throw",
    },
    need: Need::Silent("[]"),
    help: "The values that bring a piece onto the board. [] means any.",
};

pub const ENTRY_SQUARE: Rule = Rule {
    name: "entry-square",
    title: "Where a piece enters",
    topic: Topic::Start,
    kind: Kind::Choice(&[
        (
            "first",
            "On the first square of its route, whatever the throw",
        ),
        ("by-throw", "As many squares along its route as the throw"),
        ("none", "No piece ever enters"),
    ]),
    need: Need::Silent("none"),
    help: "Where an entering piece is put. Needed whenever a piece can be off the board and waiting.",
};

pub const FORCED_ENTRY: Rule = Rule {
    name: "forced-entry",
    title: "Duty to enter",
    topic: Topic::Start,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "A move of {} must enter a piece, if one can enter",
        none: "No throw has to be used for entering",
    },
    need: Need::Silent("[]"),
    help: "The values that may move another piece only when none can enter.",
};

pub const ENTRY_CLEARANCE: Rule = Rule {
    name: "entry-clearance",
    title: "Waiting to enter",
    topic: Topic::Start,
    kind: Kind::Other {
        example: "5",
        words: clearance_words,
    },
    need: Need::Silent("0"),
    help: "No piece enters while another of its side is on the first so many squares of the route. 0 means that none need wait.",
};

fn clearance_words(value: &Value) -> Result<String, String> {
    count_words(
        value,
        "A piece need not wait for another to move on",
        "No piece enters while another of its side is on the first {} squares",
    )
}
