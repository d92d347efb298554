//! Finds, for each clause, the passages that bear on it.
//!
//! A passage fits a clause by the share of the clause's terms that it has, rare terms counting for more. Editors mostly
//! follow the order of their source, so among passages that fit alike, the one that keeps that order wins.

use itertools::Itertools;

use super::claim::Claim;
use super::concept::Concept;
use super::count::Count;
use super::prose::{Prose, Stretch};
use super::size_check::{SizeCheck, check_size};
use super::term::Term;
use crate::text::Span;

/// A set of a clause's key terms, a bit for each.
pub type Keys = u64;

/// What a term counts for when it stands in the passage before or after.
const NEIGHBOUR_SHARE: f32 = 0.3;
/// What a clause loses by going back in the quotation, and by leaping ahead.
const STEP_BACK: f32 = 0.15;
const LEAP_AHEAD: f32 = 0.1;
const NEAR_AHEAD: usize = 3;
/// What a passage loses, at most, for saying much besides.
const DILUTION: f32 = 0.3;
/// What a passage gains by counting as many of the same thing, and loses by being no part of the quotation.
const SAME_COUNT: f32 = 0.15;
const REMARK: f32 = 0.05;

pub struct Alignment {
    /// The clause's distinct terms that carry weight.
    pub keys: Vec<Term>,
    /// For each passage, the keys that it has.
    pub found: Vec<Keys>,
    pub fits: Vec<f32>,
    pub best: Option<usize>,
    pub sizes: Vec<SizeCheck>,
    /// Counts of the clause and of the quotation that agree because one is for both players.
    pub totals: Vec<(Span, Span)>,
}

pub fn align(description: &Prose, content: &Prose) -> Vec<Alignment> {
    let mut alignments: Vec<_> = description
        .stretches
        .iter()
        .map(|clause| Alignment::new(clause, description, content))
        .collect();
    // A long passage that fits every clause a little is the source of few of them.
    for passage in 0..content.stretches.len() {
        let mean = alignments
            .iter()
            .map(|alignment| alignment.fits[passage])
            .sum::<f32>()
            / (alignments.len() + 3) as f32;
        alignments
            .iter_mut()
            .for_each(|alignment| alignment.fits[passage] *= 1.0 - mean.min(0.9));
    }
    for (at, passage) in best_path(&alignments, content.stretches.len())
        .into_iter()
        .enumerate()
    {
        alignments[at].best = Some(passage).filter(|&passage| alignments[at].found[passage] != 0);
    }
    alignments
}

impl Alignment {
    fn new(clause: &Stretch, description: &Prose, content: &Prose) -> Self {
        let mut keys: Vec<Term> = Vec::new();
        let mut sizes = Vec::new();
        let mut sized = Vec::new();
        for (at, term) in clause.terms.iter().enumerate() {
            if keys.len() == Keys::BITS as usize {
                break;
            }
            match clause.sizes.iter().find(|size| size.at.contains(&at)) {
                Some(size) if size.at.start == at => {
                    sized.push(keys.len());
                    sizes.push(check_size(size, clause, description, content));
                    keys.push(Term {
                        span: size.span,
                        weight: 6,
                        stem: 1 << 40,
                        ..*term
                    });
                }
                Some(_) => {}
                None if term.weight == 0 || term.is(Concept::Board) && !clause.sizes.is_empty() => {
                }
                None if keys.iter().any(|key| {
                    key.stem == term.stem
                        || !key.concepts.is_empty() && key.concepts == term.concepts
                }) => {}
                None => keys.push(*term),
            }
        }
        let has = |passage: &Stretch| {
            keys.iter().enumerate().fold(0, |found, (bit, key)| {
                found | Keys::from(passage.says(key)) << bit
            })
        };
        let mut found: Vec<Keys> = content.stretches.iter().map(has).collect();
        for (bit, check) in sized.into_iter().zip(&sizes) {
            match check {
                SizeCheck::Agrees(passage, _) | SizeCheck::Half(passage, _) => {
                    found[*passage] |= 1 << bit;
                }
                SizeCheck::Differs(difference) => found[difference.passage] |= 1 << bit,
                SizeCheck::Silent => {}
            }
        }
        let mut alignment = Self {
            keys,
            found,
            fits: Vec::new(),
            best: None,
            totals: Vec::new(),
            sizes,
        };
        alignment.find_totals(clause, content);
        alignment.fits = alignment.fits(clause, content);
        alignment
    }

