//! Whether the quotation gives another number where a clause gives one.
//!
//! Each number of the quotation is a candidate for the one that the clause's number came from. The clause differs when
//! the candidates with another value outweigh those that agree, together with the chance that it came from none.

mod likeness;
mod mention;
mod origin;

use itertools::Itertools;

use self::likeness::Likeness;
use self::mention::Mention;
use self::origin::{Origin, Slip, Supplied};
use crate::claim::prose::concept::Concept;
use crate::claim::prose::counted::Counted;
use crate::claim::prose::{Prose, Stretch};
use crate::compare::difference::Difference;
use crate::compare::support::Support;
use crate::compare::support::alignment::Alignment;
use crate::compare::support::keys::KeySet;

/// How many of the best-fitting passages that count anything are searched.
const MOST_PASSAGES: usize = 8;
/// Bounds on the work for one clause.
const MOST_NUMBERS: usize = 40;
const MOST_CANDIDATES: usize = 60;
const MOST_CLAIMANTS: usize = 6;
/// The log-odds that a difference needs, since a false one costs a scholar more than a missed one.
const CAUTION: f32 = 0.4;

/// One clause among the others.
pub struct CountCheck<'a> {
    pub at: usize,
    pub alignments: &'a [Alignment],
    pub support: &'a Support,
    pub description: &'a Prose<'a>,
    pub content: &'a Prose<'a>,
}

/// A number of the quotation, with its passage.
type Quoted<'a> = (usize, Mention<'a>);

impl<'a> CountCheck<'a> {
    pub fn difference(&self) -> Option<Difference> {
        // "One" is a pronoun more often than a count.
        let numbers =
            Mention::all(&self.description.stretches[self.at]).filter(|own| own.value > 1);
        let quoted = self.candidates();
        numbers
            .take(MOST_NUMBERS)
            .filter_map(|own| self.check(own, &quoted))
            .max_by_key(|difference| difference.likelihood)
    }

    fn alignment(&self) -> &'a Alignment {
        &self.alignments[self.at]
    }

    /// The share of the clause's terms, but for this number, that are among some keys.
    fn closeness(&self, own: Mention, found: KeySet) -> f32 {
        let keys = &self.alignment().keys;
        let others = !keys.of_number(own.value);
        keys.weight(found & others) / keys.weight(others).max(1.0)
    }

    fn candidates(&self) -> Vec<Quoted<'a>> {
        let (passages, fits) = (&self.content.stretches, &self.alignment().fits);
        let counting = passages
            .iter()
            .positions(|passage| !passage.counts.is_empty());
        counting
            .k_largest_by(MOST_PASSAGES, |&a, &b| {
                fits[a].total_cmp(&fits[b]).then(b.cmp(&a))
            })
            .flat_map(|at| Mention::all(&passages[at]).map(move |other| (at, other)))
            .take(MOST_CANDIDATES)
            .collect()
    }

    fn check(&self, own: Mention<'a>, quoted: &[Quoted<'a>]) -> Option<Difference> {
        if let Some(other) = other_unit(own.claim, quoted) {
            return Some(self.of_words(own, other, 65));
        }
        if let Some(other) = miscopied_list(own.claim, quoted).filter(|_| self.support.odds > 0.0) {
            return Some(self.of_words(own, other, 90));
        }
        if quoted
            .iter()
            .any(|(_, whole)| own.claim.is_part_of(whole.claim))
        {
            return None;
        }
        let mut against = self.supplied(own).odds().exp();
        let mut rivals = Vec::new();
        for &(passage, other) in quoted {
            let origin = self.origin(own, passage, other);
            if own.agrees_with(other) {
                against += origin.odds().exp();
            } else if own.may_be_rivalled_by(other) && origin.likeness.is_evident() {
                rivals.push((
                    (origin.odds() + slip(own, other).odds()).exp(),
                    (passage, other),
                ));
            }
        }
        let odds = (rivals.iter().map(|(chance, _)| chance).sum::<f32>() / against).ln() - CAUTION;
        let (_, likeliest) = rivals.into_iter().min_by(|a, b| b.0.total_cmp(&a.0))?;
        (odds > 0.0).then(|| self.of_words(own, likeliest, (50.0 + 10.0 * odds).min(95.0) as u8))
    }

    fn origin(&self, own: Mention, passage: usize, other: Mention) -> Origin {
        let alignment = self.alignment();
        let likeness = Likeness::new(own, other);
        let claimants = |clause: usize| {
            Mention::all(&self.description.stretches[clause])
                .filter(move |next| !next.is(own) && next.value == other.value)
        };
        let resting = self
            .alignments
            .iter()
            .positions(|next| next.best == Some(passage));
        let elsewhere = resting
            .filter(|&clause| clause != self.at)
            .flat_map(claimants);
        let taken_by = elsewhere
            .take(MOST_CLAIMANTS)
            .map(|next| Likeness::new(next, other).odds() - likeness.odds())
            .reduce(f32::max);
        let best_fit = alignment.fits.iter().copied().fold(f32::MIN, f32::max);
        Origin {
            around: self.closeness(own, alignment.keys.around(passage, 1)),
            behind: (best_fit - alignment.fits[passage]).min(8.0),
            taken_here: f32::from(claimants(self.at).next().is_some()),
            taken_elsewhere: f32::from(taken_by.is_some()),
            taken_by: taken_by.map_or(0.0, |by| by.clamp(-2.0, 2.0)),
            likeness,
        }
    }

    fn supplied(&self, own: Mention) -> Supplied {
        let (alignment, keys) = (self.alignment(), &self.alignment().keys);
        let (number, anywhere) = (keys.of_number(own.value), keys.anywhere());
        let described = self.description.stretches.iter();
        let crowd = self
            .alignments
            .iter()
            .filter(|other| other.best == alignment.best);
        Supplied {
            support: self.support.odds,
            words: self.closeness(own, anywhere),
            anywhere: f32::from(anywhere & number != 0),
            others_absent: f32::from(
                keys.terms(!number & !anywhere)
                    .any(|key| key.cardinal() > Some(1)),
            ),
            ordinal: f32::from(own.claim.count.ordinal),
            repeats: (described
                .map(|clause| times(clause, own.value))
                .sum::<usize>() as f32)
                .ln(),
            passages: (self.content.stretches.len() as f32).ln_1p(),
            crowd: (crowd.count() as f32).ln(),
        }
    }

    fn of_words(&self, own: Mention, (passage, other): Quoted, likelihood: u8) -> Difference {
        let (described, quoted) = (own.claim.count.span, other.claim.count.span);
        Difference::of_words(
            self.description,
            described,
            self.content,
            passage,
            quoted,
            likelihood,
        )
    }
}

