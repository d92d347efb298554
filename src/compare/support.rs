//! Weighs how well the passages found for a clause bear it out.

use itertools::Itertools;

use super::Verdict;
use super::alignment::{Alignment, Keys};
use super::concept::Concept;
use super::prose::{Prose, Stretch};
use super::size_check::SizeCheck;
use super::term::Term;
use super::vocabulary::{PLAIN_WEIGHT, VOCABULARY};

const MOST_PASSAGES: usize = 3;
/// The share of the clause that a further passage must add.
const WORTH_ADDING: f32 = 0.12;
/// How far apart two terms may stand in a passage and still be said together.
const TOGETHER: usize = 3;

/// The log-odds that a clause has support, as a sum over `Signs`. Fitted by logistic regression on the tuning half of
/// the labelled records, and rounded.
const BASE: f32 = -4.25;
const ANYWHERE: f32 = 2.8;
const PAIRS: f32 = 2.4;
const OWN: f32 = 0.7;
const NEIGHBOURS: f32 = 2.8;
const LENGTH: f32 = 0.7;
const LONE_DENIAL: f32 = -1.2;
/// Below these log-odds, or this share of its terms, a supported clause is only partly attested.
const SURE: f32 = 0.3;
const WHOLLY: f32 = 0.35;

pub struct Support {
    pub verdict: Verdict,
    /// Best first.
    pub passages: Vec<usize>,
    /// The clause's keys that those passages have.
    pub found: Keys,
    /// The log-odds that the clause has support.
    pub odds: f32,
}

/// What speaks for a clause.
struct Signs {
    /// The share of its terms that are anywhere in the quotation.
    anywhere: f32,
    /// The share of its adjoining terms that its passages have together.
    pairs: f32,
    /// The weight of the telling terms in its best passage that no better-fitting clause accounts for.
    own: f32,
    /// How well the clauses beside it are matched, since editors add whole runs of rules from elsewhere.
    neighbours: f32,
    /// The quotation's length over the description's.
    length: f32,
    /// It denies something, and its best passage denies nothing.
    lone_denial: bool,
}

impl Signs {
    fn log_odds(&self) -> f32 {
        BASE + ANYWHERE * self.anywhere
            + PAIRS * self.pairs
            + OWN * self.own.ln_1p()
            + LONE_DENIAL * f32::from(self.lone_denial)
            + NEIGHBOURS * self.neighbours
            + LENGTH * self.length.ln().clamp(-1.5, 1.0)
    }
}

pub fn weigh(alignments: &[Alignment], description: &Prose, content: &Prose) -> Vec<Support> {
    let matched = |alignment: &Alignment| {
        alignment
            .best
            .map_or(0.0, |best| alignment.share(alignment.around(best, 1)))
    };
    let weigh_one = |(at, alignment): (usize, &Alignment)| {
        let (passages, found) = passages(alignment);
        // LAB
        let beside = [at.checked_sub(1), Some(at + 1)].map(|at| alignments.get(at?).map(matched));
        let signs = Signs {
            anywhere: alignment.share(alignment.anywhere()),
            pairs: pairs(&description.stretches[at], &passages, content),
            own: own(at, alignments, description),
            neighbours: match beside {
                [Some(before), Some(after)] => before.midpoint(after),
                [before, after] => before.or(after).unwrap_or_else(|| matched(alignment)),
            },
            lone_denial: description.stretches[at].implied.has(Concept::Not)
                && passages
                    .first()
                    .is_some_and(|&best| !content.stretches[best].implied.has(Concept::Not)),
            length: content.text.len() as f32 / description.text.len() as f32,
        };
        let (odds, share) = (signs.log_odds(), alignment.share(found));
        let sized = |wanted: fn(&SizeCheck) -> bool| alignment.sizes.iter().any(wanted);
        let verdict = if passages.is_empty()
            || odds < 0.0
                && share < 1.0
                && !sized(|size| matches!(size, SizeCheck::Agrees(..) | SizeCheck::Half(..)))
        {
            Verdict::Unattested
        } else if share < 1.0 && odds < SURE
            || share < WHOLLY
            || alignment
                .terms(!alignment.anywhere())
                .any(|key| key.weight > PLAIN_WEIGHT && key.concepts.meets(VOCABULARY.rules))
            || sized(|size| !matches!(size, SizeCheck::Agrees(..)))
        {
            Verdict::Partly
        } else {
            Verdict::Attested
        };
        Support {
            verdict,
            passages,
            found,
            odds,
        }
    };
    alignments.iter().enumerate().map(weigh_one).collect()
}

fn pairs(clause: &Stretch, passages: &[usize], content: &Prose) -> f32 {
    let weighty = |stretch: &Stretch| {
        stretch
            .terms
            .iter()
            .filter(|term| term.weight > 0)
            .copied()
            .collect_vec()
    };
    let passages = passages
        .iter()
        .map(|&at| weighty(&content.stretches[at]))
        .collect_vec();
    let together = |pair: &&[Term]| {
        passages.iter().any(|terms| {
            terms
                .iter()
                .positions(|term| pair[0].is_said_by(term))
                .any(|at| {
                    let near = at.saturating_sub(TOGETHER)..terms.len().min(at + TOGETHER + 1);
                    near.into_iter()
                        .any(|other| other != at && pair[1].is_said_by(&terms[other]))
                })
        })
    };
    match weighty(clause) {
        terms if terms.len() < 2 => 0.5,
        terms => terms.windows(2).filter(together).count() as f32 / (terms.len() - 1) as f32,
    }
}

fn own(at: usize, alignments: &[Alignment], description: &Prose) -> f32 {
    let alignment = &alignments[at];
    let Some(best) = alignment.best else {
        return 0.0;
    };
    let share = |other: &Alignment| other.share(other.found[best]);
    let better = alignments
        .iter()
        .positions(|other| other.best == Some(best) && share(other) > share(alignment))
        .collect_vec();
    let telling = alignment
        .terms(alignment.found[best])
        .filter(|key| key.weight > 1);
    telling
        .filter(|key| {
            !better
                .iter()
                .any(|&other| description.stretches[other].says(key))
        })
        .map(|key| f32::from(key.weight))
        .sum()
}

/// The best passage, then those near it that add most of what is still missing.
fn passages(alignment: &Alignment) -> (Vec<usize>, Keys) {
    let Some(best) = alignment.best else {
        return (Vec::new(), 0);
    };
    let (mut passages, mut found) = (vec![best], alignment.found[best]);
    while passages.len() < MOST_PASSAGES {
        let gain = |at: usize| {
            alignment.share(alignment.found[at] & !found)
                * if at.abs_diff(best) <= 2 {
                    1.0
                } else {
                    alignment.fits[at]
                }
        };
        let next = (0..alignment.found.len())
            .rev()
            .map(|at| (gain(at), at))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, next)) = next.filter(|&(gain, _)| gain >= WORTH_ADDING) else {
            break;
        };
        passages.push(next);
        found |= alignment.found[next];
    }
    (passages, found)
}