    fn fits(&self, clause: &Stretch, content: &Prose) -> Vec<f32> {
        let rarity = |bit: usize| {
            let holders = self
                .found
                .iter()
                .filter(|&&found| found >> bit & 1 == 1)
                .count();
            (1.0 + self.found.len() as f32 / holders.max(1) as f32).ln()
        };
        let weights: Vec<f32> = self
            .keys
            .iter()
            .enumerate()
            .map(|(bit, key)| f32::from(key.weight) * rarity(bit))
            .collect();
        let weigh = |keys: Keys| bits(keys).map(|bit| weights[bit]).sum::<f32>();
        let total = weigh(self.anywhere()).max(1.0);
        let fit = |(at, passage): (usize, &Stretch)| {
            let own = self.found[at];
            let share = (weigh(own) + NEIGHBOUR_SHARE * weigh(self.around(at, 1) & !own)) / total;
            let same_count = clause.counts.iter().any(|count| {
                passage.counts.iter().any(|other| {
                    count.values == other.values
                        && count.values != [1]
                        && count
                            .thing
                            .zip(other.thing)
                            .is_some_and(|(a, b)| clause.terms[a].is_said_by(&passage.terms[b]))
                })
            });
            let besides =
                passage.terms.len() as f32 / (passage.terms.len() + clause.terms.len() + 20) as f32;
            if own == 0 {
                0.0
            } else {
                share * (1.0 - DILUTION * besides) + SAME_COUNT * f32::from(same_count)
                    - REMARK * f32::from(passage.remark)
            }
        };
        content.stretches.iter().enumerate().map(fit).collect()
    }

    /// The keys found in a passage or within `reach` of it.
    pub fn around(&self, passage: usize, reach: usize) -> Keys {
        self.found
            .iter()
            .take(passage + reach + 1)
            .skip(passage.saturating_sub(reach))
            .fold(0, |all, found| all | found)
    }

    /// The keys that are numbers of this count.
    pub fn keys_of(&self, count: &Count) -> Keys {
        let own = self.keys.iter().positions(|key| {
            key.number
                .is_some_and(|number| count.values.contains(&number.value))
        });
        own.fold(0, |keys, bit| keys | 1 << bit)
    }

    /// Lets a total stand for each player's share of it, and the reverse.
    fn find_totals(&mut self, clause: &Stretch, content: &Prose) {
        for claim in Claim::all(clause).filter(|claim| claim.count.thing.is_some()) {
            let keys = self.keys_of(claim.count);
            let total = content
                .stretches
                .iter()
                .enumerate()
                .find_map(|(at, passage)| {
                    Some((
                        at,
                        Claim::all(passage)
                            .find(|&other| claim.is_half_of(other) || other.is_half_of(claim))?,
                    ))
                });
            if let Some((at, other)) = total.filter(|_| self.anywhere() & keys == 0) {
                self.found[at] |= keys;
                self.totals.push((claim.count.span, other.count.span));
            }
        }
    }

    pub fn anywhere(&self) -> Keys {
        self.around(0, self.found.len())
    }

    /// The share of the clause's weight that these keys carry.
    pub fn share(&self, keys: Keys) -> f32 {
        let weigh = |keys: Keys| {
            self.terms(keys)
                .map(|key| f32::from(key.weight))
                .sum::<f32>()
        };
        weigh(keys) / weigh(Keys::MAX).max(1.0)
    }

    pub fn terms(&self, keys: Keys) -> impl Iterator<Item = &Term> {
        bits(keys).map_while(|bit| self.keys.get(bit))
    }
}

fn bits(mut keys: Keys) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (keys != 0).then(|| keys.trailing_zeros() as usize);
        keys &= keys.wrapping_sub(1);
        bit
    })
}

/// A passage for each clause, such that the fits less the costs of disorder are greatest (Viterbi's algorithm).
fn best_path(alignments: &[Alignment], passages: usize) -> Vec<usize> {
    let better = |a: (f32, usize), b: (f32, usize)| if b.0 > a.0 { b } else { a };
    let best = |scores: &[f32]| scores.iter().copied().zip(0..).reduce(better);
    let mut scores: Vec<f32> = (0..passages)
        .map(|at| if at <= NEAR_AHEAD { 0.0 } else { -LEAP_AHEAD })
        .collect();
    let mut came_from: Vec<Vec<usize>> = Vec::new();
    for alignment in alignments {
        let Some(overall) = best(&scores) else {
            return Vec::new();
        };
        let mut earlier = (f32::MIN, 0);
        let (next, from) = (0..passages)
            .map(|at| {
                earlier = better(earlier, (scores[at], at));
                let near = (at.saturating_sub(NEAR_AHEAD)..=at)
                    .rev()
                    .map(|from| (scores[from], from));
                let far = [
                    (earlier.0 - LEAP_AHEAD, earlier.1),
                    (overall.0 - STEP_BACK, overall.1),
                ];
                let (score, from) = near.chain(far).fold((f32::MIN, 0), better);
                (score + alignment.fits[at], from)
            })
            .unzip();
        scores = next;
        came_from.push(from);
    }
    let Some((_, mut passage)) = best(&scores) else {
        return Vec::new();
    };
    let mut path: Vec<usize> = came_from
        .iter()
        .rev()
        .map(|from| {
            let before = from[passage];
            std::mem::replace(&mut passage, before)
        })
        .collect();
    path.reverse();
    path
}
