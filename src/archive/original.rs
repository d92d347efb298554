//! A record's text as it stood in its file, and where that may be shown.

use super::suppression::Wording;
use super::{Origin, Result, Revision};
use crate::record::notice;
use crate::store::{Db, corrections, revisions, suppressions};

pub enum Original {
    Text(String),
    /// It may hold what has since been replaced, and so belongs to the history alone.
    Outdated(String),
    /// It may hold suppressed text, or has a notice in its place.
    Withheld,
}

/// From the nearest revision that was read from a file.
pub(super) fn of(
    db: &mut Db,
    revision: &Revision,
    is_latest: bool,
) -> Result<Option<(Origin, Original)>> {
    let id = &revision.record.id;
    let mut earlier = match revision.number {
        1 => Vec::new(),
        _ => revisions::history(db, id)?,
    };
    earlier.retain(|own| own.number < revision.number);
    let mut nearest_first = earlier.iter().chain([revision]).rev();
    let Some((row, origin)) = nearest_first.find_map(|own| Some((own.id, own.origin.clone()?)))
    else {
        return Ok(None);
    };
    let Some(text) = revisions::proof(db, row)?.original else {
        return Ok(None);
    };
    let in_force = suppressions::in_force(db, id)?;
    let original = if notice::is_in(&text)
        || in_force
            .iter()
            .any(|own| own.part != suppressions::Part::Figures)
    {
        Original::Withheld
    } else if is_latest && is_outdated(db, &text, row, revision, &earlier)? {
        Original::Outdated(text)
    } else {
        Original::Text(text)
    };
    Ok(Some((origin, original)))
}

/// Even a file that was read just now may hold an old value, which the import did not take.
fn is_outdated(
    db: &mut Db,
    text: &str,
    row: i32,
    latest: &Revision,
    earlier: &[Revision],
) -> Result<bool> {
    if earlier.is_empty() {
        return Ok(false);
    }
    let now = latest.record.fields();
    let was_edited = earlier
        .iter()
        .any(|own| own.id == row && own.record.fields() != now);
    let past: Vec<String> = earlier
        .iter()
        .flat_map(|own| own.record.fields().into_values())
        .collect();
    let replaced = Wording::of(
        past.iter().map(String::as_str),
        now.values().map(String::as_str),
    );
    Ok(was_edited
        || replaced.is_in(text)
        || !corrections::of_record(db, &latest.record.id)?.is_empty())
}
