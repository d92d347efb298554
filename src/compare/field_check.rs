//! The data's own faults: fields that could not be read or look wrong, and missing sources.

use super::{Finding, FindingKind};
use crate::record::{Field, Record, Warning};

pub fn check_fields(record: &Record) -> Vec<Finding> {
    let finding = |kind, text: Option<&str>, message: &str, likelihood| Finding {
        kind,
        passage: None,
        text: text.unwrap_or_default().to_owned(),
        message: message.to_owned(),
        likelihood,
    };
    let doubt = |Warning { field, message }: &Warning| match field {
        Field::Date => finding(
            FindingKind::Date,
            record.date.as_ref().map(|date| date.text.as_str()),
            message,
            90,
        ),
        Field::Location => finding(FindingKind::Field, record.location.as_deref(), message, 80),
        Field::Confidence => finding(
            FindingKind::Field,
            record.confidence_text.as_deref(),
            message,
            70,
        ),
        _ => finding(FindingKind::Field, None, message, 60),
    };
    let mut findings: Vec<Finding> = record.warnings.iter().map(doubt).collect();
    if record.sources.is_empty() {
        findings.push(finding(
            FindingKind::Source,
            None,
            "The record lists no source.",
            25,
        ));
    }
    findings
}
