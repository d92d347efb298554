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

// The log-odds that a rival is the number which the clause should have. Fitted by logistic regression, with numbers
// changed on purpose against the records as they are, and rounded.
const PRIOR: f32 = -2.8;
/// For the likeness of the two counts, and for each number that two lists share.
const LIKENESS: f32 = 2.3;
const IN_LIST: f32 = 2.0;
/// For the share of the clause's other terms that stand around the rival.
const CLOSENESS: f32 = 1.3;
/// For the log-odds that the clause would have support if its number were right.
const SUPPORT: f32 = 1.1;
/// For the best count that agrees with the clause.
const AGREEMENT: f32 = -3.8;
/// For numbers that are far apart.
const FAR_APART: f32 = -3.4;
/// By how much another clause must fit a count better, for that count to be spoken for.
const SPOKEN_FOR: f32 = 0.3;

pub struct Setting<'a> {
    pub clause: &'a Stretch,
    pub alignment: &'a Alignment,
    pub support: &'a Support,
    pub description: &'a Prose<'a>,
    pub content: &'a Prose<'a>,
}

/// A count of the quotation, with its passage.
type Quoted<'a> = (usize, Claim<'a>);

pub fn check_counts(setting: &Setting) -> Option<Difference> {
    // "One" is a pronoun more often than a count.
    let counted = Claim::all(setting.clause)
        .filter(|claim| claim.count.values.iter().any(|&value| value > 1));
    counted
        .filter_map(|claim| setting.check(claim))
        .max_by_key(|difference| difference.likelihood)
}

impl Setting<'_> {
    fn check(&self, claim: Claim) -> Option<Difference> {
        let Self {
            alignment,
            content,
            support,
            ..
        } = *self;
        let words: Keys = !alignment.keys_of(claim.count);
        let closeness =
            |keys: Keys| alignment.share(keys & words) / alignment.share(words).max(0.01);
        let counting = content
            .stretches
            .iter()
            .positions(|passage| !passage.counts.is_empty());
        let quoted = counting
            .map(|at| (closeness(alignment.found[at]) + alignment.fits[at], at))
            .k_largest_by(MOST_SEARCHED, |a, b| {
                a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))
            })
            .flat_map(|(_, at)| Claim::all(&content.stretches[at]).map(move |other| (at, other)))
            .collect_vec();
        if let Some(other) = other_unit(claim, &quoted) {
            return Some(self.difference(claim, other, 65));
        }

        let agreeing = quoted.iter().filter(|(_, other)| claim.agrees_with(*other));
        let agreement = agreeing
            .map(|&(at, other)| closeness(alignment.found[at]) + claim.likeness(other))
            .fold(0.0, f32::max);
        let supported = support
            .odds_with(alignment.share(!words & !support.found))
            .clamp(-3.0, 3.0);
        let odds = |&(at, other): &Quoted| {
            PRIOR
                + LIKENESS * claim.likeness(other)
                + IN_LIST * claim.shared_numbers(other).min(3) as f32
                + CLOSENESS * closeness(alignment.around(at, 1))
                + SUPPORT * supported
                + AGREEMENT * agreement
                + FAR_APART * f32::from(claim.is_far_from(other))
        };
        let rivals = quoted
            .iter()
            .filter(|(_, other)| claim.is_rivalled_by(*other));
        let likely = rivals
            .map(|rival| (odds(rival), *rival))
            .filter(|&(odds, _)| odds > 0.0);
        let mut likeliest = likely.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(4);
        let (odds, rival) = likeliest.find(|&(_, (_, other))| !self.is_spoken_for(claim, other))?;
        Some(self.difference(claim, rival, (50.0 + 10.0 * odds).min(95.0) as u8))
    }

    /// Whether the description has the rival's number itself, in words that fit it better.
    fn is_spoken_for(&self, claim: Claim, rival: Claim) -> bool {
        let fits_better = |stretch: &Stretch, margin: f32| {
            Claim::all(stretch).any(|own| {
                own.agrees_with(rival) && own.likeness(rival) >= claim.likeness(rival) + margin
            })
        };
        let mut elsewhere = self.description.stretches.iter();
        // A rule that is plainly the same may well be repeated, once with a slip.
        let plain = claim.counts_the_same(rival).is_some() || claim.shared_numbers(rival) > 1;
        let names_it = |own: Claim| {
            own.agrees_with(rival) && own.has_the_noun_of(rival) && !claim.has_the_noun_of(rival)
        };
        fits_better(self.clause, 0.0)
            || elsewhere.any(|clause| {
                !plain && fits_better(clause, SPOKEN_FOR) || Claim::all(clause).any(names_it)
            })
    }

    fn difference(&self, claim: Claim, (passage, other): Quoted, likelihood: u8) -> Difference {
        Difference::of_words(
            self.description,
            claim.count.span,
            self.content,
            passage,
            other.count.span,
            likelihood,
        )
    }
}

/// The same number of the same thing, but for each row in one text and for each hole in the other.
fn other_unit<'a>(claim: Claim, quoted: &[Quoted<'a>]) -> Option<Quoted<'a>> {
    let mut same = quoted.iter().filter(|(_, other)| {
        claim.count.values == other.count.values && claim.counts_the_same(*other) == Some(true)
    });
    let units =
        |a: Claim, b: Claim| a.count.per.has(Concept::Row) && b.count.per.has(Concept::Place);
    let rival = same
        .clone()
        .find(|&&(_, other)| units(claim, other) || units(other, claim))?;
    same.all(|(_, other)| claim.same_per(*other) != Some(true))
        .then_some(*rival)
}
