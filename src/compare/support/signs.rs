//! The signs that a clause has support, and what each is worth.
//!
//! The weights are log-odds, fitted as docs/comparison-method.md says, and rounded.

use super::alignment::Alignment;
use super::keys::KeySet;
use super::size_check::SizeCheck;
use crate::claim::prose::concept::Concept;
use crate::claim::prose::{Prose, Stretch};

#[derive(Debug)]
pub struct Signs {
    /// How well it fits its best passage.
    fit: f32,
    /// The share of its terms that are in the quotation.
    anywhere: f32,
    /// The share that its best passage has in the very same words, and in the same order.
    verbatim: f32,
    in_order: f32,
    /// The weight of the terms that are nowhere in the quotation, as a logarithm.
    absent: f32,
    /// 1 if a number of it is nowhere in the quotation.
    absent_number: f32,
    /// 1 if it gives a size, and 1 if the quotation has some of that.
    sized: f32,
    size_found: f32,
    /// 1 if it and its best passage both state a condition.
    conditions: f32,
    /// How many clauses have the same best passage, as a logarithm.
    crowd: f32,
    /// How well the clauses beside it are matched, since editors add whole runs of rules from elsewhere.
    neighbours: f32,
    /// How far on in the description it stands, from 0 to 1. Editors supply endings more often than beginnings.
    lateness: f32,
    /// How far its best passage stands from the same place in the quotation.
    displacement: f32,
    /// The quotation's length over the description's, as a logarithm.
    length: f32,
    /// 1 if the quotation leaves rules to another game or passage.
    defers: f32,
    /// 1 if it says when the game or a round ends, which editors supply more often than other rules.
    ending: f32,
}

impl Signs {
    pub fn new(
        at: usize,
        best: usize,
        alignments: &[Alignment],
        description: &Prose,
        content: &Prose,
    ) -> Self {
        let (alignment, keys) = (&alignments[at], &alignments[at].keys);
        let (clause, passage) = (&description.stretches[at], &content.stretches[best]);
        let near = |other: &Alignment| {
            other
                .best
                .map_or(0.0, |best| other.keys.share(other.keys.around(best, 1)))
        };
        let beside = [at.checked_sub(1), Some(at + 1)].map(|at| Some(near(alignments.get(at?)?)));
        let place = |at: usize, prose: &Prose| (at as f32 + 0.5) / prose.stretches.len() as f32;
        let says = |stretch: &Stretch, concept| stretch.implied.has(concept);
        let absent: KeySet = !keys.anywhere();
        Self {
            fit: alignment.fits[best],
            anywhere: keys.share(keys.anywhere()),
            verbatim: keys
                .share(keys.such(|key| passage.telling().any(|term| term.stem == key.stem))),
            in_order: in_order(clause, passage),
            absent: keys.weight(absent).ln_1p(),
            absent_number: f32::from(keys.terms(absent).any(|key| key.cardinal() > Some(1))),
            sized: f32::from(!keys.sizes.is_empty()),
            size_found: f32::from(keys.sizes.iter().any(SizeCheck::is_found)),
            conditions: f32::from(
                says(clause, Concept::Condition) && says(passage, Concept::Condition),
            ),
            crowd: (alignments
                .iter()
                .filter(|other| other.best == Some(best))
                .count() as f32)
                .ln(),
            neighbours: match beside {
                [Some(before), Some(after)] => before.midpoint(after),
                [before, after] => before.or(after).unwrap_or_else(|| near(alignment)),
            },
            lateness: place(at, description),
            displacement: (place(at, description) - place(best, content)).abs(),
            length: (content.text.len() as f32 / description.text.len() as f32)
                .ln()
                .clamp(-1.5, 1.0),
            defers: f32::from(
                content
                    .stretches
                    .iter()
                    .any(|passage| says(passage, Concept::SameAs)),
            ),
            ending: f32::from(clause.terms.iter().any(|term| term.is(Concept::EndOfGame))),
        }
    }

    pub fn odds_of_support(&self) -> f32 {
        let terms = 2.5 * self.anywhere
            + 0.25 * self.fit
            + 2.1 * self.verbatim
            + 0.5 * self.in_order
            + 0.85 * self.conditions
            - 0.7 * self.absent_number;
        let size = 1.7 * self.sized + 1.2 * self.size_found;
        let setting =
            0.7 * self.neighbours + 0.35 * self.length - 0.75 * self.crowd - 0.8 * self.defers;
        let place = 1.2 * self.lateness + 2.3 * self.displacement + 0.9 * self.ending;
        terms + size + setting - place - 2.3
    }

    /// Given that the clause has some.
    pub fn odds_of_whole_support(&self) -> f32 {
        4.0 * self.in_order + self.length - 1.05 * self.absent - 1.2 * self.absent_number + 0.35
    }
}

/// The share of the clause's weight in the longest run of its terms that the passage has in the same order.
fn in_order(clause: &Stretch, passage: &Stretch) -> f32 {
    let mut longest = vec![0_u32; passage.telling().count() + 1];
    let mut whole = 0;
    for own in clause.telling() {
        whole += u32::from(own.weight);
        let mut without = 0;
        for (at, their) in passage.telling().enumerate() {
            let matched = without + u32::from(own.weight) * u32::from(own.is_said_by(their));
            without = longest[at + 1];
            longest[at + 1] = matched.max(without).max(longest[at]);
        }
    }
    longest.last().copied().unwrap_or_default() as f32 / whole.max(1) as f32
}
