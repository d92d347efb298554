//! Rules on captures.

use crate::rule::{Kind, Need, Rule, Topic};

pub const CAPTURE: Rule = Rule {
    name: "capture",
    title: "Capture",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("hop", "A {piece0} captures a {piece1} by hopping over it"),
        (
            "between",
            "A {piece0} captures two {pieces1} by stepping between them",
        ),
        (
            "between-across",
            "A {piece0} captures two {pieces1} by stepping between them, if they stand to its left and right",
        ),
        ("none", "Nothing is captured"),
    ]),
    need: Need::Required,
    help: "A hop goes over one neighbour, to the vacant point beyond it on the same line. A step between two prey on one line takes both; of several such pairs, the hunter chooses one.",
};

pub const STACK_CAPTURE: Rule = Rule {
    name: "stack-capture",
    title: "Hopping over a stack",
    topic: Topic::Capture,
    kind: Kind::Choice(&[
        ("one", "A hop over a stack captures one {piece1}"),
        ("all", "A hop over a stack captures all of it"),
    ]),
    need: Need::Silent("one"),
    help: "How much of a stack one hop takes.",
};

pub const HOP_BACK: Rule = Rule {
    name: "hop-back",
    title: "Hopping back over a stack",
    topic: Topic::Capture,
    kind: Kind::Flag {
        yes: "A chain may cross the same stack again",
        no: "A chain may cross each point only once",
    },
    need: Need::Silent("true"),
    help: "Matters only with stacks and chained captures.",
};
