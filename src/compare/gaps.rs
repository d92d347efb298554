//! What one text has and the other lacks: dropped rules, unsupported ones, and what the quotation only points at.

use std::cmp::Reverse;

use itertools::Itertools;

use super::concept::{Concept, Concepts};
use super::prose::{Prose, Stretch};
use super::term::Term;
use super::vocabulary::VOCABULARY;
use super::{Clause, Finding, FindingKind, Side, Verdict};
use crate::text::Span;

const MOST_OMISSIONS: usize = 3;
/// The weight of rule terms new to the description that a passage needs, to be reported as dropped.
const NEW_RULE: f32 = 3.0;
/// The share of its terms that must be in the vocabulary.
const RULE_DENSITY: f32 = 0.6;

/// Passages that read like a rule, support no clause, and use terms of play that the description never does.
pub fn omissions(clauses: &[Clause], description: &Prose, content: &Prose) -> Vec<Finding> {
    let described = description
        .stretches
        .iter()
        .fold(Concepts::default(), |all, clause| all | clause.implied);
    let supports = |passage: &Stretch| {
        clauses
            .iter()
            .any(|clause| clause.support.contains(&passage.span))
    };
    let sentences = content.stretches.chunk_by(|a, b| a.sentence == b.sentence);
    let unused = sentences.filter(|passages| {
        !passages
            .iter()
            .any(|passage| passage.remark || supports(passage))
    });
    let dropped = unused.filter_map(|passages| {
        let terms = || passages.iter().flat_map(|passage| &passage.terms).filter(|term| term.weight > 0);
        let is_new = |term: &&Term| term.concepts.meets(VOCABULARY.rules) && !term.implied.meets(described);
        let new = terms().filter(is_new).unique_by(|term| term.stem).collect_vec();
        let weight: f32 = new.iter().map(|term| f32::from(term.weight)).sum();
        let listed = terms().filter(|term| !term.is_unlisted()).count();
        let span = passages.first()?.span.to(passages.last()?.span);
        (weight >= NEW_RULE && listed >= 4 && listed as f32 >= RULE_DENSITY * terms().count() as f32).then(|| {
            let words = new.iter().take(3).map(|term| content.quote(term.span)).join(", ");
            let message = format!("This may be a rule that the description leaves out: nothing was found there for {words}.");
            Finding::at(FindingKind::Omitted, Side::Content, content.text, span, message, (14.0 + 2.0 * weight).min(34.0) as u8)
        })
    });
    dropped
        .sorted_by_key(|finding| Reverse(finding.likelihood))
        .take(MOST_OMISSIONS)
        .collect()
}

/// One finding for all the clauses that have no support.
pub fn unattested(clauses: &[Clause], rules: &str) -> Option<Finding> {
    let lacking = clauses
        .iter()
        .filter(|clause| clause.verdict == Verdict::Unattested)
        .collect_vec();
    let first = lacking.first()?;
    let message = match (lacking.len(), clauses.len()) {
        (1, 1) => "No support was found in the quotation for the description.".to_owned(),
        (1, all) => format!("No support was found in the quotation for this clause, one of {all}."),
        (count, all) => format!(
            "No support was found in the quotation for {count} of the {all} clauses. This is the first."
        ),
    };
    let likelihood = 10 + 30 * lacking.len() / (clauses.len() + 1);
    Some(Finding::at(
        FindingKind::Unattested,
        Side::Rules,
        rules,
        first.span,
        message,
        likelihood as u8,
    ))
}

/// Where clauses lack support, the passages that send the reader to a figure or to another game.
pub fn pointers(clauses: &[Clause], description: &Prose, content: &Prose) -> Vec<Finding> {
    let lacking = || {
        description
            .stretches
            .iter()
            .zip(clauses)
            .filter(|(_, clause)| matches!(clause.verdict, Verdict::Unattested | Verdict::Partly))
    };
    let pointer = |concept: Concept, what: &str, likelihood: u8| {
        let quoted = content.stretches.iter().filter(|passage| !passage.remark);
        let (passage, term) = quoted.into_iter().find_map(|passage| {
            Some((passage, passage.terms.iter().find(|term| term.is(concept))?))
        })?;
        let label = passage
            .terms
            .iter()
            .find(|next| next.span.start >= term.span.end)
            .filter(|next| concept == Concept::Figure && next.number.is_some());
        let words: Span = label.map_or(term.span, |label| term.span.to(label.span));
        let message = format!(
            "The quotation points at {what} ({}). Clauses that lack support may rest on it.",
            content.quote(words)
        );
        Some(Finding::at(
            FindingKind::Pointer,
            Side::Content,
            content.text,
            passage.span,
            message,
            likelihood,
        ))
    };
    let is_layout = |clause: &Stretch| {
        !clause.sizes.is_empty()
            || [Concept::Board, Concept::Put, Concept::Intersection]
                .iter()
                .any(|&concept| clause.implied.has(concept))
    };
    let mostly = lacking().count() * 2 >= clauses.len().max(1);
    let figure = lacking()
        .any(|(clause, _)| is_layout(clause))
        .then(|| pointer(Concept::Figure, "a figure", if mostly { 35 } else { 20 }));
    let game = mostly.then(|| pointer(Concept::SameAs, "another game or passage", 38));
    [figure, game].into_iter().flatten().flatten().collect()
}
