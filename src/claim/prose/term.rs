//! Words read as what they say: a concept, a number, or only themselves.

use super::concept::{Concept, Concepts, Sense};
use super::lexicon::Stem;
use super::vocabulary::{PLAIN_WEIGHT, VOCABULARY};
use crate::claim::counter::is_a_counter;
use crate::text::{Language, Number, Span, Word, number};

const LONGEST_PHRASE: usize = 6;
/// Words that begin a new phrase, on which an earlier "not" has no bearing.
const JOINTS: [&str; 18] = [
    "and",
    "but",
    "if",
    "when",
    "whenever",
    "unless",
    "except",
    "until",
    "till",
    "which",
    "who",
    "then",
    "while",
    "because",
    "so",
    "where",
    "though",
    "otherwise",
];

/// The punctuation before a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    None,
    Dash,
    Comma,
    Stop,
    Equals,
}

/// What a phrase does in its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Statement,
    Condition,
    /// After "until".
    Limit,
    Exception,
}

#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub span: Span,
    pub stem: Stem,
    pub concepts: Concepts,
    pub implied: Concepts,
    pub weight: u8,
    pub number: Option<Number>,
    pub pause: Pause,
    /// The place in its stretch of its phrase, which runs from one mark or joining word to the next.
    pub phrase: usize,
    pub role: Role,
    /// Whether a "not" bears on it.
    pub denied: bool,
}

impl Term {
    pub fn is(&self, concept: Concept) -> bool {
        self.concepts.has(concept)
    }

    /// Whether the other term says what this one does.
    pub fn is_said_by(&self, other: &Self) -> bool {
        self.concepts.meets(other.implied) || self.stem == other.stem
    }

    /// A word that the vocabulary does not know, such as a local name.
    pub fn is_unlisted(&self) -> bool {
        self.weight > 0 && self.concepts.is_empty() && self.number.is_none()
    }

    pub fn denies(&self) -> bool {
        self.is(Concept::Not) || self.is(Concept::Unable)
    }

    /// Whether the two are words for one thing, neither being the wider.
    pub fn is_like(&self, other: &Self) -> bool {
        self.stem == other.stem || self.concepts.meets(other.concepts)
    }

    pub fn cardinal(&self) -> Option<u32> {
        self.number
            .filter(|number| !number.ordinal)
            .map(|number| number.value)
    }
}

/// Each word's stem, and whether it is a function word.
pub fn stems(words: &[Word], language: Language) -> Vec<(Stem, bool)> {
    let lexicon = VOCABULARY.lexicon(language);
    words.iter().map(|word| lexicon.stem(&word.lower)).collect()
}

pub fn terms(words: &[Word], stems: &[(Stem, bool)], language: Language) -> Vec<Term> {
    let lexicon = VOCABULARY.lexicon(language);
    let (stems, function_words): (Vec<Stem>, Vec<bool>) = stems.iter().copied().unzip();
    let pauses: Vec<Pause> = words.iter().map(pause).collect();
    let mut terms = Vec::with_capacity(words.len());
    let (mut at, mut joints, mut role) = (0, 0, Role::Statement);
    while let Some(word) = words.get(at) {
        let unbroken = pauses[at + 1..]
            .iter()
            .take(if is_a_counter(words, at) {
                0
            } else {
                LONGEST_PHRASE
            })
            .take_while(|&&next| next <= Pause::Dash)
            .count();
        let phrase = lexicon.phrase(&stems[at..=at + unbroken]);
        let number =
            number(&words[at..], language).filter(|_| phrase.is_none_or(|(_, length)| length == 1));
        let plain = |weight| Sense {
            weight,
            ..Sense::default()
        };
        let (sense, length) = match (number, phrase) {
            (Some((Number { value: 1, .. }, length)), _) => {
                (plain(u8::from(!function_words[at])), length)
            }
            (Some((_, length)), _) => (plain(3), length),
            (None, Some(phrase)) => phrase,
            (None, None) if function_words[at] || word.lower.len() < 3 => (plain(0), 1),
            (None, None) => (plain(PLAIN_WEIGHT), 1),
        };
        joints += usize::from(pauses[at] > Pause::Dash || JOINTS.contains(&&*word.lower));
        role = match &*word.lower {
            "unless" | "except" => Role::Exception,
            "until" | "till" => Role::Limit,
            _ if sense.concepts.has(Concept::Condition) => Role::Condition,
            "and" | "or" | "which" => role,
            "then" | "but" => Role::Statement,
            _ if pauses[at] > Pause::Dash => Role::Statement,
            _ => role,
        };
        let number = number.map(|(number, _)| number);
        let phrase_stem = || {
            stems[at..at + length]
                .iter()
                .fold(0, |all: Stem, stem| all.rotate_left(7) ^ stem)
        };
        terms.push(Term {
            span: word.span.to(words[at + length - 1].span),
            stem: number.map_or_else(phrase_stem, |number| number_stem(number.value)),
            concepts: sense.concepts,
            implied: sense.implied,
            weight: sense.weight,
            number,
            pause: pauses[at],
            phrase: joints,
            role,
            denied: false,
        });
        at += length;
    }
    terms
        .chunk_by_mut(|a, b| a.phrase == b.phrase)
        .for_each(deny);
    terms
}

/// A "not" bears on the rest of its phrase. In "captures are not allowed" it bears on what came before.
fn deny(phrase: &mut [Term]) {
    let Some(not) = phrase.iter().position(Term::denies) else {
        return;
    };
    let mut after = phrase[not + 1..].iter().filter(|term| term.weight > 0);
    let is_of_the_subject = after.all(|term| term.is(Concept::Able));
    let from = if is_of_the_subject { 0 } else { not + 1 };
    phrase[from..]
        .iter_mut()
        .for_each(|term| term.denied = true);
}

/// "Six", "6" and "sixth" share a stem.
fn number_stem(value: u32) -> Stem {
    Stem::from(value)
}

pub fn pause(word: &Word) -> Pause {
    match word.gap.trim_matches(['"', '\'', '“', '”', '‘', '’', ' ']) {
        "" => Pause::None,
        "-" | "–" => Pause::Dash,
        "," | "/" | "+" => Pause::Comma,
        "=" => Pause::Equals,
        _ => Pause::Stop,
    }
}
