//! Reads `vocabulary.toml`. Each language's words are indexed when a text first needs them.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;
use serde::Deserialize;
use strum::VariantArray;

use super::concept::{Concept, Concepts, Sense};
use super::lexicon::Lexicon;
use crate::text::{Language, Table, Word};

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
    counted: bool,
    rule: bool,
    en: String,
    fr: String,
    de: String,
    es: String,
    pt: String,
}

pub struct Vocabulary {
    pub counted: Concepts,
    pub rules: Concepts,
    /// Of the concepts, in order.
    names: Vec<String>,
    entries: Vec<(Entry, Sense)>,
    /// For each function word, a bit for each language that has it, and one more for the other languages.
    function_words: Table<String, u8>,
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
            names: names.clone(),
            entries: Vec::new(),
            function_words: Table::default(),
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

    pub fn place_of(&self, concept: &str) -> usize {
        let place = self.names.iter().position(|name| name == concept);
        place.expect("the vocabulary has this concept")
    }

    pub fn lexicon(&self, language: Language) -> &Lexicon {
        self.lexicons[language as usize].get_or_init(|| {
            let function_words = self
                .function_words
                .iter()
                .filter(|&(_, languages)| languages >> language as usize & 1 == 1);
            let phrases = self.entries.iter().flat_map(|(entry, sense)| {
                let list =
                    [&entry.en, &entry.fr, &entry.de, &entry.es, &entry.pt][language as usize];
                list.split(',').map(|phrase| (phrase, *sense))
            });
            Lexicon::new(
                language,
                function_words.map(|(word, _)| word.as_str()),
                phrases,
            )
        })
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
