//! Rules on how pieces move.

use crate::game::race::route;
use crate::game::tally::count_words;
use crate::rule::{Kind, Need, Rule, Topic, Value};

pub const ROUTES: Rule = Rule {
    name: "routes",
    title: "Routes",
    topic: Topic::Movement,
    kind: Kind::Other {
        example: r#"[["a1", "a4", "h4"], ["c1", "c4", "h4"]]"#,
        words: route::words,
    },
    need: Need::Required,
    help: "For each side, the squares where its route starts, turns and ends; each lies on a line with the last, or touches it. Or \"winding\", for two sides that go along each row in turn from opposite edges, both the same way in any one row.",
};

pub const LOOP_DIRECTION: Rule = Rule {
    name: "loop-direction",
    title: "Direction round the loop",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("as-routes", "As the routes are written"),
        ("opposite", "The players go round in opposite directions"),
        ("same", "The players go round in the same direction"),
        (
            "chosen",
            "Each player chooses a direction on first reaching the loop, and keeps to it",
        ),
    ]),
    need: Need::Silent("as-routes"),
    help: "Where routes pass one square twice, turns the other sides' loops to run with or against the first side's.",
};

pub const USE_OF_THROWS: Rule = Rule {
    name: "use-of-throws",
    title: "Using a throw",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        (
            "one-by-one",
            "Each throw moves one piece by its whole value, before the next throw",
        ),
        (
            "saved",
            "A player throws until a throw earns no other, then plays the values in any order, each whole",
        ),
    ]),
    need: Need::Convention {
        value: "one-by-one",
        why: "The ruleset records nothing on saving or splitting throws.",
    },
    help: "When and how throws become moves. After eight saved throws the player plays them, and then throws on.",
};

pub const PAIR_THROWS: Rule = Rule {
    name: "pair-throws",
    title: "Two pieces moving together",
    topic: Topic::Movement,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "With two of {} in hand, two pieces on one square may move twice that number together",
        none: "Two pieces never move as one",
    },
    need: Need::Silent("[]"),
    help: "The numbers whose doubles may move a pair. Both are used up. Needs \"each-die\" or saved throws to have any effect.",
};

pub const TRIPLE_THROWS: Rule = Rule {
    name: "triple-throws",
    title: "Three pieces moving together",
    topic: Topic::Movement,
    kind: Kind::Numbers {
        min: 1,
        max: 100,
        words: "With three of {} in hand, three pieces on one square may move twice that number together",
        none: "Three pieces never move as one",
    },
    need: Need::Silent("[]"),
    help: "As `pair-throws`, for three pieces and three equal numbers.",
};

pub const MUST_MOVE: Rule = Rule {
    name: "must-move",
    title: "Duty to move",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "A player must use a throw if any piece can, and otherwise passes",
        no: "A player may decline to use a throw",
    },
    need: Need::Convention {
        value: "true",
        why: "The ruleset records no right to pass.",
    },
    help: "Whether a player may pass while a move is open.",
};

pub const SHARE_SQUARES: Rule = Rule {
    name: "share-squares",
    title: "A player's own pieces on one square",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "They may share a square",
        no: "They may not share a square",
    },
    need: Need::Required,
    help: "Whether a piece may land on another of its own side.",
};

pub const OVERTAKING: Rule = Rule {
    name: "overtaking",
    title: "Passing other pieces",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "A piece may pass any other",
        no: "A piece may not pass an opponent's",
    },
    need: Need::Silent("true"),
    help: "Whether an opponent's piece bars the way.",
};

pub const BLOCKADES: Rule = Rule {
    name: "blockades",
    title: "Blockades",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "Two pieces of one opponent on a square may not be passed",
        no: "Two pieces together bar nobody",
    },
    need: Need::Silent("false"),
    help: "Whether a pair bars the way. See `stack-capture` for landing on it.",
};

pub const CAPTURE_GATE: Rule = Rule {
    name: "capture-gate",
    title: "A gate opened by capturing",
    topic: Topic::Movement,
    kind: Kind::Other {
        example: "16",
        words: gate_words,
    },
    need: Need::Silent("0"),
    help: "No piece goes beyond this square of its route, counted from 1, until its player has captured. 0 means no gate.",
};

pub const TRAP_SQUARES: Rule = Rule {
    name: "trap-squares",
    title: "Squares that send a piece back",
    topic: Topic::Movement,
    kind: Kind::Points {
        words: "A piece must start again if it lands on {}",
        none: "No square sends a piece back",
    },
    need: Need::Silent("[]"),
    help: "Rivers, gaps and the like. The piece goes where a captured one would, or to the first square if captured pieces are out of the game.",
};

pub const FINISHED_PARTNER: Rule = Rule {
    name: "finished-partner",
    title: "A partner who has finished",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        (
            "sits-out",
            "A player whose pieces are all home throws no more",
        ),
        (
            "throws-on",
            "A player whose pieces are all home goes on throwing, for the partner's pieces",
        ),
    ]),
    need: Need::Silent("sits-out"),
    help: "Matters only with `teams`.",
};

fn gate_words(value: &Value) -> Result<String, String> {
    count_words(
        value,
        "The whole route is open from the start",
        "No piece goes beyond square {} of its route until its player has captured",
    )
}
