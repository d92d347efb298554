//! Reviews and their endings, as an append-only chain for each record.

use std::collections::BTreeMap;
use std::str::FromStr;

use diesel::prelude::*;

use crate::store::error::stored_name;
use crate::store::schema::reviews;
use crate::store::{Db, Error, Result, files, undoings};
use crate::text::Span;

/// One link of the chain. `A` is what a review is about, and `V` its verdict.
pub struct Stored<A, V> {
    pub change: i32,
    /// The row id of the revision whose texts the spans lie in.
    pub revision: i32,
    /// Or those texts by their fields' names, if the review came in a bundle and no revision has them.
    pub texts: Option<BTreeMap<String, String>>,
    pub act: Act<A, V>,
    pub by: String,
    pub reason: String,
}

pub enum Act<A, V> {
    Rules {
        about: A,
        words: String,
        place: Span,
        finding: Option<String>,
        verdict: V,
        support: Vec<Span>,
    },
    /// Retracts or clears the record's review with this number, counted from 1.
    Ends(i32),
}

#[derive(Default, Queryable, Selectable, Insertable, serde::Serialize)]
#[diesel(table_name = reviews, treat_none_as_default_value = false)]
struct Row {
    change_id: i32,
    record: String,
    revision_id: i32,
    about: Option<String>,
    words: Option<String>,
    places: Option<String>,
    finding: Option<String>,
    verdict: Option<String>,
    ends: Option<i32>,
    reviewer: String,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    texts: Option<String>,
}

impl Row {
    fn of<A: ToString, V: ToString>(record: &str, stored: Stored<A, V>) -> Self {
        let signed = Self {
            change_id: stored.change,
            record: record.to_owned(),
            revision_id: stored.revision,
            reviewer: stored.by,
            reason: stored.reason,
            texts: stored.texts.map(|own| serde_json::json!(own).to_string()),
            ..Self::default()
        };
        match stored.act {
            Act::Ends(number) => Self {
                ends: Some(number),
                ..signed
            },
            Act::Rules {
                about,
                words,
                place,
                finding,
                verdict,
                support,
            } => Self {
                about: Some(about.to_string()),
                words: Some(words),
                places: Some(serde_json::json!([vec![place], support].concat()).to_string()),
                finding,
                verdict: Some(verdict.to_string()),
                ..signed
            },
        }
    }

    fn read<A: FromStr, V: FromStr>(self) -> Result<Stored<A, V>> {
        let places = self
            .places
            .as_deref()
            .map(serde_json::from_str::<Vec<Span>>);
        let places = places.and_then(std::result::Result::ok).unwrap_or_default();
        let act = match (self.ends, self.about, self.verdict, places.split_first()) {
            (Some(number), ..) => Act::Ends(number),
            (None, Some(about), Some(verdict), Some((&place, support))) => Act::Rules {
                about: stored_name(&about)?,
                words: self.words.unwrap_or_default(),
                place,
                finding: self.finding,
                verdict: stored_name(&verdict)?,
                support: support.to_vec(),
            },
            _ => {
                let what = format!("a review of {} has lost its words", self.record);
                return Err(Error::Damaged(what));
            }
        };
        Ok(Stored {
            change: self.change_id,
            revision: self.revision_id,
            texts: self.texts.and_then(|own| serde_json::from_str(&own).ok()),
            act,
            by: self.reviewer,
            reason: self.reason,
        })
    }

    fn checksum(&self, previous: Option<&str>) -> String {
        files::checksum(&serde_json::json!([previous, self]))
    }
}

pub fn append<A: ToString, V: ToString>(
    db: &mut Db,
    record: &str,
    stored: Stored<A, V>,
) -> Result<()> {
    let row = Row::of(record, stored);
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
pub fn of_record<A: FromStr, V: FromStr>(
    db: &mut Db,
    record: &str,
    as_of: i32,
) -> Result<Vec<Stored<A, V>>> {
    reviews::table
        .filter(reviews::record.eq(record))
        .filter(reviews::change_id.le(as_of))
        .order(reviews::id)
        .select(Row::as_select())
        .load(db)?
        .into_iter()
        .map(Row::read)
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

/// The ids of the records whose reviews differ between one change and a later one.
pub fn reviewed_between(db: &mut Db, after: i32, until: i32) -> Result<Vec<String>> {
    let mut ids: Vec<String> = reviews::table
        .filter(reviews::change_id.gt(after))
        .filter(reviews::change_id.le(until))
        .select(reviews::record)
        .load(db)?;
    for change in undoings::turned(db, after, until)? {
        ids.extend(reviewed_by(db, change)?);
    }
    Ok(ids)
}

/// The record of each review that a change stored or ended.
pub fn reviewed_by(db: &mut Db, change: i32) -> Result<Vec<String>> {
    Ok(reviews::table
        .filter(reviews::change_id.eq(change))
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
