//! Finds, for each clause, the passage that is nearly the same as it, if there is one.

use itertools::Itertools;

use crate::claim::prose::concept::Concept;
use crate::claim::prose::{Prose, Stretch};
use crate::compare::clash::twins::{Twins, twins};
use crate::compare::support::alignment::Alignment;
use crate::text::Span;

/// How many of the best-fitting passages may be a clause's twin.
const MOST_TWINS: usize = 3;

/// With the place of the passage.
pub type Twin = Option<(usize, Twins)>;

pub fn all_twins(alignments: &[Alignment], description: &Prose, content: &Prose) -> Vec<Twin> {
    let found = alignments.iter().enumerate().map(|(at, alignment)| {
        let all = alignment
            .likeliest(MOST_TWINS)
            .filter_map(|passage| twin(description, at, content, passage));
        all.min_by_key(|(_, twins)| !matches!(twins, Twins::Same))
    });
    let found = found.collect_vec();
    // A passage that one clause repeats cannot gainsay another, which tells of another case.
    let is_taken = |passage| {
        found
            .iter()
            .any(|twin| matches!(twin, &Some((at, Twins::Same)) if at == passage))
    };
    let kept = found.iter().map(|twin| match *twin {
        Some((passage, Twins::Clash(own, their))) if is_taken(passage) => {
            Some((passage, Twins::Converse(own, their)))
        }
        twin => twin,
    });
    kept.collect()
}

/// The two texts may cut one sentence in different places, so whole sentences are tried first.
fn twin(description: &Prose, at: usize, content: &Prose, passage: usize) -> Twin {
    let (clauses, passages) = (&description.stretches, &content.stretches);
    let (own, their) = (description.sentence(at), content.sentence(passage));
    let alone = || match twins(&clauses[at..=at], &passages[passage..=passage])? {
        // "Three counters" does not gainsay "four" if its sentence goes on with "making four".
        Twins::Clash(described, quoted)
            if has_elsewhere(own, &clauses[at], &passages[passage], quoted)
                || has_elsewhere(their, &passages[passage], &clauses[at], described) =>
        {
            Some((passage, Twins::Doubt(described, quoted)))
        }
        twins => Some((passage, twins)),
    };
    let whole = (own.len() + their.len() > 2).then(|| twins(own, their));
    match whole.flatten() {
        Some(Twins::Same) => Some((passage, Twins::Same)),
        Some(
            twins @ (Twins::Clash(described, quoted)
            | Twins::Doubt(described, quoted)
            | Twins::Converse(described, quoted)),
        ) => {
            let is_conditional = own
                .iter()
                .any(|clause| clause.implied.has(Concept::Condition));
            if described.overlaps(clauses[at].span) {
                Some((
                    passages.iter().position(|own| own.span.overlaps(quoted))?,
                    twins,
                ))
            } else if is_conditional || matches!(twins, Twins::Converse(..)) {
                Some((passage, Twins::Converse(described, quoted)))
            } else {
                alone()
            }
        }
        None => alone(),
    }
}

/// Whether the rest of a stretch's sentence has a number that is among some words of the other text.
fn has_elsewhere(sentence: &[Stretch], own: &Stretch, other: &Stretch, words: Span) -> bool {
    let mut numbers = other
        .terms
        .iter()
        .filter(|term| term.number.is_some() && term.span.overlaps(words));
    numbers.any(|number| {
        sentence
            .iter()
            .any(|next| next.span != own.span && next.has_word(number))
    })
}
