//! Differences in words: a direction, who starts, a term for its opposite, a rule for its denial.

use crate::claim::prose::concept::{Concept, Concepts};
use crate::claim::prose::term::Term;
use crate::claim::prose::vocabulary::{PLAIN_WEIGHT, VOCABULARY};
use crate::claim::prose::{Prose, Stretch};
use crate::compare::difference::Difference;
use crate::compare::support::alignment::Alignment;
use crate::text::Span;

/// The share of a clause that a passage must have before one word of it can be said to contradict the clause.
const CLOSE: f32 = 0.6;

pub fn check_contrasts(
    clause: &Stretch,
    alignment: &Alignment,
    description: &Prose,
    content: &Prose,
) -> Option<Difference> {
    let found = direction(clause, content).or_else(|| starter(clause, content));
    let found = found
        .or_else(|| opposite(clause, alignment, description, content))
        .or_else(|| denial(clause, alignment, content))?;
    let (described, passage, quoted, likelihood) = found;
    Some(Difference::of_words(
        description,
        described,
        content,
        passage,
        quoted,
        likelihood,
    ))
}

/// The clause's words, the passage and its words, and the likelihood.
type Contrast = (Span, usize, Span, u8);

fn affirmed(stretch: &Stretch, concepts: Concepts) -> Option<&Term> {
    stretch
        .terms
        .iter()
        .find(|term| term.concepts.meets(concepts) && !term.negated)
}

/// The quotation names one direction only, and the clause the other.
fn direction(clause: &Stretch, content: &Prose) -> Option<Contrast> {
    let ways = [
        (Concept::Clockwise, Concept::Anticlockwise),
        (Concept::Anticlockwise, Concept::Clockwise),
    ];
    ways.into_iter().find_map(|(way, other)| {
        let own = affirmed(clause, way.into()).filter(|_| !clause.implied.has(other))?;
        let named = |passage: &Stretch| {
            passage
                .terms
                .iter()
                .any(|term| term.is(way) || term.is(Concept::EitherDirection))
        };
        if content.stretches.iter().any(named) {
            return None;
        }
        content
            .stretches
            .iter()
            .enumerate()
            .find_map(|(at, passage)| {
                Some((own.span, at, affirmed(passage, other.into())?.span, 85))
            })
    })
}

/// The side that is said to move first, and the words that say so.
fn first_mover(stretch: &Stretch) -> Option<(Concept, Span)> {
    let at = stretch
        .terms
        .iter()
        .position(|term| term.is(Concept::FirstMove) && !term.negated)?;
    stretch.terms[..at].iter().rev().take(4).find_map(|term| {
        let side = [
            Concept::Hunter,
            Concept::Prey,
            Concept::Black,
            Concept::White,
        ]
        .into_iter()
        .find(|&side| term.is(side))?;
        Some((side, term.span.to(stretch.terms[at].span)))
    })
}

fn starter(clause: &Stretch, content: &Prose) -> Option<Contrast> {
    let (side, described) = first_mover(clause)?;
    let (at, (other, quoted)) = content
        .stretches
        .iter()
        .enumerate()
        .find_map(|(at, passage)| Some((at, first_mover(passage)?)))?;
    let is_colour = |side| matches!(side, Concept::Black | Concept::White);
    (side != other && is_colour(side) == is_colour(other)).then_some((described, at, quoted, 80))
}

/// The passage says the rest of the clause, but has the opposite of one term, which is nowhere near.
fn opposite(
    clause: &Stretch,
    alignment: &Alignment,
    description: &Prose,
    content: &Prose,
) -> Option<Contrast> {
    let best = alignment.best?;
    VOCABULARY
        .opposites
        .iter()
        .find_map(|&(concept, opposite)| {
            let own = affirmed(clause, concept).filter(|own| own.concepts == concept)?;
            // A description that has both terms is telling two cases apart.
            if description
                .stretches
                .iter()
                .any(|clause| clause.implied.meets(opposite))
            {
                return None;
            }
            let their = affirmed(&content.stretches[best], opposite)
                .filter(|their| their.concepts == opposite)?;
            let key = 1 << alignment.keys.key_of(own)?;
            let close = alignment.keys.share(alignment.keys.found[best])
                >= CLOSE * alignment.keys.share(!key);
            (close && alignment.keys.anywhere() & key == 0)
                .then_some((own.span, best, their.span, 55))
        })
}

/// One text has a capture, a jump or a win, and the other denies it in much the same words.
fn denial(clause: &Stretch, alignment: &Alignment, content: &Prose) -> Option<Contrast> {
    let best = alignment
        .best
        .filter(|&best| alignment.keys.share(alignment.keys.around(best, 1)) >= CLOSE)?;
    if alignment
        .keys
        .terms(!alignment.keys.around(best, 1))
        .any(|key| key.weight > PLAIN_WEIGHT)
    {
        return None;
    }
    let passage = &content.stretches[best];
    [Concept::Capture, Concept::Jump]
        .into_iter()
        .find_map(|act| {
            let (described, denied_here) = stance(clause, act)?;
            let (at, (quoted, denied_there)) = [best, best + 1]
                .into_iter()
                .find_map(|at| Some((at, stance(content.stretches.get(at)?, act)?)))?;
            let unmixed = |stretch: &Stretch| {
                !stretch.implied.has(Concept::Not) && !stretch.implied.has(Concept::Only)
            };
            let affirmed_elsewhere = || {
                content
                    .stretches
                    .iter()
                    .zip(&alignment.overlaps)
                    .any(|(other, overlap)| {
                        stance(other, act).is_some_and(|(_, denied)| denied == denied_here)
                            && overlap.share * 2.0 > alignment.overlaps[best].share
                    })
            };
            let plain = if denied_here {
                unmixed(passage) && alignment.keys.share(alignment.keys.found[best]) >= CLOSE
            } else {
                unmixed(clause) && !content.stretches[at].implied.has(Concept::Only)
            };
            (denied_here != denied_there && plain && !affirmed_elsewhere())
                .then_some((described, at, quoted, 50))
        })
}

/// The words for an act, and whether they deny it. None if the stretch says both, or neither.
fn stance(stretch: &Stretch, act: Concept) -> Option<(Span, bool)> {
    let mut uses = stretch
        .terms
        .iter()
        .enumerate()
        .filter(|(_, term)| term.is(act));
    let (at, first) = uses.next()?;
    if uses.any(|(_, other)| other.negated != first.negated) {
        return None;
    }
    let not = stretch.terms[..at]
        .iter()
        .rfind(|term| first.negated && term.implied.has(Concept::Not));
    Some((
        not.map_or(first.span, |not| not.span.to(first.span)),
        first.negated,
    ))
}
