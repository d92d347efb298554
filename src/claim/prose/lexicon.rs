//! The vocabulary's words and phrases in one language, found by their stems.

use std::borrow::Cow;

use deunicode::deunicode;
use rust_stemmers::Stemmer;

use super::concept::Sense;
use crate::text::{Language, Span, Table, words};

const LONGEST_WORD: usize = 40;
/// In bytes, of the two parts of a compound.
const SHORTEST_PREFIX: usize = 3;
const SHORTEST_HEAD: usize = 4;

/// A hash of a word without its ending and its accents.
pub type Stem = u64;

/// The words and phrases of one language.
pub struct Lexicon {
    language: Language,
    stemmer: Stemmer,
    /// Listed spellings, which saves stemming the commonest words, and whether each is a function word.
    spellings: Table<String, (Stem, bool)>,
    /// By their first word, longest first.
    phrases: Table<Stem, Vec<(Vec<Stem>, Sense)>>,
}

impl Lexicon {
    pub fn new<'a>(
        language: Language,
        function_words: impl Iterator<Item = &'a str>,
        phrases: impl Iterator<Item = (&'a str, Sense)>,
    ) -> Self {
        // Inverted, so that French "de" is not the stem of "dés".
        let function_words = function_words.map(|word| (word.to_owned(), (!hash(word), true)));
        let mut lexicon = Self {
            language,
            stemmer: language.stemmer(),
            spellings: function_words.collect(),
            phrases: Table::default(),
        };
        phrases.for_each(|(phrase, sense)| lexicon.add(phrase, sense));
        lexicon
    }

    fn add(&mut self, phrase: &str, sense: Sense) {
        let mut stems = Vec::new();
        for word in words(phrase, Span::whole(phrase)) {
            let known = self
                .spellings
                .get(&*word.lower)
                .copied()
                .unwrap_or_else(|| (hash(&self.root(&word.lower)), false));
            self.spellings.insert(word.lower.into_owned(), known);
            stems.push(known.0);
        }
        let Some(&first) = stems.first() else { return };
        let phrases = self.phrases.entry(first).or_default();
        match phrases.iter_mut().find(|(listed, _)| *listed == stems) {
            Some((_, known)) => {
                known.concepts |= sense.concepts;
                known.implied |= sense.implied;
                // A word of several meanings tells no more than the plainest of them.
                known.weight = known
                    .weight
                    .min(sense.weight)
                    .max(known.weight.max(sense.weight).min(1));
            }
            None => phrases.insert(
                phrases.partition_point(|(listed, _)| listed.len() > stems.len()),
                (stems, sense),
            ),
        }
    }

    pub fn lists(&self, word: &str) -> bool {
        word.len() > 2
            && (self.spellings.contains_key(word) || self.phrases.contains_key(&self.stem(word).0))
    }

    /// A word's stem, and whether it is a function word.
    pub fn stem(&self, word: &str) -> (Stem, bool) {
        if let Some(&known) = self.spellings.get(word) {
            return known;
        }
        let root = self.root(word);
        let head = (self.language == Language::German).then(|| self.head_of(&root));
        (head.flatten().unwrap_or_else(|| hash(&root)), false)
    }

    /// A word without its ending and its accents.
    fn root<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if word.len() <= 3 || word.len() > LONGEST_WORD {
            return word.into();
        }
        let root = match self.language {
            // Old print and typing have "ue" or a bare "u" for "ü", and the stemmer drops the dots too.
            Language::German => {
                let plain = word
                    .replace("ae", "a")
                    .replace("oe", "o")
                    .replace("ue", "u");
                self.stemmer.stem(&plain).into_owned().into()
            }
            _ => self.stemmer.stem(word),
        };
        if root.is_ascii() {
            root
        } else {
            deunicode(&root).into()
        }
    }

    /// The longest listed word that a compound ends in: a "Knochenwürfel" is a "Würfel".
    fn head_of(&self, root: &str) -> Option<Stem> {
        let is_listed = |stem: &Stem| {
            self.phrases
                .get(stem)
                .is_some_and(|phrases| phrases.iter().any(|(words, _)| words.len() == 1))
        };
        let whole = hash(root);
        if self.phrases.contains_key(&whole) || root.len() > LONGEST_WORD {
            return None;
        }
        let starts = SHORTEST_PREFIX..=root.len().checked_sub(SHORTEST_HEAD)?;
        starts
            .filter_map(|start| root.get(start..))
            .map(hash)
            .find(is_listed)
    }

    /// The sense and the length of the longest phrase that the stems begin with.
    pub fn phrase(&self, stems: &[Stem]) -> Option<(Sense, usize)> {
        let phrases = self.phrases.get(stems.first()?)?;
        phrases
            .iter()
            .find(|(listed, _)| stems.starts_with(listed))
            .map(|(listed, sense)| (*sense, listed.len()))
    }
}

/// FNV-1a, which is the same on every run.
fn hash(text: &str) -> Stem {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
