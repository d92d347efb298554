//! The data's own faults: fields that could not be read or look wrong, and missing sources.

use itertools::Itertools;

use crate::compare::{Finding, FindingKind};
use crate::record::{Field, Record};

/// One finding for each field that has warnings.
pub fn check_fields(record: &Record) -> Vec<Finding> {
    let finding = |kind, field: &Field, message, likelihood| Finding {
        kind,
        passage: None,
        text: record.text(field).unwrap_or_default().into_owned(),
        message,
        likelihood,
    };
    let mut findings = Vec::new();
    for (field, warnings) in &record.warnings.iter().chunk_by(|warning| &warning.field) {
        let (kind, likelihood) = match field {
            Field::Date => (FindingKind::Date, 90),
            Field::Location => (FindingKind::Field, 80),
            _ => (FindingKind::Field, 70),
        };
        let message = warnings.map(|warning| &warning.message).join("\n");
        findings.push(finding(kind, field, message, likelihood));
    }
    if record.sources.is_empty() {
        let message = "The record lists no source.".to_owned();
        findings.push(finding(FindingKind::Source, &Field::Source, message, 25));
    }
    findings
}
