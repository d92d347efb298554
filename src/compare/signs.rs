//! The signs that a clause has support, and what each is worth.
//!
//! The weights are log-odds, fitted by logistic regression on the tuning half of the labelled records and rounded.

use itertools::Itertools;

use super::alignment::Alignment;
use super::concept::Concept;
use super::prose::{Prose, Stretch};
use super::term::Term;
use super::vocabulary::PLAIN_WEIGHT;

/// About what a clause gains by having all its terms found, as against none.
pub const WHOLE_CLAUSE: f32 = 6.0;
/// How far apart two terms may stand in a passage and still be said together.
const TOGETHER: usize = 3;
const MOST_PAIRED: usize = 100;

pub struct Signs {
    /// The shares of its terms that are in its best passage, near it, and anywhere in the quotation.
    in_best: f32,
    near: f32,
    anywhere: f32,
    /// The share of its adjoining terms that its passages have together.
    pairs: f32,
    /// The weight of the telling terms in its best passage that no better-fitting clause accounts for, as a logarithm.
    own: f32,
    /// How many clauses have the same best passage, as a logarithm.
    crowd: f32,
    /// How well the clauses beside it are matched, since editors add whole runs of rules from elsewhere.
    neighbours: f32,
    /// The quotation's length over the description's, as a logarithm.
    length: f32,
    /// 1 if it denies something, and its best passage denies nothing.
    lone_denial: f32,
    /// How many of its weightiest terms are nowhere in the quotation, up to 2.
    absent: f32,
}

impl Signs {
    pub fn new(
        at: usize,
        alignments: &[Alignment],
        passages: &[usize],
        description: &Prose,
        content: &Prose,
    ) -> Self {
        let (alignment, clause) = (&alignments[at], &description.stretches[at]);
        let within = |alignment: &Alignment, reach| {
            alignment
                .best
                .map_or(0.0, |best| alignment.share(alignment.around(best, reach)))
        };
        let beside =
            [at.checked_sub(1), Some(at + 1)].map(|at| Some(within(alignments.get(at?)?, 1)));
        let denies = |stretch: &Stretch| stretch.implied.has(Concept::Not);
        let absent = alignment
            .terms(!alignment.anywhere())
            .filter(|key| key.weight > PLAIN_WEIGHT);
        Self {
            in_best: within(alignment, 0),
            near: within(alignment, 2),
            anywhere: alignment.share(alignment.anywhere()),
            pairs: pairs(clause, passages, content),
            own: own(at, alignments, description).ln_1p(),
            crowd: (alignments
                .iter()
                .filter(|other| other.best == alignment.best)
                .count() as f32)
                .ln(),
            neighbours: match beside {
                [Some(before), Some(after)] => before.midpoint(after),
                [before, after] => before.or(after).unwrap_or_else(|| within(alignment, 1)),
            },
            length: (content.text.len() as f32 / description.text.len() as f32)
                .ln()
                .clamp(-1.5, 1.0),
            lone_denial: f32::from(
                denies(clause)
                    && alignment
                        .best
                        .is_some_and(|best| !denies(&content.stretches[best])),
            ),
            absent: absent.take(2).count() as f32,
        }
    }

    pub fn odds_of_support(&self) -> f32 {
        let terms = 1.8 * self.near + 1.6 * self.anywhere + 2.0 * self.pairs + 0.6 * self.own;
        let setting = 2.9 * self.neighbours + 0.4 * self.length - 0.7 * self.crowd;
        terms + setting - 1.2 * self.lone_denial - 3.9
    }

    /// Given that the clause has some.
    pub fn odds_of_whole_support(&self) -> f32 {
        3.2 * self.in_best + 0.8 * self.own + 1.4 * self.length - 1.2 * self.absent - 1.6
    }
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
    match weighty(clause).into_iter().take(MOST_PAIRED).collect_vec() {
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
