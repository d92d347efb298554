//! A text without what an editor may change and mean the same: case, spacing, quotation marks and most commas.
//!
//! Stored pins are hashes of this form, so it must never change.

use std::cell::OnceCell;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::{Language, Span, number, sentences, words};

const SINGLE_MARKS: [char; 10] = ['\'', '’', '‘', 'ʼ', '′', '`', '´', '‚', '‹', '›'];
const DOUBLE_MARKS: [char; 7] = ['"', '”', '“', '″', '„', '«', '»'];

/// Made once for all the anchors that are sought in one text.
pub struct Folded<'a> {
    pub text: &'a str,
    /// The tokens, each followed by a space.
    letters: String,
    tokens: Vec<Token>,
    sentence_starts: OnceCell<Vec<usize>>,
}

/// A run of letters, a run of digits, or one other sign.
struct Token {
    /// In `letters`.
    at: usize,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    Sign,
    Space,
}

fn class(letter: char) -> Class {
    match letter {
        '\u{ad}' => Class::Letter,
        '\u{200b}' | '\u{feff}' => Class::Space,
        _ if letter.is_whitespace() => Class::Space,
        // Chinese and Japanese put no spaces between words.
        'ʼ' | '\u{3040}'..='\u{9fff}' => Class::Sign,
        _ if letter.is_numeric() => Class::Digit,
        _ if letter.is_alphabetic() || is_combining_mark(letter) => Class::Letter,
        _ => Class::Sign,
    }
}

fn runs(text: &str) -> Vec<Span> {
    let (mut runs, mut last) = (Vec::<Span>::new(), Class::Space);
    for (at, letter) in text.char_indices() {
        let (class, end) = (class(letter), at + letter.len_utf8());
        match runs.last_mut() {
            _ if class == Class::Space => {}
            Some(run) if class == last && class != Class::Sign => run.end = end,
            _ => runs.push(Span::new(at, end)),
        }
        last = class;
    }
    runs
}

pub(super) fn is_quotation_mark(letter: char) -> bool {
    SINGLE_MARKS.contains(&letter) || DOUBLE_MARKS.contains(&letter)
}

pub(super) fn is_number(word: &str) -> bool {
    let words = words(word, Span::whole(word));
    word.starts_with(char::is_numeric)
        || Language::ALL
            .into_iter()
            .any(|language| number(&words, language).is_some())
}

/// As in "1,000", "no, they may" and "pieces, which are safe".
fn comma_matters(before: &str, after: &str) -> bool {
    let is_one_of =
        |word: &str, all: [&str; 2]| all.iter().any(|own| own.eq_ignore_ascii_case(word));
    is_one_of(before, ["no", "not"])
        || is_one_of(after, ["which", "who"])
        || is_number(before) && is_number(after)
}

