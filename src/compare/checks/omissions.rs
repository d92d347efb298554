//! What the quotation has and the description drops.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::claim::prose::concept::{Concept, Concepts};
use crate::claim::prose::term::Term;
use crate::claim::prose::vocabulary::VOCABULARY;
use crate::claim::prose::{Prose, Stretch};
use crate::compare::{Clause, Finding, FindingKind, Side};
use crate::text::Span;

const MOST_OMISSIONS: usize = 3;
/// The share of a sentence's terms that must be in the vocabulary, for it to read like a rule.
const RULE_DENSITY: f32 = 0.6;

pub fn omissions(clauses: &[Clause], description: &Prose, content: &Prose) -> Vec<Finding> {
    let mut found = dropped_rules(clauses, description, content);
    found.extend(dropped_size(description, content));
    found.extend(dropped_pieces(description, content));
    found.sort_by_key(|finding| Reverse(finding.likelihood));
    found.truncate(MOST_OMISSIONS);
    found
}

/// Sentences that read like a rule, support no clause, and use terms of play that the description never does.
fn dropped_rules(clauses: &[Clause], description: &Prose, content: &Prose) -> Vec<Finding> {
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
        (!new.is_empty() && listed >= 4 && listed as f32 >= RULE_DENSITY * terms().count() as f32).then(|| {
            let words = new.iter().take(3).map(|term| content.quote(term.span)).join(", ");
            let message = format!("This may be a rule that the description leaves out: nothing was found there for {words}.");
            Finding::at(FindingKind::Omitted, Side::Content, content.text, span, message, (14.0 + 2.0 * weight).min(34.0) as u8)
        })
    });
    dropped.unique_by(|finding| finding.text.clone()).collect()
}

fn dropped_size(description: &Prose, content: &Prose) -> Option<Finding> {
    let gives_one = |clause: &Stretch| {
        !clause.sizes.is_empty() || counts(clause, Concept::Place) || counts(clause, Concept::Row)
    };
    if description.stretches.iter().any(gives_one) {
        return None;
    }
    let size = quoted(content).find_map(|passage| passage.sizes.first())?;
    Some(dropped("a size", size.span, content))
}

fn dropped_pieces(description: &Prose, content: &Prose) -> Option<Finding> {
    // Pieces may go by a local name, so any count of an unlisted thing may be theirs.
    let gives_one = |clause: &Stretch| {
        let is_unnamed =
            |thing: Option<usize>| thing.is_none_or(|thing| clause.terms[thing].is_unlisted());
        counts(clause, Concept::Piece)
            || clause
                .counts
                .iter()
                .any(|count| count.single() > Some(2) && is_unnamed(count.thing))
    };
    if description.stretches.iter().any(gives_one) {
        return None;
    }
    let count = quoted(content).find_map(|passage| {
        let mut counts = passage.counts.iter();
        counts.find(|count| count.single() > Some(2) && count.is_of(Concept::Piece, &passage.terms))
    })?;
    Some(dropped("a number of pieces", count.span, content))
}

fn counts(clause: &Stretch, thing: Concept) -> bool {
    let mut counts = clause.counts.iter();
    counts.any(|count| !count.ordinal && count.values != [1] && count.is_of(thing, &clause.terms))
}

fn quoted<'a>(content: &'a Prose) -> impl Iterator<Item = &'a Stretch> {
    content.stretches.iter().filter(|passage| !passage.remark)
}

fn dropped(what: &str, words: Span, content: &Prose) -> Finding {
    let message = format!(
        "The quotation gives {what}, {}, and none was found in the description.",
        content.quote(words)
    );
    Finding::at(
        FindingKind::Omitted,
        Side::Content,
        content.text,
        words,
        message,
        36,
    )
}
