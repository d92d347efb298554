//! Finds, for each clause, the passage that it most likely rests on.

use itertools::{Itertools, izip};

use super::keys::Keys;
use super::order::best_path;
use super::overlap::{Overlap, overlaps};
use crate::claim::prose::{Prose, Stretch};

/// Below this many bytes a passage is a heading or a fragment more often than a rule.
const FRAGMENT: usize = 30;

pub struct Alignment {
    pub keys: Keys,
    /// With each passage.
    pub overlaps: Vec<Overlap>,
    /// For each passage, the log-odds that the clause rests on it rather than on another.
    pub fits: Vec<f32>,
    pub best: Option<usize>,
}

pub fn align(description: &Prose, content: &Prose) -> Vec<Alignment> {
    let clauses = &description.stretches;
    let keys = clauses
        .iter()
        .map(|clause| Keys::new(clause, description, content))
        .collect_vec();
    let overlaps = clauses
        .iter()
        .zip(&keys)
        .map(|(clause, keys)| overlaps(clause, keys, content))
        .collect_vec();
    let mut fits = vec![Vec::new(); clauses.len()];
    for (at, passage) in content.stretches.iter().enumerate() {
        let all = overlaps.iter().map(|overlaps| overlaps[at]).collect_vec();
        for (fits, fit) in fits.iter_mut().zip(Fit::of_each(&all, passage)) {
            fits.push(fit.odds());
        }
    }
    let path = best_path(&fits);
    izip!(0.., keys, overlaps, fits)
        .map(|(at, keys, overlaps, fits)| Alignment {
            best: path.get(at).copied().filter(|&best| keys.found[best] != 0),
            keys,
            overlaps,
            fits,
        })
        .collect()
}

/// The signs that a clause rests on a passage.
#[derive(Debug)]
struct Fit {
    weight: f32,
    pairs: f32,
    covered: f32,
    /// The most of the passage that another clause accounts for.
    claimed: f32,
    /// How much it has of the clauses on average. A passage that fits all of them a little is the source of few.
    common: f32,
    /// The share of its terms that are numbers or terms of play.
    density: f32,
    /// Its length, as a logarithm.
    length: f32,
    fragment: f32,
}

impl Fit {
    /// The fit of each clause with one passage.
    fn of_each(overlaps: &[Overlap], passage: &Stretch) -> impl Iterator<Item = Self> {
        let common =
            overlaps.iter().map(|overlap| overlap.share).sum::<f32>() / (overlaps.len() + 3) as f32;
        let listed = passage.telling().filter(|term| !term.is_unlisted()).count();
        let density = listed as f32 / passage.telling().count().max(1) as f32;
        let covers = overlaps.iter().map(|overlap| overlap.covered).enumerate();
        let claims = covers
            .k_largest_by(2, |a, b| a.1.total_cmp(&b.1))
            .collect_vec();
        overlaps.iter().enumerate().map(move |(at, overlap)| Self {
            weight: overlap.weight.ln_1p(),
            pairs: overlap.pairs,
            covered: overlap.covered,
            claimed: claims
                .iter()
                .find(|(clause, _)| *clause != at)
                .map_or(0.0, |claim| claim.1),
            common,
            density,
            length: (passage.terms.len() as f32).ln_1p(),
            fragment: f32::from(passage.span.len() < FRAGMENT),
        })
    }

    /// The weights are fitted as docs/comparison-method.md says, and rounded.
    fn odds(&self) -> f32 {
        let shared = 2.0 * self.weight + 3.0 * self.pairs + 3.6 * self.covered;
        let rivals = 4.4 * self.claimed + 2.4 * self.common;
        let form = 2.7 * self.density + 0.9 * self.length - 2.6 * self.fragment;
        shared - rivals + form
    }
}
