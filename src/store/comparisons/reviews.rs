//! Reviews as an append-only chain for each record.

use diesel::prelude::*;

use super::schema::reviews;
use crate::store::error::stored_name;
use crate::store::{Db, Error, Result, files};
use crate::text::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Stored<V> {
    pub change: i32,
    /// The row id of the revision whose texts the spans lie in.
    pub revision: i32,
    pub clause: Span,
    pub support: Vec<Span>,
    pub verdict: Option<V>,
    pub by: String,
    pub reason: String,
}

#[derive(Queryable, Selectable, Insertable, serde::Serialize)]
#[diesel(table_name = reviews, treat_none_as_default_value = false)]
struct Row {
    change_id: i32,
    record: String,
    revision_id: i32,
    places: String,
    verdict: Option<String>,
    reviewer: String,
    reason: String,
}

impl Row {
    fn checksum(&self, previous: Option<&str>) -> String {
        files::sha256(serde_json::json!([previous, self]).to_string().as_bytes())
    }
}

pub fn append<V: ToString>(db: &mut Db, record: &str, review: &Stored<V>) -> Result<()> {
    let places: Vec<&Span> = [&review.clause]
        .into_iter()
        .chain(&review.support)
        .collect();
    let row = Row {
        change_id: review.change,
        record: record.to_owned(),
        revision_id: review.revision,
        places: serde_json::json!(places).to_string(),
        verdict: review.verdict.as_ref().map(V::to_string),
        reviewer: review.by.clone(),
        reason: review.reason.clone(),
    };
    let last = reviews::table
        .filter(reviews::record.eq(record))
        .order(reviews::id.desc());
    let previous: Option<String> = last.select(reviews::checksum).first(db).optional()?;
    diesel::insert_into(reviews::table)
        .values((
            &row,
            reviews::checksum.eq(row.checksum(previous.as_deref())),
        ))
        .execute(db)?;
    Ok(())
}

/// Oldest first.
pub fn of_record<V: std::str::FromStr>(
    db: &mut Db,
    record: &str,
    as_of: i32,
) -> Result<Vec<Stored<V>>> {
    let own = reviews::table
        .filter(reviews::record.eq(record))
        .filter(reviews::change_id.le(as_of));
    let read = |row: Row| {
        let places: Vec<Span> = serde_json::from_str(&row.places).unwrap_or_default();
        let (&clause, support) = places
            .split_first()
            .ok_or_else(|| Error::Damaged(format!("a review of {record} has lost its words")))?;
        Ok(Stored {
            change: row.change_id,
            revision: row.revision_id,
            clause,
            support: support.to_vec(),
            verdict: row.verdict.as_deref().map(stored_name).transpose()?,
            by: row.reviewer,
            reason: row.reason,
        })
    };
    own.order(reviews::id)
        .select(Row::as_select())
        .load(db)?
        .into_iter()
        .map(read)
        .collect()
}

/// The ids of the records that had any review after a change.
pub fn reviewed(db: &mut Db, as_of: i32) -> Result<Vec<String>> {
    Ok(reviews::table
        .filter(reviews::change_id.le(as_of))
        .select(reviews::record)
        .distinct()
        .load(db)?)
}

/// The ids of the records that were reviewed after one change and up to another.
pub fn reviewed_between(db: &mut Db, after: i32, until: i32) -> Result<Vec<String>> {
    Ok(reviews::table
        .filter(reviews::change_id.gt(after))
        .filter(reviews::change_id.le(until))
        .select(reviews::record)
        .load(db)?)
}

/// The ids of the records whose reviews are no longer those that were stored.
pub fn altered(db: &mut Db) -> Result<Vec<String>> {
    let rows: Vec<(Row, String)> = reviews::table
        .order((reviews::record, reviews::id))
        .select((Row::as_select(), reviews::checksum))
        .load(db)?;
    let is_broken = |chain: &&[(Row, String)]| {
        let previous = [None]
            .into_iter()
            .chain(chain.iter().map(|(_, checksum)| Some(checksum.as_str())));
        chain
            .iter()
            .zip(previous)
            .any(|((row, checksum), previous)| row.checksum(previous) != *checksum)
    };
    let chains = rows.chunk_by(|(one, _), (other, _)| one.record == other.record);
    Ok(chains
        .filter(is_broken)
        .filter_map(|chain| Some(chain.first()?.0.record.clone()))
        .collect())
}
