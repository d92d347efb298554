//! Gives a clause its passages, and the verdict that they bear out.

pub mod alignment;
pub mod keys;
mod order;
pub mod overlap;
pub mod reason;
mod signs;
pub mod size_check;

use self::alignment::Alignment;
use self::keys::KeySet;
use self::signs::signs;
use self::size_check::SizeCheck;
use super::Verdict;
use super::weights::{Weights, chance};
use crate::claim::prose::concept::Concept;
use crate::claim::prose::term::Term;
use crate::claim::prose::vocabulary::DECISIVE_WEIGHT;
use crate::claim::prose::{Prose, Stretch};
use crate::text::Span;

const MOST_PASSAGES: usize = 3;
/// The share of the clause that a further passage must add.
const WORTH_ADDING: f32 = 0.12;
/// Log-odds past this either way tell no more.
const MOST_ODDS: f32 = 4.0;
/// A quotation that has less than this share of a clause, all told, does not touch its subject.
const UNTOUCHED: f32 = 0.25;

pub struct Support {
    pub verdict: Verdict,
    /// The chance that the verdict is right.
    pub chance: f32,
    /// Best first.
    pub passages: Vec<usize>,
    /// The clause's keys that those passages have.
    pub found: KeySet,
    /// The log-odds that the clause has support.
    pub odds: f32,
}

pub fn weigh(
    at: usize,
    alignments: &[Alignment],
    description: &Prose,
    content: &Prose,
    weights: &Weights,
) -> Support {
    let (alignment, clause) = (&alignments[at], &description.stretches[at]);
    let keys = &alignment.keys;
    let Some(best) = alignment.best else {
        return Support {
            verdict: Verdict::Unattested,
            // A clause of nothing but small words cannot be looked for.
            chance: f32::from(!clause.telling.is_empty() || content.stretches.is_empty()),
            passages: Vec::new(),
            found: 0,
            odds: -MOST_ODDS,
        };
    };
    let (passages, found) = passages(alignment, best);
    let signs = signs(at, best, alignments, description, content);
    let [odds, of_whole] = ["support", "whole"]
        .map(|question| weights.odds(question, clause.span, Span::default(), &signs));
    let (some, whole) = (chance(odds), chance(of_whole));
    let is_untouched = keys.share(keys.anywhere()) < UNTOUCHED && keys.sizes.is_empty();
    let chances = [
        (Verdict::Partly, some * (1.0 - whole)),
        (Verdict::Attested, some * whole),
        (
            Verdict::Unattested,
            (1.0 - some).max(if is_untouched {
                weights.bar("unattested")
            } else {
                0.0
            }),
        ),
    ];
    let may_be_whole = may_be_whole(clause, alignment, &passages, content);
    let (verdict, chance) = chances
        .into_iter()
        .filter(|&(verdict, _)| verdict != Verdict::Attested || may_be_whole)
        .fold(
            chances[0],
            |best, next| if next.1 > best.1 { next } else { best },
        );
    Support {
        verdict,
        chance,
        passages,
        found,
        odds: odds.clamp(-MOST_ODDS, MOST_ODDS),
    }
}

/// Not on one shared word, nor without its size, its direction or a number of it.
fn may_be_whole(
    clause: &Stretch,
    alignment: &Alignment,
    passages: &[usize],
    content: &Prose,
) -> bool {
    let keys = &alignment.keys;
    let is_shared = |term: &&Term| {
        (term.weight > 0 || term.is(Concept::Player))
            && passages.iter().any(|&at| content.stretches[at].says(term))
    };
    // "Two" often goes without saying, as of the players.
    let is_decisive = |key: &Term| key.weight == DECISIVE_WEIGHT || key.cardinal() > Some(2);
    keys.sizes
        .iter()
        .all(|size| matches!(size, SizeCheck::Agrees(..)))
        && (clause.terms.iter().filter(is_shared).count() > 1 || !keys.sizes.is_empty())
        && !keys.terms(!keys.anywhere()).any(is_decisive)
}

/// The best passage, then those near it that add most of what is still missing.
fn passages(alignment: &Alignment, best: usize) -> (Vec<usize>, KeySet) {
    let keys = &alignment.keys;
    let (mut passages, mut found) = (vec![best], keys.found[best]);
    while passages.len() < MOST_PASSAGES {
        let gain = |at: usize| {
            let is_near = at.abs_diff(best) <= 2;
            let trust = if is_near {
                1.0
            } else {
                0.7 * alignment.overlaps[at].share
            };
            keys.share(keys.found[at] & !found) * trust
        };
        let next = (0..keys.found.len())
            .rev()
            .map(|at| (gain(at), at))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, next)) = next.filter(|&(gain, _)| gain >= WORTH_ADDING) else {
            break;
        };
        passages.push(next);
        found |= keys.found[next];
    }
    (passages, found)
}
