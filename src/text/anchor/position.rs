//! Places as ruleset files count them: in characters from 0, with each run of white space as one and none at the ends.

use std::ops::Range;

use super::short_hash;
use crate::text::{Span, one_line};

/// The first 12 hexadecimal digits of the SHA-256 of a text, with its white space collapsed.
pub fn fingerprint(text: &str) -> String {
    short_hash(&one_line(text))
}

fn counted(text: &str) -> impl Iterator<Item = Span> {
    let mut after_space = true;
    text.trim_end()
        .char_indices()
        .filter_map(move |(at, letter)| {
            let repeated = after_space && letter.is_whitespace();
            after_space = letter.is_whitespace();
            (!repeated).then(|| Span::new(at, at + letter.len_utf8()))
        })
}

pub(super) fn span_of(text: &str, characters: Range<usize>) -> Option<Span> {
    let mut all = counted(text);
    let first = all.nth(characters.start)?;
    match characters.len() {
        0 => None,
        1 => Some(first),
        length => Some(first.to(all.nth(length - 2)?)),
    }
}

pub fn characters(text: &str, span: Span) -> Range<usize> {
    let before = |at| counted(text).take_while(|letter| letter.start < at).count();
    before(span.start)..before(span.end)
}
