//! A cell's words without their wording, so that records which say the same can share a row.

use itertools::Itertools;

use super::Topic;
use crate::text::{Language, Span, fold, number, words};

const ARTICLES: [&str; 3] = ["a", "an", "the"];
/// Words that add nothing to a statement of what a game is played with.
const FILLERS: [&str; 20] = [
    "and", "are", "as", "begins", "board", "game", "grid", "has", "have", "in", "is", "layout",
    "of", "on", "played", "shape", "size", "total", "used", "with",
];
/// The first of each stands for the others.
const SYNONYMS: [&[&str]; 6] = [
    &[PLACE, "square", "space", "cell", "hole", "depression"],
    &["piece", "counter"],
    &["each", "per"],
    &["central", "center", "centre"],
    &["die", "dice"],
    &[BY, "×", "by"],
];
pub const PLACE: &str = "_place";
pub const BY: &str = "x";
/// Stands between the ends of a range.
pub const TO: &str = "to";
pub const MARK: &str = "mark";

pub fn of(topic: Topic, text: &str) -> String {
    let mut tokens = tokens(topic, text);
    if topic == Topic::Marks {
        tokens.retain(|token| token != MARK);
    }
    // With one number there is no doubt of what it counts, whatever the order. A board's first word is its shape.
    if tokens.iter().filter(|token| is_number(token)).count() <= 1 {
        match (topic, tokens.as_mut_slice()) {
            (Topic::Board, [_, free @ ..]) | (Topic::Marks | Topic::Pieces | Topic::Dice, free) => {
                free.sort();
            }
            _ => {}
        }
    }
    tokens.join(" ")
}

/// Numbers in digits, and the other words that matter in one form each.
pub fn tokens(topic: Topic, text: &str) -> Vec<String> {
    let is_rule = matches!(topic, Topic::Direction | Topic::Capture | Topic::Win);
    let (words, mut tokens) = (words(text, Span::whole(text)), Vec::<String>::new());
    let mut rest = words.as_slice();
    while let [word, after @ ..] = rest {
        if let Some((number, length)) = number(rest, Language::English) {
            if matches!(word.gap, "-" | "–") && tokens.last().is_some_and(|last| is_number(last))
            {
                tokens.push(TO.to_owned());
            }
            let ending = if number.ordinal { "th" } else { "" };
            tokens.push(format!("{}{ending}", number.value));
            rest = rest.get(length.max(1)..).unwrap_or_default();
            continue;
        }
        let lower: &str = &word.lower;
        let is_filler = FILLERS.contains(&lower) || is_misspelt_board(lower);
        let is_shape = lower == "square" && after.first().is_some_and(|next| next.lower == "board");
        match lower {
            _ if ARTICLES.contains(&lower) || is_filler && !is_rule => {}
            _ if is_shape => tokens.push(lower.to_owned()),
            _ if is_mark(lower) => tokens.push(MARK.to_owned()),
            _ => tokens.push(plain_form(lower)),
        }
        rest = after;
    }
    tokens
}

fn plain_form(word: &str) -> String {
    let singular = word.strip_suffix('s').filter(|_| word.len() > 3);
    let word = singular.unwrap_or(word);
    let synonyms = SYNONYMS.iter().find(|synonyms| synonyms.contains(&word));
    synonyms.map_or_else(|| fold::key(word), |synonyms| synonyms[0].to_owned())
}

fn is_misspelt_board(word: &str) -> bool {
    word.starts_with('b') && word != "broad" && strsim::osa_distance(word, "board") == 1
}

pub fn is_mark(word: &str) -> bool {
    word.starts_with(MARK) && !word.starts_with("marker") && !word.starts_with("market")
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_digit())
}

/// "15, 26–30", from any order and with any ranges.
pub fn ranges(numbers: impl IntoIterator<Item = u32>) -> String {
    let single = numbers.into_iter().sorted().dedup().map(|one| (one, one));
    let runs = single.coalesce(|(from, to), (next, _)| match to + 1 == next {
        true => Ok((from, next)),
        false => Err(((from, to), (next, next))),
    });
    let mut written = runs.map(|(from, to)| match to - from {
        0 => from.to_string(),
        1 => format!("{from}, {to}"),
        _ => format!("{from}–{to}"),
    });
    written.join(", ")
}
