//! Rules that take a small number, where 0 means that the game has no such rule.

use crate::rule::{Kind, Need, Rule, Topic, Value};

const MAX: i64 = 200;

pub const BEATEN_AT: Rule = Rule {
    name: "beaten-at",
    title: "Beaten by captures",
    topic: Topic::End,
    kind: Kind::Other {
        example: "2",
        words: beaten_words,
    },
    need: Need::Silent("0"),
    help: "A player who is down to this many pieces, on the board and in hand together, has lost.",
};

/// `none` for 0, or else `words` with the number in place of `{}`.
pub fn count_words(value: &Value, none: &str, words: &str) -> Result<String, String> {
    match value.as_integer() {
        Some(0) => Ok(none.to_owned()),
        Some(count @ 1..=MAX) => Ok(words.replace("{}", &count.to_string())),
        _ => Err(format!("{value} is not a whole number from 0 to {MAX}")),
    }
}

fn beaten_words(value: &Value) -> Result<String, String> {
    count_words(
        value,
        "A player is beaten only when no piece is left",
        "A player who is down to {} has lost",
    )
}
