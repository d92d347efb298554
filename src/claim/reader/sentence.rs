//! A sentence as the row of words and numbers that patterns are laid against.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};

use crate::claim::counter::is_a_counter;
use crate::text::{Language, Span, Word, number, words};

/// A longer "sentence" is a list or a table, and only its start is read.
const MOST_WORDS: usize = 400;

/// The same for every form of a word, and for a number in digits or in words.
pub type Stem = u64;

/// What stands before a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    None,
    /// A hyphen, a dash or a stroke.
    Dash,
    Bracket,
    Comma,
    Colon,
    /// A semicolon, or the start of the sentence.
    Stop,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub span: Span,
    pub stem: Stem,
    pub pause: Pause,
    pub number: Option<u32>,
    /// A number that is no end of a range, no choice among several and no estimate.
    pub exact: bool,
    /// A word such as "not".
    pub denies: bool,
}

/// A set of stems that may seem to hold more than it does. It rules out most patterns at a glance.
#[derive(Clone, Copy, Default)]
pub struct Sieve([u64; 8]);

impl Sieve {
    pub fn add(&mut self, stem: Stem) {
        self.0[(stem >> 6) as usize % 8] |= 1 << (stem % 64);
    }

    pub fn merge(&mut self, other: &Sieve) {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(own, other)| *own |= other);
    }

    pub fn meets(&self, other: &Sieve) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .any(|(own, other)| own & other != 0)
    }
}

pub struct Sentence<'a> {
    pub text: &'a str,
    pub span: Span,
    pub tokens: Vec<Token>,
    pub sieve: Sieve,
}

pub fn hashed(what: impl Hash) -> Stem {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(what)
}

pub fn stem(word: &str) -> Stem {
    hashed(&*Stemmer::create(Algorithm::English).stem(word))
}

/// A word or two, by their stems, and the word that they are read as.
pub type Spellings = HashMap<(Stem, Option<Stem>), Stem>;

pub fn tokens(text: &str, span: Span, spellings: &Spellings) -> Vec<Token> {
    let words = words(text, span);
    let mut tokens: Vec<Token> = Vec::with_capacity(words.len().min(MOST_WORDS));
    let mut at = 0;
    while let Some(word) = words.get(at).filter(|_| at < MOST_WORDS) {
        let mut token = Token {
            span: word.span,
            stem: 0,
            pause: if at == 0 {
                Pause::Stop
            } else {
                pause(word.gap)
            },
            number: None,
            exact: true,
            denies: false,
        };
        if let Some((number, length)) = number(&words[at..], Language::English) {
            token.span = word.span.to(words[at + length - 1].span);
            token.stem = hashed((number.value, number.ordinal));
            token.number = (!number.ordinal).then_some(number.value);
            tokens.push(token);
            at += length;
        } else {
            let may_join = at > 0 && !is_a_counter(&words, at - 1);
            push_word(&mut tokens, token, word, spellings, may_join);
            at += 1;
        }
    }
    tokens
}

fn push_word(
    tokens: &mut Vec<Token>,
    token: Token,
    word: &Word,
    spellings: &Spellings,
    may_join: bool,
) {
    let mut push = |word: &str, pause| {
        tokens.push(Token {
            stem: stem(word),
            pause,
            ..token
        });
    };
    match (&*word.lower, matches!(word.gap, "'" | "’")) {
        ("s", true) => {
            if let Some(owner) = tokens.last_mut() {
                owner.span = owner.span.to(token.span);
            }
        }
        ("t", true) => push("not", Pause::None),
        ("cannot", _) => {
            push("can", token.pause);
            push("not", Pause::None);
        }
        (word, _) => {
            let own = stem(word);
            if let Some(last) = tokens
                .last_mut()
                .filter(|_| may_join && token.pause <= Pause::Dash)
                && let Some(&joined) = spellings.get(&(last.stem, Some(own)))
            {
                (last.stem, last.span) = (joined, last.span.to(token.span));
            } else {
                let stem = spellings.get(&(own, None)).copied().unwrap_or(own);
                tokens.push(Token { stem, ..token });
            }
        }
    }
}

fn pause(gap: &str) -> Pause {
    let of = |mark| match mark {
        ';' | '.' => Pause::Stop,
        ':' => Pause::Colon,
        ',' | '=' | '—' | '?' => Pause::Comma,
        '(' | ')' | '[' | ']' => Pause::Bracket,
        '-' | '–' | '‑' | '/' => Pause::Dash,
        _ => Pause::None,
    };
    gap.chars().map(of).max().unwrap_or(Pause::None)
}

impl Sentence<'_> {
    pub fn span_of(&self, tokens: Range<usize>) -> Span {
        let spans = self.tokens[tokens].iter().map(|token| token.span);
        spans.reduce(Span::to).unwrap_or(self.span)
    }

    /// The word as it is written, in any case.
    pub fn is(&self, at: usize, any_of: &[&str]) -> bool {
        self.tokens.get(at).is_some_and(|token| {
            let written = token.span.of(self.text);
            any_of.iter().any(|word| word.eq_ignore_ascii_case(written))
        })
    }

    pub fn number(&self, at: usize) -> Option<u32> {
        self.tokens.get(at)?.number
    }

    /// Whether a clause begins at a token. The commas of "3, 4, or 5" part no clauses.
    pub fn begins_clause(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at) else {
            return true;
        };
        let next = at + usize::from(self.is(at, &["and", "or"]));
        let in_list = at > 0 && self.number(at - 1).is_some() && self.number(next).is_some();
        token.pause == Pause::Stop || token.pause == Pause::Comma && !in_list
    }

    /// Marks the numbers of "6-16", "two or three" and "five or more".
    pub fn mark_ranges(&mut self) {
        for at in 0..self.tokens.len() {
            let joined = self.is(at + 1, &["or", "to"]);
            let next = at + 1 + usize::from(joined);
            let Some(after) = self.tokens.get(next).filter(|_| self.number(at).is_some()) else {
                continue;
            };
            let is_open = joined && self.is(next, &["more", "fewer", "less", "so"]);
            let is_split =
                after.pause == Pause::Dash || self.text[..after.span.start].ends_with(['.', ',']);
            if is_open || after.number.is_some() && (joined || is_split) {
                self.tokens[at].exact = false;
                self.tokens[next].exact = false;
            }
        }
    }
}
