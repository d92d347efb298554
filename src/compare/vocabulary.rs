//! Reads `vocabulary.toml`. Each language's words are indexed when a text first needs them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;
use rust_stemmers::Stemmer;
use serde::Deserialize;
use strum::VariantArray;

use super::concept::{Concept, Concepts};
use crate::text::{Language, Span, Word, words};

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    Vocabulary::new(
        toml::from_str(include_str!("vocabulary.toml")).expect("the vocabulary is well formed"),
    )
});

/// The weight of a word that the vocabulary does not list, and of a concept that states none.
pub const PLAIN_WEIGHT: u8 = 2;
/// A clause is never wholly attested by a quotation that lacks a term of this weight.
pub const DECISIVE_WEIGHT: u8 = 4;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct File {
    function_words: BTreeMap<String, String>,
    concepts: BTreeMap<String, Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    weight: Option<u8>,
    implies: Vec<String>,
    opposite: Option<String>,
    counted: bool,
    rule: bool,
    en: String,
    fr: String,
    de: String,
    es: String,
    pt: String,
}

/// What a word or a phrase says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sense {
    pub concepts: Concepts,
    /// The concepts, with all that they imply.
    pub implied: Concepts,
    pub weight: u8,
}

pub struct Vocabulary {
    pub counted: Concepts,
    pub rules: Concepts,
    pub opposites: Vec<(Concepts, Concepts)>,
    entries: Vec<(Entry, Sense)>,
    /// For each function word, a bit for each language that has it, and one more for the other languages.
    function_words: HashMap<String, u8>,
    lexicons: [OnceLock<Lexicon>; 5],
}

impl Vocabulary {
    fn new(mut file: File) -> Self {
        let mut names: Vec<String> = Concept::VARIANTS
            .iter()
            .map(|known| <&str>::from(known).to_owned())
            .collect();
        names.extend(file.concepts.keys().cloned());
        let names = names.into_iter().unique().collect_vec();
        assert!(
            names.len() <= Concepts::CAPACITY,
            "the vocabulary has too many concepts"
        );
        let named = |name: &String| {
            Concepts::numbered(
                names
                    .iter()
                    .position(|other| other == name)
                    .expect("the vocabulary has this concept"),
            )
        };
        let mut vocabulary = Self {
            counted: Concepts::default(),
            rules: Concepts::default(),
            opposites: Vec::new(),
            entries: Vec::new(),
            function_words: HashMap::new(),
            lexicons: Default::default(),
        };
        for name in &names {
            let entry = file
                .concepts
                .remove(name)
                .expect("the vocabulary has each concept that the code names");
            let concepts = named(name);
            let implied = entry
                .implies
                .iter()
                .map(named)
                .fold(concepts, |all, one| all | one);
            if entry.counted {
                vocabulary.counted |= concepts;
            }
            if entry.rule {
                vocabulary.rules |= concepts;
            }
            vocabulary.opposites.extend(
                entry
                    .opposite
                    .as_ref()
                    .map(|opposite| (concepts, named(opposite))),
            );
            let weight = entry.weight.unwrap_or(PLAIN_WEIGHT);
            vocabulary.entries.push((
                entry,
                Sense {
                    concepts,
                    implied,
                    weight,
                },
            ));
        }
        for (code, list) in &file.function_words {
            let bit = Language::ALL
                .iter()
                .position(|language| language.code() == code)
                .unwrap_or(Language::ALL.len());
            for word in list.split_whitespace() {
                *vocabulary
                    .function_words
                    .entry(word.to_owned())
                    .or_default() |= 1 << bit;
            }
        }
        vocabulary
    }

    pub fn lexicon(&self, language: Language) -> &Lexicon {
        self.lexicons[language as usize].get_or_init(|| Lexicon::new(self, language))
    }

    /// The language of some words, by its function words. A few words in no clear language pass for English.
    pub fn language(&self, words: &[Word]) -> Option<Language> {
        let mut votes = [0; 6];
        // Single letters label the holes of a diagram as often as they are words.
        for word in words.iter().filter(|word| word.lower.len() > 1).take(400) {
            let languages = self
                .function_words
                .get(&*word.lower)
                .copied()
                .unwrap_or_default();
            votes
                .iter_mut()
                .enumerate()
                .for_each(|(bit, count)| *count += usize::from(languages >> bit & 1));
        }
        let (best, count) = votes
            .into_iter()
            .enumerate()
            .rev()
            .max_by_key(|&(_, count)| count)?;
        let few = words.len() < 12;
        if count * 9 >= words.len().min(400) && (count > 2 || best == 0) {
            return Language::ALL.get(best).copied();
        }
        let english = self.lexicon(Language::English);
        let listed = words
            .iter()
            .take(400)
            .filter(|word| english.lists(&word.lower))
            .count();
        (few || listed * 5 >= words.len().min(400) || words.len() < 30 && listed > 1)
            .then_some(Language::English)
    }
}

/// A hash of a word without its ending and its accents.
pub type Stem = u64;

/// The words and phrases of one language.
pub struct Lexicon {
    stemmer: Stemmer,
    /// Listed spellings, which saves stemming the commonest words, and whether each is a function word.
    spellings: HashMap<String, (Stem, bool)>,
    /// By their first word, longest first.
    phrases: HashMap<Stem, Vec<(Vec<Stem>, Sense)>>,
}

impl Lexicon {
    fn new(vocabulary: &Vocabulary, language: Language) -> Self {
        let mut lexicon = Self {
            stemmer: language.stemmer(),
            spellings: HashMap::new(),
            phrases: HashMap::new(),
        };
        for (word, languages) in &vocabulary.function_words {
            if languages >> language as usize & 1 == 1 {
                // Inverted, so that French "de" is not the stem of "dés".
                lexicon.spellings.insert(word.clone(), (!hash(word), true));
            }
        }
        for (entry, sense) in &vocabulary.entries {
            let list = [&entry.en, &entry.fr, &entry.de, &entry.es, &entry.pt][language as usize];
            list.split(',')
                .for_each(|phrase| lexicon.add(phrase, *sense));
        }
        lexicon
    }

    fn add(&mut self, phrase: &str, sense: Sense) {
        let mut stems = Vec::new();
        for word in words(phrase, Span::whole(phrase)) {
            let known = self.stem(&word.lower);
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

    fn lists(&self, word: &str) -> bool {
        word.len() > 2
            && (self.spellings.contains_key(word) || self.phrases.contains_key(&self.stem(word).0))
    }

    /// A word's stem, and whether it is a function word.
    pub fn stem(&self, word: &str) -> (Stem, bool) {
        const LONGEST_WORD: usize = 40;
        if let Some(&known) = self.spellings.get(word) {
            return known;
        }
        if word.len() <= 3 || word.len() > LONGEST_WORD {
            return (hash(word), false);
        }
        let stem = self.stemmer.stem(word);
        (
            if stem.is_ascii() {
                hash(&stem)
            } else {
                hash(&deunicode::deunicode(&stem))
            },
            false,
        )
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
