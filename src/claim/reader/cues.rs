//! Looks in a text for the cues of `rules/drafts.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::english::ENGLISH;
use super::pattern::Pattern;
use super::sentence::Sentence;
use crate::text::Span;

static CUES: LazyLock<BTreeMap<String, Pattern>> = LazyLock::new(|| {
    let compile = || -> Result<_, String> {
        let file = include_str!("../../../rules/drafts.toml");
        let cues: BTreeMap<String, String> = toml::from_str(file).map_err(|e| e.to_string())?;
        let mut compiler = ENGLISH.compiler();
        let compiled = |(name, text): (String, String)| Ok((name, compiler.pattern(&text)?));
        cues.into_iter().map(compiled).collect()
    };
    compile().expect("rules/drafts.toml is well formed")
});

pub struct Prose<'a> {
    pub text: &'a str,
    sentences: Vec<Sentence<'a>>,
}

/// Where a cue was found.
#[derive(Clone, Debug)]
pub struct Hit {
    pub span: Span,
    /// The clauses that hold it.
    pub clause: Span,
    pub sentence: Span,
    /// Those within it, in order.
    pub numbers: Vec<u32>,
    /// None of them is an estimate, an end of a range or one of several.
    pub is_exact: bool,
    /// The place of its sentence in the text, from 0.
    pub place: usize,
}

impl Hit {
    pub fn number(&self) -> Option<u32> {
        self.numbers.first().copied()
    }
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a str, parts: &[Span]) -> Self {
        let sentences = ENGLISH.sentences(text, parts);
        Prose { text, sentences }
    }

    pub fn find(&self, cue: &str) -> Option<Hit> {
        self.all(cue).next()
    }

    pub fn has(&self, cue: &str) -> bool {
        self.find(cue).is_some()
    }

    /// In the same sentence as another.
    pub fn beside(&self, other: &Hit, cue: &str) -> Option<Hit> {
        self.within(other.place..other.place + 1, cue).next()
    }

    pub fn all(&self, cue: &str) -> impl Iterator<Item = Hit> {
        self.within(0..self.sentences.len(), cue)
    }

    fn within(&self, places: Range<usize>, cue: &str) -> impl Iterator<Item = Hit> {
        let pattern = CUES.get(cue).expect("a draft asks only for declared cues");
        places.flat_map(move |place| {
            let sentence = &self.sentences[place];
            let fits = pattern.fits(sentence).map(|fit| fit.tokens);
            fits.filter(|tokens| !tokens.is_empty() && !ENGLISH.is_denied(sentence, tokens))
                .map(move |tokens| hit(sentence, place, tokens))
        })
    }
}

fn hit(sentence: &Sentence, place: usize, tokens: Range<usize>) -> Hit {
    let begins = |&at: &usize| sentence.begins_clause(at);
    let start = (0..=tokens.start).rfind(begins).unwrap_or(0);
    let end = (tokens.end..sentence.tokens.len()).find(begins);
    let own = &sentence.tokens[tokens.clone()];
    Hit {
        span: sentence.span_of(tokens),
        clause: sentence.span_of(start..end.unwrap_or(sentence.tokens.len())),
        sentence: sentence.span,
        numbers: own.iter().filter_map(|token| token.number).collect(),
        is_exact: own.iter().all(|token| token.exact),
        place,
    }
}
