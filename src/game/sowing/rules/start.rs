//! Rules on how the holes are filled, and how play opens.

use crate::rule::{Kind, Need, Rule, Topic, Value, each, listed};

pub const COUNTERS: Rule = Rule {
    name: "counters",
    title: "Counters",
    topic: Topic::Pieces,
    kind: Kind::Other {
        example: "4 or [0, 3, 3]",
        words: counter_words,
    },
    need: Need::Required,
    help: "How many counters each hole starts with. A list is repeated along each player's holes, anticlockwise from the left end of the row nearest that player.",
};

pub const FILLED_HOLES: Rule = Rule {
    name: "filled-holes",
    title: "Holes filled at the start",
    topic: Topic::Pieces,
    kind: Kind::Other {
        example: "\"all\" or 24",
        words: filled_words,
    },
    need: Need::Silent("all"),
    help: "How many of each player's holes get counters, counted anticlockwise from the left end of the row nearest that player.",
};

pub const FIRST: Rule = Rule {
    name: "first",
    title: "First move",
    topic: Topic::Start,
    kind: Kind::Choice(&[("south", "{side0} begins"), ("north", "{side1} begins")]),
    need: Need::Convention {
        value: "south",
        why: "The ruleset records nothing on who begins. The two sides are alike, so either choice gives the same game.",
    },
    help: "Who begins. South sits at row 1.",
};

pub const OPENING: Rule = Rule {
    name: "opening",
    title: "Set opening",
    topic: Topic::Start,
    kind: Kind::Choice(&[
        ("none", "The first move is sown like any other"),
        (
            "shift",
            "As an opening, a player may move all the counters of one hole into the next",
        ),
        (
            "two-holes",
            "The opening lifts two neighbouring holes and sows them as one handful",
        ),
        (
            "gather-row",
            "The opening gathers the player's holes, from the one chosen to the last, and sows them as one handful",
        ),
        (
            "pile-pairs",
            "The opening empties every other hole into the next, all round the board, and then sows the last pile",
        ),
        (
            "circuit",
            "The opening goes once round the board, each time lifting the hole after the last one sown; then the last hole reached is sown, and the move ends",
        ),
        (
            "free-relay",
            "The opening is sown without the bans on lifting or entering holes of certain counts",
        ),
    ]),
    need: Need::Silent("none"),
    help: "A special way of making the first move of each round.",
};

pub const OPENING_MOVES: Rule = Rule {
    name: "opening-moves",
    title: "Listed openings",
    topic: Topic::Start,
    kind: Kind::Other {
        example: "[[\"c1\", \"e2\", \"d2\"]]",
        words: listed_move_words,
    },
    need: Need::Silent("[]"),
    help: "Openings of which one must be chosen. Each names the hole to lift and then the holes that get its counters, as South sees them.",
};

pub const OPENING_HOLES: Rule = Rule {
    name: "opening-holes",
    title: "Where the opening starts",
    topic: Topic::Start,
    kind: Kind::Points {
        words: "The opening starts from one of these holes, or North's matching ones: {}",
        none: "The opening starts from any of the player's holes",
    },
    need: Need::Silent("[]"),
    help: "South's holes from which the first move may start. North's are those in the same places as North sees the board.",
};

pub const OPENING_REPLY: Rule = Rule {
    name: "opening-reply",
    title: "The second player's opening",
    topic: Topic::Start,
    kind: Kind::Choice(&[
        ("none", "Only the first player makes an opening"),
        ("own", "Each player makes an opening"),
        (
            "copy",
            "The second player copies the first player's opening",
        ),
    ]),
    need: Need::Silent("none"),
    help: "Whether the rules of the opening also bind the second move. Only listed openings can be copied.",
};

pub const OPENING_CAPTURES: Rule = Rule {
    name: "opening-captures",
    title: "Captures in the opening",
    topic: Topic::Start,
    kind: Kind::Flag {
        yes: "The opening move may capture",
        no: "The opening move captures nothing",
    },
    need: Need::Silent("true"),
    help: "Whether the first move of a round can capture or claim.",
};

pub const EACH_HOLE_FIRST: Rule = Rule {
    name: "each-hole-first",
    title: "Every hole once",
    topic: Topic::Start,
    kind: Kind::Flag {
        yes: "In their first moves, the players must sow once from each of their holes",
        no: "No hole has to be sown before another is sown again",
    },
    need: Need::Silent("false"),
    help: "For as many moves as a player has holes, a hole not yet sown must be chosen if one can be.",
};

fn counter_words(value: &Value) -> Result<String, String> {
    let count = |value: &Value| u8::try_from(value.as_integer()?).ok();
    match (count(value), each(value, count)) {
        (Some(count @ 1..), _) => Ok(format!("{count} to a hole")),
        (_, Some(pattern)) if pattern.iter().any(|&count| count > 0) => Ok(format!("Holes of {} in turn, from each player's left", listed(pattern, "and"))),
        _ => Err("counters are a number from 1 to 255, or a list such as [0, 3, 3] that is not all zeros".to_owned()),
    }
}

fn filled_words(value: &Value) -> Result<String, String> {
    match (value.as_str(), value.as_integer()) {
        (Some("all"), _) => Ok("Every hole is filled".to_owned()),
        (_, Some(holes @ 1..=48)) => Ok(format!(
            "Each player fills {holes} of their holes, anticlockwise from the left of the nearest row"
        )),
        _ => Err("the filled holes are \"all\", or a number from 1 to 48".to_owned()),
    }
}

fn listed_move_words(value: &Value) -> Result<String, String> {
    let words = |opening| match each(opening, Value::as_str)?.as_slice() {
        [from, into @ ..] if (1..=48).contains(&into.len()) => {
            Some(format!("{from} into {}", listed(into, "and")))
        }
        _ => None,
    };
    match each(value, words) {
        Some(openings) if openings.is_empty() => Ok("No openings are listed".to_owned()),
        Some(openings) if openings.len() <= 24 => Ok(format!("The opening is one of these: {}", openings.join("; "))),
        _ => Err("list at most 24 openings, each as the hole to lift and the holes to sow: [[\"c1\", \"e2\", \"d2\"]]".to_owned()),
    }
}
