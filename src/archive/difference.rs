//! What changed between two revisions, word by word.

use std::collections::BTreeSet;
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

/// The fields whose texts differ, in display order.
pub fn changed_fields(before: &Record, after: &Record) -> Vec<Field> {
    let all: BTreeSet<Field> = before
        .fields()
        .into_keys()
        .chain(after.fields().into_keys())
        .collect();
    all.into_iter()
        .filter(|field| before.text(field) != after.text(field))
        .collect()
}

pub fn between(before: &Record, after: &Record) -> Vec<(Field, Vec<Run>)> {
    changed_fields(before, after)
        .into_iter()
        .map(|field| {
            let runs = words(
                &before.text(&field).unwrap_or_default(),
                &after.text(&field).unwrap_or_default(),
            );
            (field, runs)
        })
        .collect()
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
