//! The families that can be read, and which of them a text is of.

use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;

use super::Reader;
use super::english::ENGLISH;
use super::pattern::Pattern;
use super::sentence::Sentence;
use crate::game::{FAMILIES, rulebook};
use crate::rule::{Rulebook, Signs};
use crate::text::Span;

/// What one sure sign weighs, in likely ones. A family needs as much.
const SURE: i32 = 3;
/// How far it must be ahead of the next.
const LEAD: i32 = 2;

static UNKNOWN: LazyLock<Rulebook> =
    LazyLock::new(|| rulebook(include_str!("../../../rules/unknown.toml"), &[]));

struct Candidate {
    name: &'static str,
    book: &'static Rulebook,
    signs: Vec<Vec<(i32, Pattern)>>,
    named: Vec<Pattern>,
    reader: OnceLock<Reader>,
}

static CANDIDATES: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
    let mut compiler = ENGLISH.compiler();
    let candidate = |(name, book): (&'static str, &'static Rulebook)| {
        let compile = |set: &Signs| {
            let mut signs = Vec::new();
            for (weight, texts) in [(SURE, &set.sure), (1, &set.likely), (-SURE, &set.against)] {
                let patterns = compiler
                    .patterns(texts)
                    .expect("the signs in rules/ are well formed");
                signs.extend(patterns.into_iter().map(|pattern| (weight, pattern)));
            }
            signs
        };
        let sets = std::iter::successors(Some(&book.signs), |set| set.or.as_deref());
        let signs = sets.map(compile).collect();
        Candidate {
            name,
            book,
            signs,
            named: (compiler.patterns(&book.signs.named))
                .expect("the signs in rules/ are well formed"),
            reader: OnceLock::new(),
        }
    };
    rulebooks().map(candidate).collect()
});

pub fn rulebooks() -> impl Iterator<Item = (&'static str, &'static Rulebook)> {
    FAMILIES.iter().map(|family| (family.name, &*family.book))
}

fn is_stated(pattern: &Pattern, text: &[Sentence]) -> bool {
    text.iter().any(|sentence| {
        pattern
            .fits(sentence)
            .any(|fit| !ENGLISH.is_denied(sentence, &fit.tokens))
    })
}

/// The one family that a game's description says it is of.
pub fn named_family(text: &str) -> Option<&'static str> {
    let text = ENGLISH.sentences(text, &[Span::whole(text)]);
    let is_named = |own: &&Candidate| own.named.iter().any(|words| is_stated(words, &text));
    let named = CANDIDATES.iter().filter(is_named);
    named.map(|own| own.name).exactly_one().ok()
}

/// `None` if no family has enough signs in the text, or two have about as many.
pub fn family(text: &[Sentence]) -> Option<&'static str> {
    let ((best, name), (next, _)) = scores(text).next_tuple()?;
    (best >= SURE && best - next >= LEAD).then_some(name)
}

/// For a text that shows no family clearly. That of pieces asks least of a game.
pub fn likeliest_family(text: &str) -> &'static str {
    let best = scores(&ENGLISH.sentences(text, &[Span::whole(text)])).next();
    let likely = best.filter(|&(score, _)| score >= SURE);
    likely.map_or("pieces", |(_, name)| name)
}

/// The highest first.
fn scores(text: &[Sentence]) -> impl Iterator<Item = (i32, &'static str)> + use<> {
    let score = |candidate: &Candidate| {
        let scores = candidate.signs.iter().map(|set| {
            let found = set.iter().filter(|(_, pattern)| is_stated(pattern, text));
            found.map(|(weight, _)| weight).sum::<i32>()
        });
        (scores.max().unwrap_or(0), candidate.name)
    };
    CANDIDATES.iter().map(score).sorted().rev()
}

/// The reader of a family's rules, or else of those that any game may have.
pub fn reader(family: Option<&str>) -> &'static Reader {
    static GENERAL: OnceLock<Reader> = OnceLock::new();
    let known = CANDIDATES.iter().find(|known| Some(known.name) == family);
    let (reader, book) = known.map_or_else(
        || (&GENERAL, &*UNKNOWN),
        |known| (&known.reader, known.book),
    );
    reader.get_or_init(|| Reader::new(book).expect("the wordings in rules/ are well formed"))
}
