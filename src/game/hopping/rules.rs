//! Rows of both families' tables.

use crate::rule::{Kind, Need, Rule, Topic};

pub const FORCED_CAPTURE: Rule = Rule {
    name: "forced-capture",
    title: "Duty to capture",
    topic: Topic::Capture,
    kind: Kind::Flag {
        yes: "A {piece0} that can capture must do so",
        no: "A {piece0} need not capture",
    },
    need: Need::Convention {
        value: "false",
        why: "The ruleset records no duty to capture.",
    },
    help: "Whether an ordinary move is forbidden while a capture is open.",
};

pub const CHAINED_CAPTURES: Rule = Rule {
    name: "chained-captures",
    title: "Chained captures",
    topic: Topic::Capture,
    kind: Kind::Flag {
        yes: "A {piece0} may go on hopping in the same turn",
        no: "One capture ends the turn",
    },
    need: Need::Silent("false"),
    help: "Whether a piece that has captured may hop again at once.",
};

pub const STOP_CHAIN: Rule = Rule {
    name: "stop-chain",
    title: "Stopping a chain",
    topic: Topic::Capture,
    kind: Kind::Flag {
        yes: "A {piece0} may stop while another hop is open",
        no: "A {piece0} must go on while another hop is open",
    },
    need: Need::Silent("true"),
    help: "Matters only with chained captures.",
};