fn times(stretch: &Stretch, value: u32) -> usize {
    Mention::all(stretch)
        .filter(|mention| mention.value == value)
        .count()
}

fn slip(own: Mention, other: Mention) -> Slip {
    let (clause, passage) = (own.claim.stretch, other.claim.stretch);
    let ratio = (own.value.max(other.value) + 1) as f32 / (own.value.min(other.value) + 1) as f32;
    Slip {
        ratio: ratio.ln(),
        far: f32::from(ratio > 3.0),
        one: f32::from(other.value < 2),
        unaccounted: f32::from(times(passage, other.value) > times(clause, other.value)),
        listed: f32::from(own.claim.count.values.contains(&other.value)),
        both: f32::from(
            passage
                .terms
                .iter()
                .any(|term| term.number.is_some_and(|number| number.value == own.value)),
        ),
        bare: f32::from(own.claim.count.thing.is_some() && other.claim.count.thing.is_none()),
    }
}

/// A list that the quotation has nowhere as it stands, but once with one number changed.
fn miscopied_list<'a>(claim: Counted, quoted: &[Quoted<'a>]) -> Option<Quoted<'a>> {
    let lacking = quoted
        .iter()
        .all(|(_, other)| other.claim.count.values != claim.count.values);
    let mut lists = quoted.iter().copied().filter(|_| lacking);
    lists.find(|(_, other)| claim.is_miscopy_of(other.claim))
}

/// The same number of the same thing, but for each row in one text and for each hole in the other.
fn other_unit<'a>(claim: Counted, quoted: &[Quoted<'a>]) -> Option<Quoted<'a>> {
    let mut same = quoted.iter().filter(|(_, other)| {
        claim.count.values == other.claim.count.values
            && claim.counts_the_same(other.claim) == Some(true)
    });
    let units = |a: Counted, b: Counted| a.count.per.has(Concept::Row) && b.is_of_one_hole();
    let rival = same
        .clone()
        .find(|&&(_, other)| units(claim, other.claim) || units(other.claim, claim))?;
    same.all(|(_, other)| claim.same_per(other.claim) != Some(true))
        .then_some(*rival)
}
