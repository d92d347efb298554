//! Reads `opposites.toml`, and finds its words in a text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::concept::Concept;
use super::lexicon::Stem;
use super::term::{Pause, Term, pause};
use super::vocabulary::VOCABULARY;
use crate::text::{Language, Span, Table, Word, words};

/// The tables of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    Denials,
    Firm,
    Loose,
    Twins,
    Doubtful,
}

impl Scope {
    /// Whether it counts outside sentences that are otherwise equal.
    pub fn is_anywhere(self) -> bool {
        matches!(self, Self::Firm | Self::Loose)
    }
}

/// Words that take one side of a contrast, as "vacant" does of empty and occupied.
#[derive(Clone, Debug)]
pub struct Pole {
    pub scope: Scope,
    pub contrast: usize,
    /// Of its contrast and its side.
    pub name: &'static str,
    /// A bit for each side. "Take" may be to capture or to pick up, and "left or right" is both.
    sides: u16,
    pub span: Span,
    /// The terms that it touches.
    pub at: Range<usize>,
}

impl Pole {
    /// Whether the two take just the same sides.
    pub fn is_same(&self, other: &Self) -> bool {
        (self.contrast, self.sides) == (other.contrast, other.sides)
    }

    /// None if they are of different contrasts.
    pub fn sides_with(&self, other: &Self) -> Option<bool> {
        (self.contrast == other.contrast).then_some(self.sides & other.sides != 0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Word(Stem),
    Concept(usize),
}

struct Wording {
    items: Vec<Item>,
    scope: Scope,
    contrast: usize,
    side: usize,
    name: String,
}

/// By their first items.
static WORDINGS: LazyLock<Table<Item, Vec<Wording>>> = LazyLock::new(|| {
    let file: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(include_str!("opposites.toml")).expect("the opposites are well formed");
    let contrasts = file.iter().flat_map(|(scope, table)| {
        let scope: Scope = scope.parse().expect("the opposites have known tables");
        table.iter().map(move |entry| (scope, entry))
    });
    let mut wordings: Table<Item, Vec<Wording>> = Table::default();
    for (contrast, (scope, (title, sides))) in contrasts.enumerate() {
        for (side, list) in sides.split('/').enumerate() {
            let first = list.split(',').next().unwrap_or_default().trim();
            for items in list.split(',').map(items) {
                wordings.entry(items[0]).or_default().push(Wording {
                    items,
                    scope,
                    contrast,
                    side,
                    name: format!("{title}: {first}"),
                });
            }
        }
    }
    wordings
});

fn items(wording: &str) -> Vec<Item> {
    let english = VOCABULARY.lexicon(Language::English);
    let mut items = Vec::new();
    for part in wording.split_whitespace() {
        match part.strip_prefix('@') {
            Some(name) => items.push(Item::Concept(VOCABULARY.place_of(name))),
            None => {
                let words = words(part, Span::whole(part)).into_iter();
                items.extend(words.map(|word| Item::Word(english.stem(&word.lower).0)));
            }
        }
    }
    items
}

/// `stems` are those of `words`, and `terms` were read from them.
pub fn poles(
    words: &[Word],
    stems: &[(Stem, bool)],
    terms: &[Term],
    language: Language,
) -> Vec<Pole> {
    let term_at = |at: usize| terms.partition_point(|term| term.span.end <= words[at].span.start);
    let step = |at: usize, item: Item| match item {
        Item::Word(stem) => {
            (language == Language::English && stems[at].0 == stem).then_some(at + 1)
        }
        Item::Concept(concept) => {
            let term = &terms[term_at(at)];
            (term.span.start == words[at].span.start && term.concepts.has_numbered(concept))
                .then(|| words.partition_point(|word| word.span.start < term.span.end))
        }
    };
    let mut poles: Vec<Pole> = Vec::new();
    for start in 0..words.len() {
        let first = term_at(start);
        let concepts = terms[first].concepts.numbers().map(Item::Concept);
        let listed = concepts
            .chain([Item::Word(stems[start].0)])
            .filter_map(|item| WORDINGS.get(&item));
        let mut found = Vec::new();
        for wording in listed.flatten() {
            let end = wording.items.iter().try_fold(start, |at, &item| {
                let goes_on = at == start || pause(words.get(at)?) <= Pause::Dash;
                step(goes_on.then_some(at)?, item)
            });
            found.extend(end.map(|end| (end, wording)));
        }
        found.sort_by_key(|&(end, _)| Reverse(end));
        for (end, wording) in found {
            let span = words[start].span.to(words[end - 1].span);
            let hides = |earlier: &Pole| {
                let is_longer = earlier.span.end >= span.end && earlier.span != span;
                is_longer || earlier.contrast == wording.contrast && earlier.span.overlaps(span)
            };
            let is_joined = |earlier: &Pole| {
                let between = terms.get(earlier.at.end..first).unwrap_or_default();
                wording.scope.is_anywhere()
                    && (1..=2).contains(&between.len())
                    && between[0].is(Concept::Or)
                    && between.iter().all(|term| term.weight == 0)
            };
            let mut near = poles.iter_mut().rev().take(8);
            if let Some(same) = near.find(|own| {
                own.contrast == wording.contrast && (own.span == span || is_joined(own))
            }) {
                same.sides |= 1 << wording.side;
                same.span = same.span.to(span);
                same.at.end = term_at(end - 1) + 1;
            } else if !poles.iter().rev().take(8).any(hides) {
                poles.push(Pole {
                    scope: wording.scope,
                    contrast: wording.contrast,
                    name: &wording.name,
                    sides: 1 << wording.side,
                    span,
                    at: first..term_at(end - 1) + 1,
                });
            }
        }
    }
    poles
}
