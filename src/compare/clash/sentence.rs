//! A sentence as a run of terms, to be set against one that is nearly the same.

use itertools::Itertools;

use crate::claim::prose::Stretch;
use crate::claim::prose::concept::Concept;
use crate::claim::prose::counted::Counted;
use crate::claim::prose::opposites::Pole;
use crate::claim::prose::term::Term;
use crate::text::Span;

/// A sentence, or one stretch of it.
pub struct Sentence<'a> {
    pub stretches: &'a [Stretch],
    pub terms: Vec<&'a Term>,
    pub poles: Vec<&'a Pole>,
}

/// What is left of two lists when equal items are struck out, those at their ends first.
pub fn unshared<'a, T>(
    own: &[&'a T],
    their: &[&'a T],
    is_equal: fn(&T, &T) -> bool,
) -> (Vec<&'a T>, Vec<&'a T>) {
    let (mut own, mut their) = (own.to_vec(), their.to_vec());
    while own
        .last()
        .zip(their.last())
        .is_some_and(|(a, b)| is_equal(a, b))
    {
        own.pop();
        their.pop();
    }
    own.retain(|a| {
        let twin = their.iter().position(|b| is_equal(a, b));
        twin.map(|at| their.remove(at)).is_none()
    });
    (own, their)
}

impl<'a> Sentence<'a> {
    pub fn new(stretches: &'a [Stretch]) -> Self {
        Self {
            stretches,
            terms: stretches
                .iter()
                .flat_map(|stretch| &stretch.terms)
                .collect(),
            poles: stretches
                .iter()
                .flat_map(|stretch| &stretch.poles)
                .collect(),
        }
    }

    /// The terms that say something, but for denials and permissions.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &'a Term> {
        self.terms.iter().copied().filter(|term| {
            let says = term.weight > 0 || term.is(Concept::Player) || term.is(Concept::AtLeast);
            says && !term.denies() && !term.is(Concept::Able)
        })
    }

    pub fn is_worded_like(&self, other: &Self, most: usize) -> bool {
        let (own, their) = unshared(&self.terms, &other.terms, Term::is_like);
        own.len().max(their.len()) <= most.min(self.terms.len() - own.len())
    }

    /// The words that stand for others in one place, if both sentences begin and end alike.
    pub fn replaced(&self, other: &Self) -> Option<(Span, Span)> {
        let (own, their) = (&self.terms, &other.terms);
        let start = own
            .iter()
            .zip(their)
            .take_while(|(a, b)| a.is_like(b))
            .count();
        let ends = own[start..].iter().rev().zip(their[start..].iter().rev());
        let end = ends.take_while(|(a, b)| a.is_like(b)).count();
        let gap = |terms: &[&Term]| {
            let gap = &terms[start..terms.len() - end];
            let says = gap
                .iter()
                .any(|term| term.weight > 0 || !term.concepts.is_empty());
            let span = gap.first()?.span.to(gap.last()?.span);
            (says && gap.len() <= start + end).then_some(span)
        };
        gap(own).zip(gap(their))
    }

    /// A small word that stands for another where nothing else has changed, as in "one player" and "both players".
    pub fn small_change(&self, other: &Self) -> Option<(Span, Span)> {
        let (own, their) = unshared(&self.terms, &other.terms, |a, b| a.stem == b.stem);
        let is_small = |term: &Term| term.is(Concept::Filler) || term.cardinal() == Some(1);
        match (&own[..], &their[..]) {
            ([a], [b]) if is_small(a) && is_small(b) => Some((a.span, b.span)),
            _ => None,
        }
    }

    pub fn count(&self, number: &Term) -> Option<Counted<'a>> {
        let mut counts = self.stretches.iter().flat_map(Counted::all);
        counts.find(|own| own.count.span.overlaps(number.span))
    }

    pub fn numbers(&self, changed: impl Iterator<Item = Span> + Clone) -> Vec<&'a Term> {
        let is_changed = |term: &Term| changed.clone().any(|span| span.overlaps(term.span));
        self.words()
            .filter(|term| term.number.is_some() && !is_changed(term))
            .collect()
    }

    /// The words that the other lacks, but for those that have been accounted for.
    pub fn rest(
        &self,
        other: &Self,
        changed: impl Iterator<Item = Span> + Clone,
        is_denied: bool,
    ) -> Vec<&'a Term> {
        let is_changed = |term: &Term| changed.clone().any(|span| span.overlaps(term.span));
        let is_in_shared_pole = |term: &Term| {
            let mut own = self
                .poles
                .iter()
                .filter(|pole| pole.scope.is_anywhere() && pole.span.overlaps(term.span));
            let is_named = term.implied.has(Concept::Piece) && !term.is(Concept::Piece);
            !is_named
                && own.any(|pole| {
                    other
                        .poles
                        .iter()
                        .any(|their| pole.sides_with(their) == Some(true))
                })
        };
        // "Forward only" is set against "either way" as a whole.
        let stresses = |term: &Term| {
            term.is(Concept::Only)
                && changed
                    .clone()
                    .any(|span| span.end + 1 == term.span.start || term.span.end + 1 == span.start)
        };
        let is_accounted_for = |term: &&Term| {
            is_changed(term)
                || other.terms.iter().any(|their| term.is_like(their))
                || is_denied && term.is(Concept::Must)
                || is_in_shared_pole(term)
                || stresses(term)
        };
        self.words()
            .filter(|term| !is_accounted_for(term))
            .collect()
    }

    fn neighbours(&self, span: Span) -> [Option<&'a Term>; 2] {
        [
            self.words().rfind(|term| term.span.end <= span.start),
            self.words().find(|term| term.span.start >= span.end),
        ]
    }

    pub fn has_in_place_of(&self, span: Span, other: &Self, theirs: Span) -> bool {
        let mut pairs = self
            .neighbours(span)
            .into_iter()
            .zip(other.neighbours(theirs));
        pairs.any(|pair| match pair {
            (Some(a), Some(b)) => a.is_like(b),
            (a, b) => a.is_none() && b.is_none(),
        })
    }

    /// Where this has the word beside some words of the other.
    pub fn opposite_to(&self, theirs: Span, other: &Self) -> Span {
        let beside = other.neighbours(theirs).into_iter().rev().flatten();
        let mut found = beside.filter_map(|their| self.words().find(|term| term.is_like(their)));
        found
            .next()
            .map_or(self.stretches[0].span, |term| term.span)
    }

    /// An act that both deny something of, but not the same one.
    pub fn denied_alone(&self, other: &Self) -> Option<(Span, Span)> {
        let mut acts = self.words().filter(|term| term.weight > 1);
        acts.find_map(|term| {
            let mut same = other.words().filter(|their| term.is_like(their));
            let first = same.next().filter(|first| first.denied != term.denied)?;
            same.all(|their| their.denied != term.denied)
                .then_some((term.span, first.span))
        })
    }

    pub fn around(&self, span: Span) -> Span {
        let shown = self.stretches.iter().find_map(|stretch| {
            let mut touched = stretch
                .terms
                .iter()
                .positions(|term| term.span.overlaps(span));
            let first = touched.next()?;
            let count = stretch
                .counts
                .iter()
                .find(|count| count.at.contains(&first));
            let size = stretch.sizes.iter().find(|size| size.at.contains(&first));
            let counted = size.map(|size| size.span).or(count.map(|count| count.span));
            let is_number = stretch.terms[first].cardinal().is_some();
            let words = stretch.around(first..touched.next_back().unwrap_or(first) + 1);
            Some(counted.filter(|_| is_number).unwrap_or(words))
        });
        shown.unwrap_or(span)
    }
}
