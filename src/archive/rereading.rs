//! Offers what today's parsers make of stored texts, and stores it as a change like any other.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use serde::Serialize;

use super::importing::count;
use super::spellings::Spellings;
use super::{Action, Archive, Error, Result, Revision, Signature, indexes, records};
use crate::record::{Field, Record};
use crate::store::{self, Db, revisions};

/// The standing records' fields that would now be read differently.
#[derive(Serialize)]
pub struct Rereading {
    /// The archive's latest change when they were looked for.
    pub as_of: i32,
    /// The change that stored the new readings, if one did.
    pub change: Option<i32>,
    pub readings: Vec<NewReading>,
}

#[derive(Serialize)]
pub struct NewReading {
    pub id: String,
    #[serde(serialize_with = "field_name")]
    pub field: Field,
    pub text: String,
    pub old: String,
    pub new: String,
}

/// The ids of such records after some change, so that the next look need cover only what was revised since.
#[derive(Default)]
pub(super) struct Known(Mutex<(i32, BTreeSet<String>)>);

impl Rereading {
    pub fn records(&self) -> String {
        count(
            self.readings
                .iter()
                .map(|reading| &reading.id)
                .dedup()
                .count(),
            "record",
        )
    }
}

/// A record as it is read today, with the fields whose reading differs.
type Fresh = (Record, Vec<Field>);

impl Archive {
    /// Nothing is stored.
    pub fn new_readings(&self) -> Result<Rereading> {
        self.read(|db| Ok(self.look(db)?.0))
    }

    /// `seen` is the `as_of` of the list that the person saw, if they saw one.
    pub fn reread(&self, signature: &Signature, seen: Option<i32>) -> Result<Rereading> {
        self.write(|db| {
            let (mut rereading, found) = self.look(db)?;
            if found.is_empty() {
                return Ok(rereading);
            }
            if seen.is_some_and(|seen| seen != rereading.as_of) {
                let message = "The archive has changed since this list was made, so nothing was stored. Look at the new list.";
                return Err(Error::Outdated(message.into()));
            }
            let change = signature.sign(db, &format!("Read {} afresh", rereading.records()))?;
            for (fresh, fields) in found {
                let last = records::latest_unmasked(db, &fresh.id)?;
                let taken = |record: Record, field| record.with_field_of(field, &fresh);
                let mut revision = Revision {
                    id: 0,
                    number: last.number + 1,
                    action: Action::Reread,
                    withdrawn: false,
                    change: change.clone(),
                    origin: None,
                    record: fields.iter().fold(last.record, taken),
                };
                revisions::append(db, &mut revision, Some(last.id), None)?;
                indexes::add(db, &[revision])?;
            }
            rereading.change = Some(change.id);
            Ok(rereading)
        })
    }

    /// The list, and each of its records.
    fn look(&self, db: &mut Db) -> Result<(Rereading, Vec<Fresh>)> {
        let as_of = store::changes::latest_number(db)?;
        let known = || {
            self.misread
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let (since, mut ids) = Some(known().clone())
            .filter(|(since, _)| *since <= as_of)
            .unwrap_or_default();
        ids.extend(revisions::revised_between(db, since, as_of)?);
        let mut rows = Vec::new();
        for id in ids {
            rows.extend(revisions::standing_row(db, &id, as_of)?);
        }
        rows.sort_unstable();

        let (mut readings, mut found, mut spellings) =
            (Vec::new(), Vec::new(), Spellings::default());
        for batch in rows.chunks(indexes::BATCH) {
            for Revision { record, .. } in revisions::load(db, batch)? {
                let mut fresh = Record::from_fields(&record.fields());
                spellings.adopt(db, &mut fresh, None)?;
                let fields = record.read_differently(&fresh);
                readings.extend(fields.iter().map(|field| NewReading {
                    id: record.id.clone(),
                    field: field.clone(),
                    text: record.text(field).unwrap_or_default().into_owned(),
                    old: record.reading(field),
                    new: fresh.reading(field),
                }));
                if !fields.is_empty() {
                    found.push((fresh, fields));
                }
            }
        }
        *known() = (
            as_of,
            found.iter().map(|(fresh, _)| fresh.id.clone()).collect(),
        );
        Ok((
            Rereading {
                as_of,
                change: None,
                readings,
            },
            found,
        ))
    }
}

fn field_name<S: serde::Serializer>(field: &Field, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(field.name())
}
