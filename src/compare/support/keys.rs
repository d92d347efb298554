//! The distinct terms of a clause that carry weight, and which passages have each of them.

use itertools::Itertools;

use super::size_check::{SizeCheck, check_size};
use crate::claim::prose::concept::Concept;
use crate::claim::prose::counted::Counted;
use crate::claim::prose::term::Term;
use crate::claim::prose::{Prose, Stretch};
use crate::text::Span;

/// A set of a clause's keys, a bit for each.
pub type KeySet = u64;

/// A size is one key, which no word of the quotation says by itself.
const SIZE_WEIGHT: u8 = 6;
const SIZE_STEM: u64 = 1 << 40;

pub struct Keys {
    terms: Vec<Term>,
    /// For each passage, the keys that it has.
    pub found: Vec<KeySet>,
    pub sizes: Vec<SizeCheck>,
    /// Counts of the clause and of the quotation that agree because one is for both players.
    pub totals: Vec<(Span, Span)>,
    /// Words of the quotation that stand for a key as a whole: a size, or a total.
    equivalents: Vec<(Span, KeySet)>,
}

impl Keys {
    pub fn new(clause: &Stretch, description: &Prose, content: &Prose) -> Self {
        let mut keys = Self {
            terms: Vec::new(),
            found: vec![0; content.stretches.len()],
            sizes: Vec::new(),
            totals: Vec::new(),
            equivalents: Vec::new(),
        };
        for (at, term) in clause.terms.iter().enumerate() {
            if keys.terms.len() == KeySet::BITS as usize {
                break;
            }
            let is_idle = term.weight == 0
                || term.is(Concept::Board) && !clause.sizes.is_empty()
                || term.is_unlisted() && is_untranslated(term, clause, content);
            match clause.sizes.iter().find(|size| size.at.contains(&at)) {
                Some(size) if size.at.start == at => {
                    let check = check_size(size, clause, description, content);
                    keys.add_size(
                        Term {
                            span: size.span,
                            ..*term
                        },
                        check,
                    );
                }
                None if !is_idle && keys.key_of(term).is_none() => {
                    let count = Counted::all(clause).find(|own| own.count.at.contains(&at));
                    keys.add_term(*term, count, content);
                }
                _ => {}
            }
        }
        keys.find_totals(clause, content);
        keys
    }

    fn add_term(&mut self, term: Term, count: Option<Counted>, content: &Prose) {
        for (found, passage) in self.found.iter_mut().zip(&content.stretches) {
            let says =
                passage.says(&term) && count.is_none_or(|count| may_count(count, &term, passage));
            *found |= KeySet::from(says) << self.terms.len();
        }
        self.terms.push(term);
    }

    fn add_size(&mut self, term: Term, check: SizeCheck) {
        let key = 1 << self.terms.len();
        if let Some((passage, words)) = check.place() {
            self.found[passage] |= key;
            self.equivalents.push((words, key));
        }
        self.sizes.push(check);
        self.terms.push(Term {
            weight: SIZE_WEIGHT,
            stem: SIZE_STEM,
            number: None,
            ..term
        });
    }

    /// Lets a total stand for each player's share of it, and the reverse.
    fn find_totals(&mut self, clause: &Stretch, content: &Prose) {
        for claim in Counted::all(clause).filter(|claim| claim.count.thing.is_some()) {
            let Some(keys) = claim.count.single().map(|value| self.of_number(value)) else {
                continue;
            };
            let is_total = |other: &Counted| claim.is_half_of(*other) || other.is_half_of(claim);
            let mut passages = content.stretches.iter().enumerate();
            let total = passages
                .find_map(|(at, passage)| Some((at, Counted::all(passage).find(is_total)?)));
            if let Some((at, other)) = total.filter(|_| self.anywhere() & keys == 0) {
                self.found[at] |= keys;
                self.totals.push((claim.count.span, other.count.span));
                self.equivalents.push((other.count.span, keys));
            }
        }
    }

    /// The place of the key that a term of the clause is, or repeats.
    pub fn key_of(&self, term: &Term) -> Option<usize> {
        self.terms.iter().position(|key| {
            key.stem == term.stem || !key.concepts.is_empty() && key.concepts == term.concepts
        })
    }

    /// The keys that a term of the quotation says.
    pub fn said_by(&self, term: &Term) -> KeySet {
        let equivalents = self
            .equivalents
            .iter()
            .filter(|(words, _)| words.overlaps(term.span));
        equivalents.fold(self.such(|key| key.is_said_by(term)), |all, (_, keys)| {
            all | keys
        })
    }

    fn of_number(&self, value: u32) -> KeySet {
        self.such(|key| key.number.is_some_and(|number| number.value == value))
    }

    pub fn such(&self, wanted: impl FnMut(&Term) -> bool) -> KeySet {
        self.terms
            .iter()
            .positions(wanted)
            .fold(0, |keys, bit| keys | 1 << bit)
    }

    /// The keys found in a passage or within `reach` of it.
    pub fn around(&self, passage: usize, reach: usize) -> KeySet {
        let near = self
            .found
            .iter()
            .take(passage + reach + 1)
            .skip(passage.saturating_sub(reach));
        near.fold(0, |all, found| all | found)
    }

    pub fn anywhere(&self) -> KeySet {
        self.around(0, self.found.len())
    }

    pub fn weight(&self, keys: KeySet) -> f32 {
        self.terms(keys).map(|key| f32::from(key.weight)).sum()
    }

    /// The share of the clause's weight that these keys carry.
    pub fn share(&self, keys: KeySet) -> f32 {
        self.weight(keys) / self.weight(KeySet::MAX).max(1.0)
    }

    pub fn terms(&self, keys: KeySet) -> impl Iterator<Item = &Term> {
        bits(keys).map_while(|bit| self.terms.get(bit))
    }
}

/// "Two stores" has no support in "two players", nor in "two's and three's".
fn may_count(own: Counted, number: &Term, passage: &Stretch) -> bool {
    let mut places = passage
        .terms
        .iter()
        .positions(|term| term.stem == number.stem);
    places.any(|at| {
        let their = Counted::all(passage).find(|their| their.count.at.contains(&at));
        their.is_none_or(|their| {
            let names_a_kind = their.count.rough
                && their.count.thing.is_none()
                && own.count.thing.is_some()
                && !own.count.is_of(Concept::Piece, &own.stretch.terms)
                && !own.count.rough;
            own.counts_the_same(their) != Some(false) && !names_a_kind
        })
    })
}

/// A word that the vocabulary lacks cannot be missed from a quotation in another language, though a name may be found.
fn is_untranslated(term: &Term, clause: &Stretch, content: &Prose) -> bool {
    let mut quoted = content
        .stretches
        .iter()
        .filter(|passage| !passage.remark)
        .peekable();
    quoted.peek().is_some()
        && quoted.all(|passage| passage.language != clause.language && !passage.says(term))
}

pub fn bits(mut keys: KeySet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (keys != 0).then(|| keys.trailing_zeros() as usize);
        keys &= keys.wrapping_sub(1);
        bit
    })
}
