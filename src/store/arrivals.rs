//! What bundles have brought from other archives, and which of their conflicts were settled here.

use std::ops::RangeInclusive;

use diesel::prelude::*;

use super::schema::corrections;
use super::{Db, Result};

diesel::table! {
    arrivals (id) {
        id -> Integer,
        change_id -> Integer,
        subject -> Text,
        repeats -> Nullable<Text>,
        known_as -> Text,
        logged_as -> Nullable<Integer>,
        clashed -> Bool,
        entry -> Text,
    }
}

diesel::table! {
    settlements (id) {
        id -> Integer,
        change_id -> Integer,
        subject -> Text,
        part -> Text,
    }
}

/// The migration says what each column holds.
#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = arrivals, treat_none_as_default_value = false)]
pub struct Arrival {
    pub change_id: i32,
    pub subject: String,
    pub repeats: Option<String>,
    pub known_as: String,
    pub logged_as: Option<i32>,
    pub clashed: bool,
    pub entry: String,
}

pub fn append(db: &mut Db, arrival: &Arrival) -> Result<()> {
    let insert = diesel::insert_into(arrivals::table).values(arrival);
    Ok(insert.execute(db).map(drop)?)
}

/// Oldest first.
pub fn of_subject(db: &mut Db, subject: &str) -> Result<Vec<Arrival>> {
    let own = arrivals::table.filter(arrivals::subject.eq(subject));
    let own = own.order(arrivals::id).select(Arrival::as_select());
    Ok(own.load(db)?)
}

/// Each import of a bundle, with each change that it put in the log and that change's name.
pub fn logged(db: &mut Db) -> Result<Vec<(i32, Option<i32>, String)>> {
    let columns = (arrivals::change_id, arrivals::logged_as, arrivals::known_as);
    Ok(arrivals::table.select(columns).distinct().load(db)?)
}

/// If a change imported a bundle: the changes that it brought, which stand just before it, and itself.
pub fn span(db: &mut Db, change: i32) -> Result<RangeInclusive<i32>> {
    let own = arrivals::table.filter(arrivals::change_id.eq(change));
    let first = own.select(diesel::dsl::min(arrivals::logged_as));
    Ok(first.first::<Option<i32>>(db)?.unwrap_or(change)..=change)
}

/// Each subject, with each import that brought something of it and whether that left a conflict.
pub fn subjects(db: &mut Db) -> Result<Vec<(String, i32, bool)>> {
    let columns = (arrivals::subject, arrivals::change_id, arrivals::clashed);
    Ok(arrivals::table.select(columns).distinct().load(db)?)
}

/// The changes in the log that bundles brought about a record.
pub(super) fn changes_about(db: &mut Db, record: &str) -> Result<Vec<i32>> {
    let may_repeat_any = (arrivals::repeats.is_null()).and(arrivals::subject.like("ruleset:%"));
    let own = arrivals::table.filter(arrivals::repeats.eq(record).or(may_repeat_any));
    let changes: Vec<Option<i32>> = own.select(arrivals::logged_as).load(db)?;
    Ok(changes.into_iter().flatten().collect())
}

/// The subjects for which something arrived, was settled or was corrected after a change. One may come twice.
pub fn touched_after(db: &mut Db, change: i32) -> Result<Vec<String>> {
    let arrived = arrivals::table.filter(arrivals::change_id.gt(change));
    let settled = settlements::table.filter(settlements::change_id.gt(change));
    let corrected = corrections::table.filter(corrections::change_id.gt(change));
    let corrected: Vec<String> = corrected.select(corrections::record).load(db)?;
    let mut subjects: Vec<String> = arrived.select(arrivals::subject).load(db)?;
    subjects.extend(settled.select(settlements::subject).load::<String>(db)?);
    subjects.extend(corrected.iter().map(|id| super::undoings::of_record(id)));
    Ok(subjects)
}

pub fn settle(db: &mut Db, change: i32, subject: &str, part: &str) -> Result<()> {
    let insert = diesel::insert_into(settlements::table).values((
        settlements::change_id.eq(change),
        settlements::subject.eq(subject),
        settlements::part.eq(part),
    ));
    Ok(insert.execute(db).map(drop)?)
}

/// Each with its change and its part.
pub fn settlements(db: &mut Db, subject: &str) -> Result<Vec<(i32, String)>> {
    let own = settlements::table.filter(settlements::subject.eq(subject));
    let columns = (settlements::change_id, settlements::part);
    Ok(own.select(columns).load(db)?)
}
