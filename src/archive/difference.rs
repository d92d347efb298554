//! What changed between two revisions, word by word.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use crate::record::{Field, Record};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    Kept,
    Removed,
    Added,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Run {
    pub edit: Edit,
    pub text: String,
}

/// One field of one record, before and after a change.
#[derive(Debug, Serialize)]
pub struct Alteration {
    pub id: String,
    pub field: String,
    pub old: String,
    pub new: String,
}

impl Alteration {
    pub fn between(before: &Record, after: &Record) -> Vec<Self> {
        let of = |field: Field| {
            let [old, new] = shown(&field, before, after);
            Self {
                id: after.id.clone(),
                field: field.name().to_owned(),
                old,
                new,
            }
        };
        changed_fields(before, after).into_iter().map(of).collect()
    }
}

impl fmt::Display for Alteration {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [old, new] = contrast(&self.old, &self.new);
        write!(out, "{}: {old} → {new}", self.field)
    }
}

/// Two texts in quotation marks, each on one line and cut down to where they differ.
pub fn contrast(one: &str, other: &str) -> [String; 2] {
    const LEAD: usize = 30;
    const LENGTH: usize = 160;
    let shared = one
        .chars()
        .zip(other.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let is_short = |text: &str| text.chars().nth(LENGTH).is_none();
    let skipped = if is_short(one) && is_short(other) {
        0
    } else {
        shared.saturating_sub(LEAD)
    };
    [one, other].map(|text| {
        if text.is_empty() {
            return "(empty)".to_owned();
        }
        let mut rest = text.chars().skip(skipped);
        let shown = rest
            .by_ref()
            .take(LENGTH)
            .collect::<String>()
            .replace('\n', " ¶ ");
        let dots = |is_cut| if is_cut { "…" } else { "" };
        format!(
            "“{}{shown}{}”",
            dots(skipped > 0),
            dots(rest.next().is_some())
        )
    })
}

/// The fields whose texts or readings differ, in display order.
pub fn changed_fields(before: &Record, after: &Record) -> Vec<Field> {
    if before == after {
        return Vec::new();
    }
    let all: BTreeSet<Field> = before
        .fields()
        .into_keys()
        .chain(after.fields().into_keys())
        .collect();
    all.into_iter()
        .filter(|field| {
            before.text(field) != after.text(field) || before.reading(field) != after.reading(field)
        })
        .collect()
}

pub fn between(before: &Record, after: &Record) -> Vec<(Field, Vec<Run>)> {
    changed_fields(before, after)
        .into_iter()
        .map(|field| {
            let [old, new] = shown(&field, before, after);
            let runs = words(&old, &new);
            (field, runs)
        })
        .collect()
}

/// A field's two texts, or its two readings where only they differ.
fn shown(field: &Field, before: &Record, after: &Record) -> [String; 2] {
    let is_reread = before.text(field) == after.text(field);
    [before, after].map(|record| {
        let text = record.text(field).unwrap_or_default();
        if is_reread {
            format!("{text}\nRead as: {}", record.reading(field))
        } else {
            text.into_owned()
        }
    })
}

pub fn words(before: &str, after: &str) -> Vec<Run> {
    // Past the deadline the difference is coarser, but still true.
    let difference = TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_words(before, after);
    let by_tag = difference.iter_all_changes().chunk_by(similar::Change::tag);
    by_tag
        .into_iter()
        .map(|(tag, changes)| Run {
            edit: match tag {
                ChangeTag::Equal => Edit::Kept,
                ChangeTag::Delete => Edit::Removed,
                ChangeTag::Insert => Edit::Added,
            },
            text: changes.map(|change| change.value()).collect(),
        })
        .collect()
}
