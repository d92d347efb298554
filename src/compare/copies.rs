//! One description that stands over different quotations.
//!
//! The archive stores a fingerprint for each record and groups by `description`, so no pair of texts is ever compared.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::engine::unmarked;
use super::{Against, Finding, FindingKind, PartKind, Suggestion};
use crate::claim::prose::parts::Unmarked;
use crate::record::Record;

/// Shorter descriptions, such as a board's size, coincide without being copied.
const FEWEST_WORDS: usize = 20;
pub const MOST_NAMED: usize = 5;

/// Hashes of the two texts that ignore case, spacing and punctuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    pub description: i64,
    pub quotation: i64,
}

/// None for a record that cannot be a copy: one with a short description, or an object with no quotation.
pub fn fingerprint(record: &Record, suggestion: &Suggestion) -> Option<Fingerprint> {
    let (rules, content) = (record.rules.as_deref()?, record.content.as_deref()?);
    // Like objects are described alike, but an account may be copied over a mere note of its source.
    let is_object = suggestion.basis != Against::Quotation && unmarked(record) == Unmarked::Remarks;
    if is_object || rules.split_whitespace().count() < FEWEST_WORDS {
        return None;
    }
    let quoted = suggestion.parts.iter().filter(|part| {
        part.kind == PartKind::Quotation
            || suggestion.basis == Against::Remarks && part.kind == PartKind::Remarks
    });
    Some(Fingerprint {
        description: hash(rules),
        quotation: hash(&quoted.map(|part| part.span.of(content)).join("")),
    })
}

/// The finding for a record, given the first ids and the number of those with its `description` and another `quotation`.
pub fn copied(others: &[String], count: usize) -> Option<Finding> {
    let named = others.iter().take(MOST_NAMED).join(", ");
    let place = match count {
        0 => return None,
        1 => format!("{named}, over a different quotation or note"),
        2..=MOST_NAMED => format!("{named}, over different quotations or notes"),
        count => format!(
            "{named} and {} more, over different quotations or notes",
            count - MOST_NAMED
        ),
    };
    Some(Finding {
        kind: FindingKind::Copied,
        passage: None,
        text: String::new(),
        message: format!(
            "The same description stands in {place}. It may not have been written from this one."
        ),
        likelihood: 45,
    })
}

fn hash(text: &str) -> i64 {
    let letters: String = text
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect();
    Sha256::digest(letters)
        .first_chunk()
        .copied()
        .map_or(0, i64::from_le_bytes)
}
