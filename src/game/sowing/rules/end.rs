//! Rules on how rounds and games end.

use crate::rule::{Kind, Need, Rule, Topic, Value};

pub const NO_MOVE: Rule = Rule {
    name: "no-move",
    title: "A player who cannot move",
    topic: Topic::End,
    kind: Kind::Choice(&[
        (
            "ends",
            "Play ends when the player to move has nothing to sow",
        ),
        (
            "pass",
            "A player with nothing to sow passes; play ends when neither can move",
        ),
        (
            "pass-unless-empty",
            "A player with nothing to sow passes; play ends when that player's holes are empty, or neither can move",
        ),
    ]),
    need: Need::Convention {
        value: "ends",
        why: "The ruleset records nothing on a player who cannot move.",
    },
    help: "What happens when the player to move has no hole to start from.",
};

pub const FEW_LEFT: Rule = Rule {
    name: "few-left",
    title: "The last few counters",
    topic: Topic::End,
    kind: Kind::Other {
        example: "3",
        words: few_left_words,
    },
    need: Need::Silent("0"),
    help: "Play ends after a move that leaves this many counters on the board, or fewer. 0 means no such rule.",
};

pub const REMAINDER: Rule = Rule {
    name: "remainder",
    title: "Counters left on the board",
    topic: Topic::End,
    kind: Kind::Choice(&[
        (
            "own-side",
            "When play ends, each player takes what lies in their own holes",
        ),
        (
            "last-captor",
            "When play ends, the player who captured last takes what is left",
        ),
        ("uncounted", "Counters left on the board count for nobody"),
    ]),
    need: Need::Silent("own-side"),
    help: "For games won by the most counters. Claimed holes always go to those who claimed them.",
};

pub const WIN: Rule = Rule {
    name: "win",
    title: "Winning",
    topic: Topic::End,
    kind: Kind::Choice(&[
        ("most", "The player with more counters wins"),
        (
            "last-to-move",
            "A player who is left with nothing to sow loses",
        ),
    ]),
    need: Need::Required,
    help: "How a game, or each of its rounds, is decided.",
};

pub const SAVING_STORE: Rule = Rule {
    name: "saving-store",
    title: "Saving a lost game",
    topic: Topic::End,
    kind: Kind::Other {
        example: "50",
        words: saving_words,
    },
    need: Need::Silent("0"),
    help: "A player who cannot move, and would lose by it, draws with this many counters captured. 0 means no such rule.",
};

pub const ROUNDS: Rule = Rule {
    name: "rounds",
    title: "Rounds",
    topic: Topic::End,
    kind: Kind::Choice(&[
        ("one", "The game is a single round"),
        (
            "win-holes",
            "The winner of a round takes over one of the opponent's holes for each holeful gained; a player left without a hole loses",
        ),
        (
            "close-holes",
            "After a round, the players refill their own holes, and those that cannot be filled are closed; a player who can fill none loses",
        ),
    ]),
    need: Need::Silent("one"),
    help: "Holes are refilled as at the start. They are won from the loser's left, a part holeful counting if it is more than half, and closed from the owner's right, spare counters staying in the store.",
};

pub const NEXT_ROUND: Rule = Rule {
    name: "next-round",
    title: "Who begins the next round",
    topic: Topic::End,
    kind: Kind::Choice(&[
        ("alternate", "The players begin rounds in turn"),
        (
            "loser",
            "The player with fewer counters begins the next round",
        ),
    ]),
    need: Need::Silent("alternate"),
    help: "After a level round, the players always take turns.",
};

pub const RELAY_LIMIT: Rule = Rule {
    name: "relay-limit",
    title: "Endless relays",
    topic: Topic::End,
    kind: Kind::Number {
        min: 2,
        max: 1000,
        words: "A move is cut short after {} laps",
    },
    need: Need::Silent("300"),
    help: "A relay can go round for ever, so the program stops it. `endless-relay` says what follows.",
};

pub const ENDLESS_RELAY: Rule = Rule {
    name: "endless-relay",
    title: "After an endless relay",
    topic: Topic::End,
    kind: Kind::Choice(&[
        (
            "unfinished",
            "A move that is cut short leaves the game unfinished",
        ),
        (
            "turn-ends",
            "A move that is cut short ends the turn, and play goes on",
        ),
    ]),
    need: Need::Silent("unfinished"),
    help: "What follows when a move reaches the `relay-limit`.",
};

pub const IDLE_LIMIT: Rule = Rule {
    name: "idle-limit",
    title: "Play without captures",
    topic: Topic::End,
    kind: Kind::Number {
        min: 1,
        max: 5000,
        words: "Play ends after {} moves in a row without a capture",
    },
    need: Need::Convention {
        value: "200",
        why: "The last counters can circle for ever, so the program ends play. This is no rule of the game.",
    },
    help: "A game won by the most counters is then counted as it stands. Any other is left unfinished.",
};

fn counters(value: &Value) -> Result<u8, String> {
    let count = value.as_integer().and_then(|count| count.try_into().ok());
    count.ok_or_else(|| format!("{value} is not a number of counters from 0 to 255"))
}

fn few_left_words(value: &Value) -> Result<String, String> {
    Ok(match counters(value)? {
        0 => "Play goes on however few counters are left".to_owned(),
        count => format!("Play ends when the counters on the board number {count} or fewer"),
    })
}

fn saving_words(value: &Value) -> Result<String, String> {
    Ok(match counters(value)? {
        0 => "Captures do not save a player who cannot move".to_owned(),
        count => format!("A player who cannot move, but has captured {count} or more, draws"),
    })
}
