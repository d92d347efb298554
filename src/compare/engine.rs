//! The steps of the automatic comparison, in order.

use std::collections::BTreeSet;

use super::{
    Basis, Clause, Finding, FindingKind, PartKind, Side, Suggestion, Verdict, parts::parts,
};
use crate::record::Record;
use crate::text::{Span, sentences};

/// Compares a record's two texts, and checks its citations and fields.
pub fn suggest(record: &Record) -> Suggestion {
    suggest_texts(
        record.rules.as_deref().unwrap_or_default(),
        record.content.as_deref().unwrap_or_default(),
    )
}

/// Compares a bare description with a bare quotation.
pub fn suggest_texts(rules: &str, content: &str) -> Suggestion {
    let words = |text: &str| -> BTreeSet<String> {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.len() > 3)
            .map(str::to_lowercase)
            .collect()
    };
    let parts = parts(content);
    let quoted = parts.iter().any(|part| part.kind == PartKind::Quotation);
    let passages = sentences(content, Span::whole(content));
    let (mut clauses, mut findings) = (Vec::new(), Vec::new());
    for span in sentences(rules, Span::whole(rules)) {
        let own = words(span.of(rules));
        let shared = |passage: &Span| {
            (
                words(passage.of(content)).intersection(&own).count(),
                *passage,
            )
        };
        let best = passages
            .iter()
            .map(shared)
            .max()
            .filter(|(count, _)| count * 4 > own.len());
        let verdict = if best.is_some() {
            Verdict::Attested
        } else {
            Verdict::Unattested
        };
        let reason = format!(
            "{} of its longer words stand in one passage.",
            best.map_or("Few", |_| "Many")
        );
        if quoted && best.is_none() {
            findings.push(Finding::at(
                FindingKind::Unattested,
                Side::Rules,
                rules,
                span,
                reason.clone(),
                20,
            ));
        }
        clauses.push(Clause {
            span,
            verdict,
            support: best.map(|(_, span)| span).into_iter().collect(),
            reason,
        });
    }
    let limits = if quoted {
        Vec::new()
    } else {
        vec!["No quotation was found.".to_owned()]
    };
    let basis = if quoted {
        Basis::Quotation
    } else {
        Basis::Remarks
    };
    Suggestion {
        clauses,
        findings,
        parts,
        basis,
        language: None,
        limits,
    }
}
