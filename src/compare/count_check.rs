//! Whether the quotation gives another number where a clause gives one.

use itertools::Itertools;

use super::alignment::{Alignment, Keys};
use super::claim::Claim;
use super::concept::Concept;
use super::difference::Difference;
use super::prose::{Prose, Stretch};
use super::support::Support;

/// How many of the best-fitting passages that count anything are searched for a rival.
const MOST_SEARCHED: usize = 8;
const THRESHOLD: f32 = 0.0;
const PRIOR: f32 = -2.1;
const LIKENESS: f32 = 2.6;
const CLOSENESS: f32 = 2.4;
const SUPPORT: f32 = 0.75;
const AGREEMENT: f32 = -2.9;
const TAKEN: f32 = -1.8;
const STATED: f32 = -1.1;
const FAR: f32 = -3.0;

pub struct Setting<'a> {
    pub clause: &'a Stretch,
    pub alignment: &'a Alignment,
    pub support: &'a Support,
    pub description: &'a Prose<'a>,
    pub content: &'a Prose<'a>,
}

pub fn check_counts(setting: &Setting) -> Option<Difference> {
    // "One" is a pronoun more often than a count.
    let counted = Claim::all(setting.clause)
        .filter(|claim| claim.count.values.iter().any(|&value| value > 1));
    counted
        .filter_map(|claim| setting.check(claim))
        .max_by_key(|difference| difference.likelihood)
}

impl Setting<'_> {
    /// The same number of the same thing, but for each row in one text and for each hole in the other.
    fn other_unit(&self, claim: Claim, claims: &[(usize, Claim)]) -> Option<Difference> {
        let mut same = claims.iter().filter(|(_, other)| {
            claim.count.values == other.count.values && claim.counts_the_same(*other) == Some(true)
        });
        let units =
            |a: Claim, b: Claim| a.count.per.has(Concept::Row) && b.count.per.has(Concept::Place);
        let &(at, other) = same
            .clone()
            .find(|&&(_, other)| units(claim, other) || units(other, claim))?;
        let unreconciled = same.all(|(_, other)| claim.same_per(*other) != Some(true));
        unreconciled.then(|| {
            Difference::of_words(
                self.description,
                claim.count.span,
                self.content,
                at,
                other.count.span,
                65,
            )
        })
    }

    fn check(&self, claim: Claim) -> Option<Difference> {
        let Self {
            alignment,
            content,
            description,
            support,
            clause,
        } = *self;
        let counting = content
            .stretches
            .iter()
            .positions(|passage| !passage.counts.is_empty());
        let is_own = |bit: &usize| {
            alignment.keys[*bit]
                .number
                .is_some_and(|number| claim.count.values.contains(&number.value))
        };
        let words: Keys = !(0..alignment.keys.len())
            .filter(is_own)
            .fold(0, |keys, bit| keys | 1 << bit);
        let closeness = |at: usize| {
            alignment.share(alignment.found[at] & words) / alignment.share(words).max(0.01)
        };
        let ranked = counting.map(|at| (closeness(at) + alignment.fits[at], at));
        let searched = ranked
            .k_largest_by(MOST_SEARCHED, |a, b| {
                a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))
            })
            .map(|(_, at)| at);
        let claims = searched
            .flat_map(|at| Claim::all(&content.stretches[at]).map(move |other| (at, other)))
            .collect_vec();
        let agreeing = claims.iter().filter(|(_, other)| claim.agrees_with(*other));
        let agreement = agreeing
            .map(|&(at, other)| closeness(at) + claim.likeness(other))
            .fold(0.0, f32::max);
        let stated = claims
            .iter()
            .any(|(at, other)| support.passages.contains(at) && claim.agrees_with(*other));
        if let Some(difference) = self.other_unit(claim, &claims) {
            return Some(difference);
        }
        let rivals = claims
            .iter()
            .filter(|(_, other)| claim.is_rivalled_by(*other));
        let scored = rivals.map(|&(at, other)| {
            let taken = |stretch: &Stretch| {
                Claim::all(stretch)
                    .filter(|own| own.agrees_with(other))
                    .map(|own| 0.3 + own.likeness(other).max(0.0))
                    .fold(0.0, f32::max)
            };
            // COUNTLAB
            let odds = PRIOR
                + LIKENESS * claim.likeness(other)
                + CLOSENESS * closeness(at)
                + SUPPORT * support.odds.clamp(-3.0, 3.0)
                + AGREEMENT * agreement
                + TAKEN * taken(clause)
                + STATED * f32::from(stated)
                + FAR * f32::from(claim.is_far_from(other));
            (odds, at, other)
        });
        let (odds, passage, other) = scored
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|&(odds, ..)| odds > THRESHOLD)?;
        let likelihood = (55.0 + 10.0 * odds).min(95.0) as u8;
        Some(Difference::of_words(
            description,
            claim.count.span,
            content,
            passage,
            other.count.span,
            likelihood,
        ))
    }
}
