//! Where a record's fields part from the files that they came from.

use diesel::prelude::*;

use super::changes::Change;
use super::schema::{changes, corrections};
use super::{Db, Result};
use crate::record::Field;

/// What the file said of a field, noted when it was corrected or when a later import conflicted.
#[derive(Clone, Debug)]
pub struct Departure {
    pub field: Field,
    pub upstream: String,
    pub conflict: bool,
    pub change: Change,
}

pub fn append(db: &mut Db, record: &str, departure: &Departure) -> Result<()> {
    diesel::insert_into(corrections::table)
        .values((
            corrections::change_id.eq(departure.change.id),
            corrections::record.eq(record),
            corrections::field.eq(departure.field.name()),
            corrections::upstream.eq(&departure.upstream),
            corrections::conflict.eq(departure.conflict),
        ))
        .execute(db)?;
    Ok(())
}

/// Oldest first.
pub fn of_record(db: &mut Db, record: &str) -> Result<Vec<Departure>> {
    let rows: Vec<(String, String, bool, Change)> = corrections::table
        .inner_join(changes::table)
        .filter(corrections::record.eq(record))
        .order(corrections::id)
        .select((corrections::field, corrections::upstream, corrections::conflict, changes::all_columns))
        .load(db)?;
    Ok(rows
        .into_iter()
        .map(|(field, upstream, conflict, change)| Departure {
            field: Field::from_name(&field),
            upstream,
            conflict,
            change,
        })
        .collect())
}
