//! Rules on the pieces, and how play begins.

use crate::rule::{Kind, Need, Rule, Topic, Value, each, listed};

pub const HUNTERS: Rule = Rule {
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
};

pub const PREY: Rule = Rule {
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
};

pub const HUNTER_START: Rule = Rule {
    name: "hunter-start",
    title: "Starting points of the {pieces0}",
    topic: Topic::Start,
    kind: Kind::Points {
        words: "On {}",
        none: "In hand, to be placed one a turn",
    },
    need: Need::Required,
    help: "One point for each hunter, or [] if their player places them.",
};

pub const PREY_START: Rule = Rule {
    name: "prey-start",
    title: "Starting points of the {pieces1}",
    topic: Topic::Start,
    kind: Kind::Points {
        words: "On {}",
        none: "In hand, to be placed one a turn",
    },
    need: Need::Required,
    help: "One point for each of the prey, or for each stack of them, or [] if their player places them. Prey that cannot retreat should start at the bottom.",
};

pub const EXTRA_PREY: Rule = Rule {
    name: "extra-prey",
    title: "Further {pieces1}",
    topic: Topic::Start,
    kind: Kind::Other {
        example: "[\"c4\", \"c5\"] or \"hand\"",
        words: extra_words,
    },
    need: Need::Silent("[]"),
    help: "Where prey go that `prey-start` has no room for: on these points, in this order, or in \"hand\". It lets two texts disagree on the number of prey.",
};

pub const START_STACKS: Rule = Rule {
    name: "start-stacks",
    title: "Stacks at the start",
    topic: Topic::Start,
    kind: Kind::Other {
        example: "[5, 5, 5, 4]",
        words: stack_words,
    },
    need: Need::Silent("[]"),
    help: "The height of the stack on each point of `prey-start`, in the same order. [] means one piece on each.",
};

pub const SMALLEST_STACK: Rule = Rule {
    name: "smallest-stack",
    title: "Place of the smallest stack",
    topic: Topic::Start,
    kind: Kind::Points {
        words: "The smallest stack is on {}",
        none: "The stacks stand in the order given",
    },
    need: Need::Silent("[]"),
    help: "The starting point that takes the smallest stack, where the text gives the heights but not their places.",
};

pub const PLACING: Rule = Rule {
    name: "placing",
    title: "Moving while pieces are in hand",
    topic: Topic::Start,
    kind: Kind::Choice(&[
        (
            "own-first",
            "A side moves once all its own pieces are placed",
        ),
        (
            "all-first",
            "Nothing moves until both sides have placed all their pieces",
        ),
        (
            "any-time",
            "A side with pieces in hand may either place one or move",
        ),
    ]),
    need: Need::Silent("own-first"),
    help: "Matters only when pieces start in hand. A side that has to wait passes.",
};

pub const FIRST: Rule = Rule {
    name: "first",
    title: "First move",
    topic: Topic::Start,
    kind: Kind::Choice(&[
        ("hunters", "The {pieces0} move first"),
        ("prey", "The {pieces1} move first"),
    ]),
    need: Need::Required,
    help: "Which side begins. After that the sides take turns.",
};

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

fn extra_words(value: &Value) -> Result<String, String> {
    match each(value, Value::as_str) {
        Some(points) if points.is_empty() => Ok("There are no further {pieces1}".to_owned()),
        Some(points) => Ok(format!(
            "Any further {{pieces1}} stand on {}",
            listed(points, "and then")
        )),
        None if value.as_str() == Some("hand") => {
            Ok("Any further {pieces1} are in hand, to be placed one a turn".to_owned())
        }
        None => Err(format!("{value} is neither a list of points nor \"hand\"")),
    }
}
