//! What holds for all wordings: how a text is cut up, and which of its words state no rule.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use super::pattern::{Compiler, Pattern};
use super::sentence::{Pause, Sentence, Spellings, stem};
use crate::text::{Span, sentences};

/// Many times what real texts have. The rest of a text is not read.
const MOST_WORDS: usize = 10_000;

pub static ENGLISH: LazyLock<English> = LazyLock::new(|| {
    English::read(include_str!("../../../rules/phrases.toml"))
        .expect("rules/phrases.toml is well formed")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    spellings: BTreeMap<String, String>,
    phrases: BTreeMap<String, String>,
}

pub struct English {
    phrases: BTreeMap<String, String>,
    spellings: Spellings,
    negation: Pattern,
    denied: Pattern,
    condition: Pattern,
    hedge: Pattern,
    variant: Pattern,
    variant_heading: Pattern,
}

impl English {
    fn read(text: &str) -> Result<English, String> {
        let File { spellings, phrases } =
            toml::from_str(text).map_err(|error| error.to_string())?;
        let spelling = |(written, read): (&String, &String)| match written.split_once(' ') {
            Some((first, second)) => ((stem(first), Some(stem(second))), stem(read)),
            None => ((stem(written), None), stem(read)),
        };
        let spellings: Spellings = spellings.iter().map(spelling).collect();
        let mut compiler = Compiler {
            phrases: &phrases,
            spellings: &spellings,
            compiled: Default::default(),
        };
        Ok(English {
            negation: compiler.pattern("<negation>")?,
            denied: compiler.pattern("<denied>")?,
            condition: compiler.pattern("<condition>")?,
            hedge: compiler.pattern("<hedge> #")?,
            variant: compiler.pattern("<variant>")?,
            variant_heading: compiler.pattern("<variant-heading>")?,
            phrases,
            spellings,
        })
    }

    pub fn compiler(&self) -> Compiler<'_> {
        Compiler {
            phrases: &self.phrases,
            spellings: &self.spellings,
            compiled: Default::default(),
        }
    }

    /// The sentences of some parts of a text, as far as they tell of the game itself and not of a variant.
    pub fn sentences<'a>(&self, text: &'a str, parts: &[Span]) -> Vec<Sentence<'a>> {
        let (mut read, mut words) = (Vec::new(), 0);
        for span in parts.iter().flat_map(|&part| sentences(text, part)) {
            let mut sentence = self.sentence(text, span);
            words += sentence.tokens.len();
            if words > MOST_WORDS || !read.is_empty() && self.variant_heading.is_in(&sentence) {
                break;
            }
            let variant = self.variant.fits(&sentence).next();
            if let Some(fit) = variant {
                // "Sown clockwise, or sometimes the other way" loses only its second clause.
                let clause = (0..=fit.tokens.start).rfind(|&at| sentence.begins_clause(at));
                sentence.tokens.truncate(clause.unwrap_or(0));
            }
            read.push(sentence);
        }
        read
    }

    fn sentence<'a>(&self, text: &'a str, span: Span) -> Sentence<'a> {
        let mut sentence = Sentence::new(text, span, &self.spellings);
        let last_words = |pattern: &Pattern| -> Vec<usize> {
            pattern
                .fits(&sentence)
                .map(|fit| fit.tokens.end - 1)
                .collect()
        };
        let (denials, estimates) = (last_words(&self.negation), last_words(&self.hedge));
        denials
            .into_iter()
            .for_each(|at| sentence.tokens[at].denies = true);
        estimates
            .into_iter()
            .for_each(|at| sentence.tokens[at].exact = false);
        sentence
    }

    /// Whether the clause that holds some words denies them.
    pub fn is_denied(&self, sentence: &Sentence, words: &Range<usize>) -> bool {
        let begins = |&at: &usize| sentence.begins_clause(at) || sentence.is(at, &["and", "but"]);
        let start = (0..=words.start).rfind(begins).unwrap_or(0);
        sentence.tokens[start..words.start]
            .iter()
            .any(|token| token.denies)
            || self.denied.follows(sentence, words.end)
    }

    /// Whether "if" or the like stands after some words, before the next semicolon.
    pub fn is_limited(&self, sentence: &Sentence, words: &Range<usize>) -> bool {
        let rest = sentence.tokens[words.end..].iter();
        let length = rest.take_while(|token| token.pause < Pause::Stop).count();
        self.condition
            .fits(sentence)
            .any(|fit| (words.end..words.end + length).contains(&fit.tokens.start))
    }

    /// Whether "if" or the like stands before some words, since the last semicolon.
    pub fn is_conditional(&self, sentence: &Sentence, words: &Range<usize>) -> bool {
        let start = (0..=words.start).rfind(|&at| sentence.tokens[at].pause == Pause::Stop);
        let before = start.unwrap_or(0)..words.start;
        self.condition
            .fits(sentence)
            .any(|fit| before.contains(&fit.tokens.start))
    }
}
