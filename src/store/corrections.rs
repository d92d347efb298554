//! Where a record's fields part from the files that they came from.

use diesel::prelude::*;

use super::changes::Change;
use super::error::stored_name;
use super::schema::{changes, corrections};
use super::{Db, Result};
use crate::record::Field;

/// The lower-case names are stored.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// Someone changed the field, and imports must leave it alone.
    Corrected,
    /// A later import gave yet another text.
    Conflict,
    /// A sheet that was exported before the field changed came back with yet another text.
    Returned,
    /// A co-author's bundle gave another text, and neither knew of the other's.
    Clashed,
    /// A later import no longer had the conflict's text.
    Settled,
    /// Someone changed the field back to its file's text, so imports may change it again.
    Lapsed,
}

/// What the file said of a field at one moment.
pub struct Departure {
    pub field: Field,
    pub upstream: String,
    pub kind: Kind,
    pub change: Change,
}

pub fn append(db: &mut Db, record: &str, departure: &Departure) -> Result<()> {
    diesel::insert_into(corrections::table)
        .values((
            corrections::change_id.eq(departure.change.id),
            corrections::record.eq(record),
            corrections::field.eq(departure.field.name()),
            corrections::upstream.eq(&departure.upstream),
            corrections::kind.eq(<&str>::from(departure.kind)),
        ))
        .execute(db)?;
    Ok(())
}

/// Oldest first.
pub fn of_record(db: &mut Db, record: &str) -> Result<Vec<Departure>> {
    let rows: Vec<(String, String, String, Change)> = corrections::table
        .inner_join(changes::table)
        .filter(corrections::record.eq(record))
        .order(corrections::id)
        .select((
            corrections::field,
            corrections::upstream,
            corrections::kind,
            changes::all_columns,
        ))
        .load(db)?;
    rows.into_iter()
        .map(|(field, upstream, kind, mut change)| {
            super::changes::mask(db, &mut change)?;
            Ok(Departure {
                field: Field::from_name(&field),
                kind: stored_name(&kind)?,
                upstream,
                change,
            })
        })
        .collect()
}

/// The record and the field of each row that a change added.
pub fn noted_by(db: &mut Db, change: i32) -> Result<Vec<(String, String)>> {
    Ok(corrections::table
        .filter(corrections::change_id.eq(change))
        .select((corrections::record, corrections::field))
        .load(db)?)
}
