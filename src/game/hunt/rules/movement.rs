//! Rules on how pieces move.

use crate::rule::{Kind, Need, Rule, Topic};

pub const STEP: Rule = Rule {
    name: "step",
    title: "Ordinary move",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("adjacent", "A piece moves to a neighbouring point"),
        (
            "orthogonal",
            "A piece moves to a neighbouring point, but never diagonally",
        ),
    ]),
    need: Need::Required,
    help: "How pieces of both sides move along the lines when they do not capture.",
};

pub const PREY_DIRECTION: Rule = Rule {
    name: "prey-direction",
    title: "Direction of the {pieces1}",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("any", "A {piece1} may move in any direction"),
        (
            "no-retreat",
            "A {piece1} moves forward or sideways, never back",
        ),
        ("forward", "A {piece1} only moves forward"),
    ]),
    need: Need::Silent("any"),
    help: "Forward is up the board.",
};

pub const HUNTERS_ONLY: Rule = Rule {
    name: "hunters-only",
    title: "Points closed to the {pieces1}",
    topic: Topic::Movement,
    kind: Kind::Points {
        words: "No {piece1} may enter {}",
        none: "The {pieces1} may go anywhere",
    },
    need: Need::Silent("[]"),
    help: "A part of the board that only hunters may enter.",
};

pub const STACKING: Rule = Rule {
    name: "stacking",
    title: "Where stacks may stand",
    topic: Topic::Movement,
    kind: Kind::Choice(&[
        ("nowhere", "A point holds one piece"),
        (
            "start-points",
            "Several {pieces1} may share one of their starting points, but no other point",
        ),
        ("anywhere", "Several {pieces1} may share any point"),
    ]),
    need: Need::Silent("nowhere"),
    help: "Where more than one of the prey may stand.",
};

pub const RESTACKING: Rule = Rule {
    name: "restacking",
    title: "Moving onto a stack",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "A {piece1} may join others on a point where stacks are allowed",
        no: "A {piece1} moves only to a vacant point, so stacks never grow",
    },
    need: Need::Silent("true"),
    help: "Whether stacks may be built during play, where `stacking` allows them.",
};

pub const HUNTERS_ON_PREY_START: Rule = Rule {
    name: "hunters-on-prey-start",
    title: "{pieces0} on the starting points of the {pieces1}",
    topic: Topic::Movement,
    kind: Kind::Flag {
        yes: "A {piece0} may stand on one once it is vacant",
        no: "A {piece0} may never stand on one",
    },
    need: Need::Silent("true"),
    help: "Whether the points of `prey-start` are open to the hunters.",
};
