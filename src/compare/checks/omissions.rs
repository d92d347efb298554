//! What the quotation has and the description drops.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::claim::prose::concept::{Concept, Concepts};
use crate::claim::prose::term::Term;
use crate::claim::prose::vocabulary::VOCABULARY;
use crate::claim::prose::{Prose, Stretch};
use crate::compare::weights::{Sign, Weights, chance};
use crate::compare::{Clause, Finding, FindingKind, Verdict};
use crate::ruleset::Text;
use crate::text::Span;

const MOST_OMISSIONS: usize = 3;

/// Sentences that support no clause, read like a rule, and have much that the description has not.
pub fn omissions(
    clauses: &[Clause],
    description: &Prose,
    content: &Prose,
    weights: &Weights,
) -> Vec<Finding> {
    let described = description
        .stretches
        .iter()
        .fold(Concepts::default(), |all, clause| all | clause.implied);
    let is_used = |passage: &Stretch| {
        let mut resting = clauses
            .iter()
            .filter(|clause| clause.verdict != Verdict::Unattested);
        passage.remark || resting.any(|clause| clause.support.first() == Some(&passage.span))
    };
    let used = content
        .stretches
        .iter()
        .filter(|passage| is_used(passage))
        .count();
    let sentences = content.stretches.chunk_by(|a, b| a.sentence == b.sentence);
    let dropped = sentences
        .filter(|passages| !passages.iter().any(is_used))
        .filter_map(|passages| {
            let span = passages.first()?.span.to(passages.last()?.span);
            let signs = signs(passages, described, used, description, content);
            let chance = chance(weights.odds("omitted", span, Span::default(), &signs));
            (chance >= weights.bar("omitted")).then(|| {
                let message =
                    "This reads like a rule, and it was not found in the description.".to_owned();
                Finding::at(
                    FindingKind::Omitted,
                    Text::Quotation,
                    content.text,
                    span,
                    message,
                    (10.0 + 30.0 * chance) as u8,
                )
            })
        });
    dropped
        .unique_by(|finding| finding.text.clone())
        .sorted_by_key(|finding| Reverse(finding.likelihood))
        .take(MOST_OMISSIONS)
        .collect()
}

fn signs(
    sentence: &[Stretch],
    described: Concepts,
    used: usize,
    description: &Prose,
    content: &Prose,
) -> [Sign; 13] {
    let terms = sentence.iter().flat_map(|own| &own.telling).collect_vec();
    let count =
        |wanted: &dyn Fn(&Term) -> bool| terms.iter().filter(|term| wanted(term)).count() as f32;
    let has = |concept| f32::from(sentence.iter().any(|passage| passage.implied.has(concept)));
    let is_of_play = |term: &Term| term.concepts.meets(VOCABULARY.rules);
    let is_new = |term: &Term| !description.stretches.iter().any(|clause| clause.says(term));
    let all = terms.len() as f32 + 2.0;
    let gives_a_size = |stretches: &[Stretch]| stretches.iter().any(|own| !own.sizes.is_empty());
    [
        ("base", 1.0),
        ("terms of play", libm::log1pf(count(&is_of_play))),
        (
            "new terms of play",
            libm::log1pf(count(&|term| {
                is_of_play(term) && !term.implied.meets(described)
            })),
        ),
        (
            "new numbers",
            count(&|term| term.cardinal() > Some(1) && is_new(term)).min(2.0),
        ),
        (
            "new size",
            f32::from(gives_a_size(sentence) && !gives_a_size(&description.stretches)),
        ),
        ("share unlisted", count(&Term::is_unlisted) / all),
        (
            "share new",
            count(&|term| !term.is_unlisted() && is_new(term)) / all,
        ),
        ("condition", has(Concept::Condition)),
        ("duty", has(Concept::Must).max(has(Concept::Not))),
        ("length", libm::logf(all)),
        ("clauses", libm::logf(description.stretches.len() as f32)),
        (
            "share of passages used",
            used as f32 / content.stretches.len() as f32,
        ),
        ("passages", libm::logf(content.stretches.len() as f32)),
    ]
}
