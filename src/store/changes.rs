//! The archive's log: who did what, when and why.

use diesel::prelude::*;
use serde::Serialize;

use super::schema::{changes, masked_reasons};
use super::{Db, Result, suppressions};

#[derive(Clone, Debug, Default, PartialEq, Queryable, Serialize, utoipa::ToSchema)]
pub struct Change {
    #[serde(rename = "number")]
    pub id: i32,
    pub summary: String,
    pub by: Option<String>,
    /// UTC, as `2026-01-31T09:30:00Z`.
    pub at: String,
    pub why: Option<String>,
}

impl Change {
    /// The time as people write it: `2026-01-31 09:30 UTC`.
    pub fn when(&self) -> String {
        format!(
            "{} UTC",
            self.at.get(..16).unwrap_or(&self.at).replace('T', " ")
        )
    }
}

pub fn now() -> String {
    written(jiff::Timestamp::now())
}

pub fn written(time: jiff::Timestamp) -> String {
    time.strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}

pub fn append(db: &mut Db, summary: &str, by: Option<&str>, why: Option<&str>) -> Result<Change> {
    append_at(db, summary, by, why, &now())
}

/// For a change that was made in another archive, and keeps its time.
pub fn append_at(
    db: &mut Db,
    summary: &str,
    by: Option<&str>,
    why: Option<&str>,
    at: &str,
) -> Result<Change> {
    Ok(diesel::insert_into(changes::table)
        .values((
            changes::summary.eq(summary),
            changes::made_by.eq(by),
            changes::made_at.eq(at),
            changes::reason.eq(why),
        ))
        .get_result(db)?)
}

pub fn latest(db: &mut Db) -> Result<Change> {
    let mut change = changes::table.order(changes::id.desc()).first(db)?;
    mask(db, &mut change)?;
    Ok(change)
}

pub fn latest_number(db: &mut Db) -> Result<i32> {
    let numbers = changes::table.select(changes::id);
    Ok(numbers.order(changes::id.desc()).first(db)?)
}

pub fn find(db: &mut Db, id: i32) -> Result<Option<Change>> {
    let mut change = unmasked(db, id)?;
    change.iter_mut().try_for_each(|own| mask(db, own))?;
    Ok(change)
}

/// Takes out a reason that repeats suppressed words.
pub(super) fn mask(db: &mut Db, change: &mut Change) -> Result<()> {
    let shown = masked_reasons::table
        .find(change.id)
        .select(masked_reasons::shown);
    change.why = shown.first(db).optional()?.or(change.why.take());
    Ok(())
}

/// With its reason as it was given, for checksums.
pub fn unmasked(db: &mut Db, id: i32) -> Result<Option<Change>> {
    Ok(changes::table.find(id).first(db).optional()?)
}

/// Newest first.
pub fn all(db: &mut Db) -> Result<Vec<Change>> {
    let mut all: Vec<Change> = changes::table.order(changes::id.desc()).load(db)?;
    let mut shown = suppressions::masked_reasons(db)?;
    for change in &mut all {
        change.why = shown.remove(&change.id).or(change.why.take());
    }
    Ok(all)
}
