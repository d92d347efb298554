//! Sentence bounds in prose that was typed by hand from old books.
//!
//! Unicode's own rules break at "Fig. 4" and at initials, and miss a full stop with no space after it.

use super::Span;

const ABBREVIATIONS: &[&str] = &[
    "ca", "cf", "ch", "chap", "dr", "ed", "fig", "figs", "ff", "fol", "mr", "mrs", "ms", "mss",
    "mt", "no", "nos", "pl", "pls", "pp", "prof", "rev", "sing", "st", "viz", "vol", "vs",
];

/// The sentences within a span of a text, trimmed and in order. Each holds a letter or a digit.
pub fn sentences(text: &str, within: Span) -> Vec<Span> {
    let prose = within.of(text);
    let mut found = Vec::new();
    let mut keep = |start: usize, end: usize| {
        let span = Span::new(within.start + start, within.start + end).trimmed(text);
        if span.of(text).chars().any(char::is_alphanumeric) {
            found.push(span);
        }
    };
    let (mut start, mut read) = (0, 0);
    for (at, mark) in prose.char_indices() {
        if at >= read && mark == '\n' && ends_line(&prose[start..at], &prose[at + 1..]) {
            keep(start, at);
            start = at;
        }
        if at < read || !is_stop(mark) {
            continue;
        }
        let (before, rest) = prose.split_at(at);
        let after = rest
            .trim_start_matches(is_stop)
            .trim_start_matches(['"', '”', '’', '\'', ')', ']', '»']);
        read = prose.len() - after.len();
        if ends_sentence(before, rest, after) {
            keep(start, read);
            start = read;
        }
    }
    keep(start, prose.len());
    found
}

/// A heading, or a line that lacks its full stop, as against a line that was only wrapped.
fn ends_line(line: &str, rest: &str) -> bool {
    let is_blank = |c: char| c.is_whitespace() && c != '\n';
    let (line, rest) = (
        line.trim_end_matches(is_blank),
        rest.trim_start_matches(is_blank),
    );
    let last_word = line.rsplit(char::is_whitespace).next().unwrap_or_default();
    rest.starts_with('\n') && !line.ends_with(':')
        || rest.starts_with(char::is_uppercase)
            && last_word.len() > 3
            && last_word.ends_with(char::is_alphanumeric)
}

fn is_stop(mark: char) -> bool {
    matches!(mark, '.' | '!' | '?' | '…' | '。' | '।')
}

/// Whether a stop stands inside a short bracket, as in "17 (16? 18?)".
fn is_bracketed(before: &str, after: &str) -> bool {
    const SHORT: usize = 20;
    let is_bracket = |c: &char| matches!(c, '(' | ')');
    before.chars().rev().take(SHORT).find(is_bracket) == Some('(')
        && after.chars().take(SHORT).find(is_bracket) == Some(')')
}

/// `rest` starts at the stop, and `after` past it and any closing marks.
fn ends_sentence(before: &str, rest: &str, after: &str) -> bool {
    let next = after
        .trim_start()
        .trim_start_matches(['"', '“', '‘', '\'', '(', '[', '«', '¿']);
    let Some(first) = next.chars().next() else {
        return true;
    };
    let spaced = after.starts_with(char::is_whitespace);
    if first.is_lowercase() && !(spaced && after.trim_start().starts_with('('))
        || matches!(first, ',' | ';' | ':')
    {
        return false;
    }
    if is_bracketed(before, after) {
        return false;
    }
    if !rest.starts_with('.') || rest.starts_with("..") {
        return true;
    }
    let word = before
        .rsplit(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default();
    let initial = word.chars().count() == 1 && word.chars().all(char::is_alphabetic);
    let abbreviated = ABBREVIATIONS
        .iter()
        .any(|short| short.eq_ignore_ascii_case(word));
    let glued_to_a_word =
        first.is_uppercase() && next.chars().nth(1).is_some_and(char::is_lowercase);
    !initial && !abbreviated && (spaced || glued_to_a_word)
}
