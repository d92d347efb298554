//! Reads a list of the kinds of piece, such as "2 x Tower (rook): moves any distance orthogonally".

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::english::ENGLISH;
use super::family;
use crate::record::ascii_words;
use crate::rule::{KIND, MAX_KINDS, Picture, PieceKind, Value};
use crate::text::Span;

/// Fewer entries than this are no list of a game's pieces.
const FEWEST: usize = 3;

/// A name with its number before or after it, and perhaps a gloss.
static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    let (name, gloss) = (
        r"(\p{Lu}[^\s\d(){}:;,./]{1,19})",
        r"(?: ?\(([^()\d]{1,40})\))?",
    );
    let pattern =
        format!(r"\d+ ?[x×] ?{name}{gloss} ?:|{name}{gloss},? ?(?:\([x×]?\d+\)|[x×]\d+) ?[:,]");
    Regex::new(&pattern).expect("the pattern is well formed")
});

/// Other words for the kinds that have a picture.
const PICTURED: [(&str, Picture); 9] = [
    ("shah", Picture::King),
    ("raja", Picture::King),
    ("rajah", Picture::King),
    ("horse", Picture::Knight),
    ("soldier", Picture::Pawn),
    ("fers", Picture::Counsellor),
    ("counselor", Picture::Counsellor),
    ("minister", Picture::Counsellor),
    ("vizier", Picture::Counsellor),
];

pub struct Listed {
    pub kind: PieceKind,
    /// With its words, if one wording accounts for all that the entry's first sentence says.
    pub moves: Option<(Value, String)>,
}

/// Empty for a text that has no such list, or a family that has no kinds.
pub fn roster(text: &str, family: &str) -> Vec<Listed> {
    let mut rules = family::reader(Some(family)).rules.iter();
    let Some((_, wordings)) = rules.find(|(rule, _)| rule.name.strip_prefix(KIND) == Some("-move"))
    else {
        return Vec::new();
    };
    let heads = HEAD.captures_iter(text).take(MAX_KINDS).collect_vec();
    let ends = heads.iter().skip(1).map(|head| head.get_match().start());
    let entry = |(head, end): (&Captures, usize)| {
        let rest = &text[head.get_match().end()..end];
        let words = rest
            .split(['.', '\n'])
            .next()?
            .trim_matches([' ', ',', ';']);
        let clause = words.replace(';', ",");
        let read = ENGLISH.sentences(&clause, &[Span::whole(&clause)]);
        let whole = 0..read.first().map_or(0, |sentence| sentence.tokens.len());
        // Where a variant was cut off, the words say more than was read.
        let is_all = read.first().is_some_and(|own| {
            !whole.is_empty()
                && !clause[own.span_of(whole.clone()).end..].contains(char::is_alphanumeric)
        });
        let mut fitting = wordings.iter().filter(|wording| {
            is_all
                && wording
                    .find(&read)
                    .iter()
                    .any(|(_, fit)| fit.tokens == whole)
        });
        let value = fitting
            .next()
            .and_then(|wording| wording.declared.value.clone());
        Some(Listed {
            kind: kind(head)?,
            moves: value.map(|value| (value, words.to_owned())),
        })
    };
    let all = heads.iter().zip(ends.chain([text.len()])).filter_map(entry);
    let all = all.unique_by(|listed| listed.kind.id.clone()).collect_vec();
    if all.len() < FEWEST { Vec::new() } else { all }
}

fn kind(head: &Captures) -> Option<PieceKind> {
    let mut said = head.iter().skip(1).flatten().map(|words| words.as_str());
    let (name, gloss) = (said.next()?, said.next().unwrap_or_default());
    let id = ascii_words(name);
    let picture = |word: &str| {
        let other = PICTURED.iter().find(|(known, _)| *known == word);
        other.map(|&(_, picture)| picture).or(word.parse().ok())
    };
    let gloss = ascii_words(gloss);
    id.starts_with(|letter: char| letter.is_ascii_lowercase())
        .then(|| PieceKind {
            name: name.to_owned(),
            picture: picture(&id).or_else(|| picture(&gloss)),
            ..PieceKind::usual(&id)
        })
}
