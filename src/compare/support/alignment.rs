//! Finds, for each clause, the passage that it most likely rests on.

use itertools::{Itertools, izip};

use super::keys::Keys;
use super::order;
use super::overlap::{Overlap, overlaps};
use crate::claim::prose::Prose;
use crate::claim::prose::concept::Concept;
use crate::compare::weights::Weights;

/// Below this many bytes a passage is a heading or a fragment more often than a rule.
const FRAGMENT: usize = 30;

pub struct Alignment {
    pub keys: Keys,
    /// With each passage.
    pub overlaps: Vec<Overlap>,
    /// For each passage, the log-odds that the clause rests on it rather than on another.
    pub fits: Vec<f32>,
    /// The same as chances, which leave some over for resting on none.
    pub chances: Vec<f32>,
    pub best: Option<usize>,
}

impl Alignment {
    /// The passages that fit best, the earlier of two that fit alike.
    pub fn likeliest(&self, most: usize) -> impl Iterator<Item = usize> {
        let fits = &self.fits;
        (0..fits.len()).k_largest_by(most, |&a, &b| fits[a].total_cmp(&fits[b]).then(b.cmp(&a)))
    }
}

pub fn align(description: &Prose, content: &Prose, weights: &Weights) -> Vec<Alignment> {
    let clauses = &description.stretches;
    let keys = clauses
        .iter()
        .map(|clause| Keys::new(clause, description, content))
        .collect_vec();
    let overlaps = izip!(clauses, &keys)
        .map(|(clause, keys)| overlaps(clause, keys, description, content))
        .collect_vec();
    let by_words = fits(&overlaps, description, content, weights);
    izip!(clauses, keys, overlaps, order::signs(&by_words))
        .map(|(clause, keys, overlaps, signs)| {
            let fits = izip!(&content.stretches, signs)
                .map(|(passage, signs)| weights.odds("order", clause.span, passage.span, &signs))
                .collect_vec();
            let sharing = keys.found.iter().positions(|&found| found != 0);
            Alignment {
                best: sharing.min_by(|&a, &b| fits[b].total_cmp(&fits[a])),
                chances: order::chances(&fits),
                keys,
                overlaps,
                fits,
            }
        })
        .collect()
}

fn fits(
    overlaps: &[Vec<Overlap>],
    description: &Prose,
    content: &Prose,
    weights: &Weights,
) -> Vec<Vec<f32>> {
    let mut fits = vec![Vec::new(); overlaps.len()];
    for (at, passage) in content.stretches.iter().enumerate() {
        let all = overlaps.iter().map(|overlaps| overlaps[at]).collect_vec();
        // A passage that fits every clause a little is the source of few.
        let common = all.iter().map(|overlap| overlap.share).sum::<f32>() / (all.len() + 3) as f32;
        let listed = passage
            .telling
            .iter()
            .filter(|term| !term.is_unlisted())
            .count();
        let density = listed as f32 / passage.telling.len().max(1) as f32;
        let covers = all.iter().map(|overlap| overlap.covered).enumerate();
        let claims = covers
            .k_largest_by(2, |a, b| a.1.total_cmp(&b.1))
            .collect_vec();
        for (own, clause, overlap) in izip!(0.., &description.stretches, &all) {
            let claimed = claims.iter().find(|claim| claim.0 != own);
            let share = |clause: usize, passage: usize| {
                let overlap = overlaps.get(clause).and_then(|all| all.get(passage));
                overlap.map_or(0.0, |overlap| overlap.share)
            };
            let (before, earlier) = (own.wrapping_sub(1), at.wrapping_sub(1));
            let conditions = [clause, passage].map(|own| own.implied.has(Concept::Condition));
            let denials = [clause, passage].map(|own| own.implied.has(Concept::Not));
            let signs = [
                ("shared weight", libm::log1pf(overlap.weight)),
                ("share", overlap.share),
                ("pairs", overlap.pairs),
                ("covered", overlap.covered),
                ("verbatim", overlap.verbatim),
                ("own weight", libm::log1pf(overlap.own_weight)),
                ("in order", overlap.in_order),
                ("same roles", overlap.same_roles),
                ("same sides", overlap.same_sides.sqrt()),
                ("its sentence adds", overlap.sentence_adds),
                ("denials", f32::from(denials == [true; 2])),
                ("conditions", f32::from(conditions == [true; 2])),
                ("claimed", claimed.map_or(0.0, |claim| claim.1)),
                ("common", common),
                (
                    "clauses beside",
                    share(before, earlier) + share(own + 1, at + 1),
                ),
                (
                    "displacement",
                    (description.place(own) - content.place(at)).abs(),
                ),
                ("density", density),
                ("length", libm::log1pf(passage.terms.len() as f32)),
                ("fragment", f32::from(passage.span.len() < FRAGMENT)),
                ("remark", f32::from(passage.remark)),
            ];
            fits[own].push(weights.odds("passage", clause.span, passage.span, &signs));
        }
    }
    fits
}