impl<'a> Folded<'a> {
    pub fn new(text: &'a str) -> Self {
        let (runs, mut letters, mut tokens) = (runs(text), String::new(), Vec::new());
        for (index, &span) in runs.iter().enumerate() {
            let run = |index: usize| runs.get(index).map_or("", |span| span.of(text));
            // After a figure, a quotation mark may mean feet or inches.
            let measures = || text[..span.start].ends_with(char::is_numeric);
            let token = match span.of(text) {
                mark if mark.starts_with(SINGLE_MARKS) => measures().then_some("'"),
                mark if mark.starts_with(DOUBLE_MARKS) => measures().then_some("\""),
                "," => comma_matters(run(index.wrapping_sub(1)), run(index + 1)).then_some(","),
                "‐" | "‑" | "–" | "—" | "−" => Some("-"),
                "×" => Some("x"),
                other => Some(other),
            };
            let Some(token) = token else { continue };
            let (token, times) = if token == "…" { (".", 3) } else { (token, 1) };
            for _ in 0..times {
                tokens.push(Token {
                    at: letters.len(),
                    span,
                });
                if token.is_ascii() {
                    letters.extend(token.chars().map(|letter| letter.to_ascii_lowercase()));
                } else {
                    let visible = token.nfc().filter(|&letter| letter != '\u{ad}');
                    letters.extend(visible.flat_map(char::to_lowercase));
                }
                letters.push(' ');
            }
        }
        Self {
            text,
            letters,
            tokens,
            sentence_starts: OnceCell::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.tokens.len()
    }

    pub(super) fn letters(&self, tokens: Range<usize>) -> &str {
        let at = |index| {
            self.tokens
                .get(index)
                .map_or(self.letters.len(), |token: &Token| token.at)
        };
        self.letters
            .get(at(tokens.start)..at(tokens.end))
            .unwrap_or_default()
    }

    pub(super) fn all(&self) -> &str {
        &self.letters
    }

    /// Empty past either end of the text.
    pub(super) fn token(&self, index: usize) -> &str {
        self.letters(index..index.saturating_add(1)).trim_end()
    }

    /// The tokens that a span touches.
    pub(super) fn within(&self, span: Span) -> Range<usize> {
        let start = self
            .tokens
            .partition_point(|token| token.span.end <= span.start);
        start
            ..self
                .tokens
                .partition_point(|token| token.span.start < span.end)
    }

    pub(super) fn span(&self, tokens: Range<usize>) -> Span {
        let (first, last) = (
            self.tokens.get(tokens.start),
            self.tokens.get(tokens.end.wrapping_sub(1)),
        );
        first
            .zip(last)
            .map_or(Span::default(), |(first, last)| first.span.to(last.span))
    }

    /// The first token of each place where these folded letters stand.
    pub(super) fn places(&self, letters: &str) -> impl Iterator<Item = usize> {
        let token = |(at, _)| self.tokens.binary_search_by_key(&at, |token| token.at).ok();
        self.letters.match_indices(letters).filter_map(token)
    }

    /// Whether a sentence can start at this token. A full stop is enough, whatever the case and spacing after it.
    pub(super) fn is_break(&self, index: usize) -> bool {
        if index == 0 || index >= self.len() {
            return true;
        }
        let stop = index - 1 - usize::from(index > 1 && matches!(self.token(index - 1), ")" | "]"));
        let around = [stop.wrapping_sub(1), stop + 1].map(|at| self.token(at));
        let is_decimal = around
            .iter()
            .all(|token| token.starts_with(char::is_numeric));
        let starts = || {
            let all = sentences(self.text, Span::whole(self.text)).into_iter();
            all.map(|sentence| self.within(sentence).start).collect()
        };
        matches!(self.token(stop), "." | "!" | "?") && !is_decimal && !around.contains(&".")
            || self
                .sentence_starts
                .get_or_init(starts)
                .binary_search(&index)
                .is_ok()
    }

    /// Whether these tokens are whole sentences, but for the last full stop.
    pub(super) fn is_whole(&self, tokens: Range<usize>) -> bool {
        let stops = || {
            (tokens.end..)
                .take_while(|&at| self.token(at) == ".")
                .count()
        };
        // A description often opens with a board's size, and may gain a heading above it.
        let opens_a_line = || {
            let before = &self.text[..self.span(tokens.clone()).start];
            before.ends_with('\n') && self.token(tokens.start).starts_with(char::is_numeric)
        };
        (self.is_break(tokens.start) || opens_a_line())
            && (tokens.end..=tokens.end + stops()).any(|at| self.is_break(at))
    }

    /// The whole sentences that hold some words.
    pub fn sentence(&self, words: Span) -> Span {
        let all = sentences(self.text, Span::whole(self.text)).into_iter();
        all.filter(|sentence| sentence.overlaps(words))
            .fold(words, Span::to)
    }
}

/// Whether two texts differ in nothing that folding keeps.
pub fn alike(one: &str, other: &str) -> bool {
    one == other || Folded::new(one).letters == Folded::new(other).letters
}
