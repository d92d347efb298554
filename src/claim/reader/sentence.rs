//! A sentence as the row of words and numbers that patterns are laid against.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use super::sieve::{Keys, Sieve};
use crate::claim::counter::is_a_counter;
use crate::text::{Language, Span, Table, Word, number, words};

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

pub struct Sentence<'a> {
    pub text: &'a str,
    pub span: Span,
    pub tokens: Vec<Token>,
    /// For each token, and for all of them.
    pub keys: Vec<Keys>,
    pub sieve: Sieve,
}

pub fn hashed(what: impl Hash) -> Stem {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(what)
}

pub fn stem(word: &str) -> Stem {
    const KEPT: usize = 4096;
    thread_local! {
        /// Words that were lately seen, by their hashes. Stemming takes many times as long as hashing.
        static RECENT: RefCell<Vec<(u64, Stem)>> = RefCell::new(vec![(0, 0); KEPT]);
    }
    let key = hashed(word);
    RECENT.with_borrow_mut(|recent| {
        let known = &mut recent[key as usize % KEPT];
        if known.0 != key {
            *known = (key, hashed(&*Language::English.stemmer().stem(word)));
        }
        known.1
    })
}

/// A word or two, by their stems, and the word that they are read as.
pub type Spellings = Table<(Stem, Option<Stem>), Stem>;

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

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str, span: Span, spellings: &Spellings) -> Self {
        let tokens = tokens(text, span, spellings);
        let keys: Vec<Keys> = tokens.iter().map(|token| Keys::of(token, text)).collect();
        let mut sentence = Sentence {
            sieve: Sieve::of(&keys),
            text,
            span,
            tokens,
            keys,
        };
        sentence.mark_ranges();
        sentence
    }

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
    fn mark_ranges(&mut self) {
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
