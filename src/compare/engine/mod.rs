//! The steps of the automatic comparison, in order.

mod pairing;
mod verdicts;

use std::cmp::Reverse;

use self::verdicts::judge;
use super::checks::citations::check_citations;
use super::checks::fields::check_fields;
use super::checks::gaps;
use super::checks::omissions::omissions;
use super::limits::{limits, main_language};
use super::weights::{WEIGHTS, Weights};
use super::{Against, FindingKind, PartKind, Suggestion};
use crate::claim::prose::Prose;
use crate::claim::prose::parts::{Unmarked, parts};
use crate::record::{Field, Record, Source};
use crate::text::short_citation::short_citations;

/// Types of evidence that have no words to quote.
const OBJECTS: [&str; 4] = [
    "Artifact",
    "Artefact",
    "Artistic depiction",
    "Archaeological context",
];

/// Compares a record's two texts, and checks its citations and fields.
pub fn suggest(record: &Record) -> Suggestion {
    if record.notice_of_texts().is_some() {
        return uncompared(record);
    }
    let (rules, content) = (
        record.rules.as_deref().unwrap_or_default(),
        record.content.as_deref().unwrap_or_default(),
    );
    let mut suggestion = compare(rules, content, unmarked(record), &record.sources, &WEIGHTS);
    suggestion.findings.extend(check_fields(record));
    if record.notice(&Field::Source).is_some() {
        let of_sources = [FindingKind::Citation, FindingKind::Source];
        suggestion
            .findings
            .retain(|own| !of_sources.contains(&own.kind));
    }
    suggestion
        .findings
        .sort_by_key(|finding| Reverse(finding.likelihood));
    suggestion
}

/// A suppressed text is not a silent one, so the other gets no verdicts.
fn uncompared(record: &Record) -> Suggestion {
    let limit = |field: Field| {
        let (text, notice) = (field.label().to_lowercase(), record.notice(&field)?);
        Some(format!(
            "The {text} cannot be shown, so the texts are not compared. {notice}"
        ))
    };
    Suggestion {
        findings: check_fields(record).into_iter().collect(),
        limits: [Field::Rules, Field::Content]
            .into_iter()
            .filter_map(limit)
            .collect(),
        ..compare("", "", Unmarked::Quotation, &[], &WEIGHTS)
    }
}

/// Compares a bare description with a bare quotation, which needs no quotation marks.
pub fn suggest_texts(rules: &str, content: &str) -> Suggestion {
    compare(rules, content, Unmarked::Quotation, &[], &WEIGHTS)
}

pub fn unmarked(record: &Record) -> Unmarked {
    let is_object = record.kind.as_deref().is_some_and(|kind| {
        OBJECTS
            .iter()
            .any(|object| object.eq_ignore_ascii_case(kind))
    });
    if is_object {
        Unmarked::Remarks
    } else {
        Unmarked::Either
    }
}

pub fn compare(
    rules: &str,
    content: &str,
    unmarked: Unmarked,
    sources: &[Source],
    weights: &Weights,
) -> Suggestion {
    let citations = short_citations(content);
    let (parts, marked) = parts(content, &citations, unmarked);
    let has = |kind| parts.iter().any(|part| part.kind == kind);
    let basis = match (has(PartKind::Quotation), has(PartKind::Remarks)) {
        (true, _) => Against::Quotation,
        (false, true) => Against::Remarks,
        (false, false) => Against::Nothing,
    };
    let mut findings = check_citations(content, &citations, &parts, sources);
    let (description, content) = (Prose::description(rules), Prose::content(content, &parts));
    let clauses = judge(&description, &content, basis, weights, &mut findings);
    let language = main_language(&content);
    if basis == Against::Quotation && language.is_some() && !clauses.is_empty() {
        findings.extend(gaps::unattested(&clauses, rules));
        findings.extend(gaps::pointers(&clauses, &description, &content));
        findings.extend(omissions(&clauses, &description, &content, weights));
    }
    findings.sort_by_key(|finding| Reverse(finding.likelihood));
    let limits = limits(
        &description,
        &content,
        basis,
        marked || unmarked == Unmarked::Quotation,
    );
    Suggestion {
        clauses,
        findings,
        parts,
        basis,
        language,
        limits,
    }
}

#[cfg(test)]
mod tests;
