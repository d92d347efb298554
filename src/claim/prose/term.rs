//! Words read as what they say: a concept, a number, or only themselves.

use super::concept::{Concept, Concepts, Sense};
use super::lexicon::Stem;
use super::vocabulary::{PLAIN_WEIGHT, VOCABULARY};
use crate::text::{Language, Number, Span, Word, number};

const LONGEST_PHRASE: usize = 6;
/// How many terms after "not" it still bears on.
const REACH_OF_NEGATION: usize = 4;

/// The punctuation before a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    None,
    Dash,
    Comma,
    Stop,
    Equals,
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
    pub negated: bool,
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

    pub fn cardinal(&self) -> Option<u32> {
        self.number
            .filter(|number| !number.ordinal)
            .map(|number| number.value)
    }
}

pub fn terms(words: &[Word], language: Language) -> Vec<Term> {
    let lexicon = VOCABULARY.lexicon(language);
    let (stems, function_words): (Vec<Stem>, Vec<bool>) =
        words.iter().map(|word| lexicon.stem(&word.lower)).unzip();
    let mut terms = Vec::with_capacity(words.len());
    let (mut at, mut negated_for) = (0, 0_usize);
    while let Some(word) = words.get(at) {
        let unbroken = words[at + 1..]
            .iter()
            .take(LONGEST_PHRASE)
            .take_while(|next| pause(next) <= Pause::Dash)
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
        if pause(word) > Pause::Dash {
            negated_for = 0;
        }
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
            pause: pause(word),
            negated: negated_for > 0,
        });
        negated_for = if sense.implied.has(Concept::Not) {
            REACH_OF_NEGATION
        } else {
            negated_for.saturating_sub(1)
        };
        at += length;
    }
    terms
}

/// "Six", "6" and "sixth" share a stem.
pub fn number_stem(value: u32) -> Stem {
    Stem::from(value)
}

fn pause(word: &Word) -> Pause {
    match word.gap.trim_matches(['"', '\'', '“', '”', '‘', '’', ' ']) {
        "" => Pause::None,
        "-" | "–" => Pause::Dash,
        "," | "/" | "+" => Pause::Comma,
        "=" => Pause::Equals,
        _ => Pause::Stop,
    }
}
