//! What the quotation lacks: support for some clauses, and what it only points at.

use itertools::Itertools;

use crate::claim::prose::concept::Concept;
use crate::claim::prose::{Prose, Stretch};
use crate::compare::{Clause, Finding, FindingKind, Verdict};
use crate::ruleset::Text;
use crate::text::Span;

/// One finding for all the clauses that have no support.
pub fn unattested(clauses: &[Clause], rules: &str) -> Option<Finding> {
    let lacking = clauses
        .iter()
        .filter(|clause| clause.sure && clause.verdict == Verdict::Unattested)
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
        Text::Description,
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
            Text::Quotation,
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
