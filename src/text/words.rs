//! A text cut into words.

use std::borrow::Cow;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Span;

#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub span: Span,
    /// In lower case, with accents composed.
    pub lower: Cow<'a, str>,
    /// What stands between this word and the one before, without the spaces at its ends.
    pub gap: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Run {
    Letters,
    Digits,
    Times,
}

/// Runs of letters and runs of digits, so that "3x10" is three words, as is "3×10".
pub fn words(text: &str, within: Span) -> Vec<Word<'_>> {
    let prose = within.of(text);
    let mut found = Vec::with_capacity(prose.len() / 5);
    let mut chars = prose.char_indices().peekable();
    let mut previous_end = 0;
    while let Some((start, first)) = chars.next() {
        let Some(run) = run_of(first) else { continue };
        while chars
            .next_if(|&(_, next)| run_of(next) == Some(run))
            .is_some()
        {}
        let end = chars.peek().map_or(prose.len(), |&(at, _)| at);
        found.push(Word {
            span: Span::new(within.start + start, within.start + end),
            lower: lower(&prose[start..end]),
            gap: prose[previous_end..start].trim(),
        });
        previous_end = end;
    }
    found
}

/// Turns each run of white space into one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().join(" ")
}

fn run_of(c: char) -> Option<Run> {
    match c {
        '0'..='9' => Some(Run::Digits),
        '×' => Some(Run::Times),
        _ => (c.is_alphabetic() || !c.is_ascii() && is_combining_mark(c)).then_some(Run::Letters),
    }
}

fn lower(word: &str) -> Cow<'_, str> {
    if !word.is_ascii() {
        word.nfc().flat_map(char::to_lowercase).collect()
    } else if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().into()
    } else {
        word.into()
    }
}
