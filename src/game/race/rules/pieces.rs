//! Rules on the marks on the board, the players and their pieces.

use crate::rule::{Kind, Need, Rule, Topic};

pub const MARKS: Rule = Rule {
    name: "marks",
    title: "Marked squares",
    topic: Topic::Board,
    kind: Kind::Points {
        words: "Marks on {}",
        none: "No square is marked",
    },
    need: Need::Silent("[]"),
    help: "The squares that carry a mark. Other rules say what a mark does.",
};

pub const PLAYERS: Rule = Rule {
    name: "players",
    title: "Players",
    topic: Topic::Pieces,
    kind: Kind::Number {
        min: 2,
        max: 4,
        words: "{} players",
    },
    need: Need::Required,
    help: "How many sides race.",
};

pub const TEAMS: Rule = Rule {
    name: "teams",
    title: "Partners",
    topic: Topic::Pieces,
    kind: Kind::Flag {
        yes: "Players who sit opposite are partners, and win together",
        no: "Each player plays alone",
    },
    need: Need::Silent("false"),
    help: "Needs four players: the first and third play against the second and fourth. Partners never capture each other.",
};

pub const PIECES: Rule = Rule {
    name: "pieces",
    title: "Pieces",
    topic: Topic::Pieces,
    kind: Kind::Number {
        min: 1,
        max: 16,
        words: "{} for each player",
    },
    need: Need::Required,
    help: "How many pieces each side has. See `start` for where they begin.",
};
