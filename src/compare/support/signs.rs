//! The signs that a clause has support, and that all of it has. Shares run from 0 to 1, and amounts are logarithms.

use super::alignment::Alignment;
use super::keys::KeySet;
use super::size_check::SizeCheck;
use crate::claim::prose::concept::Concept;
use crate::claim::prose::term::Term;
use crate::claim::prose::vocabulary::DECISIVE_WEIGHT;
use crate::claim::prose::{Prose, Stretch};
use crate::compare::weights::Sign;

/// `best` is the passage that the clause would rest on.
pub fn signs(
    at: usize,
    best: usize,
    alignments: &[Alignment],
    description: &Prose,
    content: &Prose,
) -> Vec<Sign> {
    let mut signs = vec![("base", 1.0)];
    signs.extend(of_words(
        &description.stretches[at],
        &alignments[at],
        best,
        &content.stretches[best],
    ));
    signs.extend(of_setting(at, best, alignments, description, content));
    signs
}

/// What the quotation has of the clause, and what it lacks.
fn of_words(clause: &Stretch, alignment: &Alignment, best: usize, passage: &Stretch) -> [Sign; 26] {
    let (keys, overlap) = (&alignment.keys, alignment.overlaps[best]);
    let (absent, near): (KeySet, KeySet) = (!keys.anywhere(), keys.around(best, 1));
    let lacks = |wanted: fn(&Term) -> bool| f32::from(keys.terms(absent).any(wanted));
    let says = |concept| [clause, passage].map(|own| own.implied.has(concept));
    let agrees = |size: &SizeCheck| matches!(size, SizeCheck::Agrees(..));
    [
        ("fit", alignment.fits[best]),
        ("share anywhere", keys.share(!absent)),
        ("share near the passage", keys.share(near)),
        ("share in the passage", keys.share(keys.found[best])),
        ("verbatim", overlap.verbatim),
        ("pairs", overlap.pairs),
        ("passage covered", overlap.covered),
        ("in order", overlap.in_order),
        ("chance of the passage", alignment.chances[best]),
        ("chance of any", alignment.chances.iter().sum()),
        ("own weight", libm::log1pf(overlap.own_weight)),
        ("same roles", overlap.same_roles),
        ("same sides", overlap.same_sides.sqrt()),
        ("its sentence adds", overlap.sentence_adds),
        (
            "conditions",
            f32::from(says(Concept::Condition) == [true; 2]),
        ),
        (
            "denial unmet",
            f32::from(says(Concept::Not) == [true, false]),
        ),
        ("size", f32::from(!keys.sizes.is_empty())),
        (
            "size found",
            f32::from(keys.sizes.iter().any(SizeCheck::is_found)),
        ),
        ("size lacking", f32::from(!keys.sizes.iter().all(agrees))),
        ("weight absent", libm::log1pf(keys.weight(absent))),
        ("weight not near", libm::log1pf(keys.weight(!near))),
        ("number absent", lacks(|key| key.cardinal() > Some(1))),
        (
            "decisive term absent",
            lacks(|key| key.weight == DECISIVE_WEIGHT),
        ),
        ("clause length", libm::log1pf(clause.terms.len() as f32)),
        // Editors supply endings more often than other rules.
        (
            "ending",
            f32::from(says(Concept::End)[0] || says(Concept::Win)[0]),
        ),
        ("remark", f32::from(passage.remark)),
    ]
}

/// How the rest of the description fares, since editors add whole runs of rules from elsewhere.
fn of_setting(
    at: usize,
    best: usize,
    alignments: &[Alignment],
    description: &Prose,
    content: &Prose,
) -> [Sign; 6] {
    let near = |other: &Alignment| {
        other
            .best
            .map_or(0.0, |best| other.keys.share(other.keys.around(best, 1)))
    };
    let neighbours = match [at.checked_sub(1), Some(at + 1)].map(|at| alignments.get(at?).map(near))
    {
        [Some(before), Some(after)] => before.midpoint(after),
        [before, after] => before.or(after).unwrap_or_else(|| near(&alignments[at])),
    };
    let crowd = alignments.iter().filter(|other| other.best == Some(best));
    let defers = content
        .stretches
        .iter()
        .any(|passage| passage.implied.has(Concept::SameAs));
    let length = content.text.len() as f32 / description.text.len() as f32;
    [
        ("neighbours", neighbours),
        ("clauses on the passage", libm::logf(crowd.count() as f32)),
        ("lateness", description.place(at)),
        (
            "quotation over description",
            libm::logf(length).clamp(-1.5, 1.0),
        ),
        ("passages", libm::logf(content.stretches.len() as f32)),
        ("points at another game", f32::from(defers)),
    ]
}
