//! The steps of the automatic comparison, in order.

use std::cmp::Reverse;

use itertools::izip;

use super::checks::citations::check_citations;
use super::checks::contrasts::check_contrasts;
use super::checks::counts::CountCheck;
use super::checks::fields::check_fields;
use super::checks::gaps;
use super::checks::omissions::omissions;
use super::limits::{limits, main_language};
use super::support::alignment::align;
use super::support::reason::reason;
use super::support::size_check::SizeCheck;
use super::support::weigh;
use super::{Against, Clause, Finding, FindingKind, PartKind, Side, Suggestion, Verdict};
use crate::claim::prose::Prose;
use crate::claim::prose::parts::{Unmarked, parts};
use crate::claim::prose::short_citation::short_citations;
use crate::record::{Field, Record, Source};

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
    let mut suggestion = compare(rules, content, unmarked(record), &record.sources);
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
        ..compare("", "", Unmarked::Quotation, &[])
    }
}

/// Compares a bare description with a bare quotation, which needs no quotation marks.
pub fn suggest_texts(rules: &str, content: &str) -> Suggestion {
    compare(rules, content, Unmarked::Quotation, &[])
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

fn compare(rules: &str, content: &str, unmarked: Unmarked, sources: &[Source]) -> Suggestion {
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
    let clauses = judge(&description, &content, basis, &mut findings);
    let language = main_language(&content);
    if basis == Against::Quotation && language.is_some() && !clauses.is_empty() {
        findings.extend(gaps::unattested(&clauses, rules));
        findings.extend(gaps::pointers(&clauses, &description, &content));
        findings.extend(omissions(&clauses, &description, &content));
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

/// Gives each clause its verdict, and adds a finding for each that differs.
fn judge(
    description: &Prose,
    content: &Prose,
    basis: Against,
    findings: &mut Vec<Finding>,
) -> Vec<Clause> {
    let alignments = align(description, content);
    let supports = weigh(&alignments, description, content);
    let mut clauses = Vec::new();
    for (at, clause, alignment, support) in
        izip!(0.., &description.stretches, &alignments, supports)
    {
        let counts = CountCheck {
            at,
            alignments: &alignments,
            support: &support,
            description,
            content,
        };
        let in_counts = counts.difference();
        let in_words = check_contrasts(clause, alignment, description, content);
        let in_sizes = alignment.keys.sizes.iter().filter_map(|size| match size {
            SizeCheck::Differs(difference) => Some(difference),
            _ => None,
        });
        let difference = in_sizes
            .chain(&in_counts)
            .chain(&in_words)
            .min_by_key(|difference| Reverse(difference.likelihood));
        let sure = difference.is_some() || support.odds.abs() > 1.5;
        let (verdict, reason, passages) = match difference {
            Some(difference) => {
                let (reason, likelihood) = (difference.reason.clone(), difference.likelihood);
                findings.push(Finding::at(
                    FindingKind::Differs,
                    Side::Rules,
                    description.text,
                    clause.span,
                    reason.clone(),
                    likelihood,
                ));
                let others = support
                    .passages
                    .into_iter()
                    .filter(|&passage| passage != difference.passage);
                (
                    Verdict::Differs,
                    reason,
                    [difference.passage].into_iter().chain(others).collect(),
                )
            }
            None => {
                let reason = reason(&alignment.keys, &support, description, content, basis);
                (
                    support.verdict,
                    reason,
                    if support.verdict == Verdict::Unattested {
                        Vec::new()
                    } else {
                        support.passages
                    },
                )
            }
        };
        let support = passages
            .into_iter()
            .map(|passage| content.stretches[passage].span)
            .collect();
        clauses.push(Clause {
            span: clause.span,
            verdict,
            sure,
            support,
            reason,
        });
    }
    clauses
}

#[cfg(test)]
mod tests;
