//! Offers what today's parsers make of stored texts, and stores it as a change like any other.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use serde::Serialize;

use super::importing::count;
use super::spellings::Spellings;
use super::{Action, Archive, Error, Result, Revision, Signature, curation, indexes, records};
use crate::record::{Field, Record, Warning};
use crate::store::{self, Db, index_versions, locked, revisions};

/// Kept beside the indexes' versions: 1 from an upgrade that found such records until they are read afresh.
const OUTDATED: &str = "outdated readings";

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

#[derive(Default)]
pub(super) struct Known {
    /// The ids of such records after some change, so that the next look need cover only what was revised since.
    ids: Mutex<(i32, BTreeSet<String>)>,
    are_outdated: AtomicBool,
}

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
    /// Whether the last upgrade found records that this version reads differently, and they were not read afresh since.
    pub fn has_outdated_readings(&self) -> bool {
        self.misread.are_outdated.load(Ordering::Relaxed)
    }

    /// Ends an upgrade, so that no page or command need look unless there is something to find.
    pub(super) fn note_outdated_readings(&self, db: &mut Db) -> Result<()> {
        *locked(&self.misread.ids) = Default::default();
        let are_outdated = !self.look(db)?.1.is_empty();
        Ok(index_versions::set(db, OUTDATED, are_outdated.into())?)
    }

    pub(super) fn recall_outdated_readings(&self, db: &mut Db) -> Result<()> {
        let are_outdated = index_versions::get(db, OUTDATED)? == Some(1);
        (self.misread.are_outdated).store(are_outdated, Ordering::Relaxed);
        Ok(())
    }

    /// What a record's page says of a date or a place that this version reads differently.
    pub fn outdated_readings(&self, record: &Record) -> Vec<Warning> {
        if !self.has_outdated_readings() {
            return Vec::new();
        }
        let fresh = Record::from_fields(&record.fields());
        let mut fields = record.read_differently(&fresh);
        fields.retain(|field| matches!(field, Field::Date | Field::Location));
        let warning = |field: Field| Warning {
            message: format!(
                "An earlier version of Ludarium read this, and searches, maps and downloads still follow it. It is now read as: {}",
                fresh.reading(&field).replace('\n', "; ")
            ),
            field,
        };
        fields.into_iter().map(warning).collect()
    }

    /// Nothing is stored.
    pub fn new_readings(&self) -> Result<Rereading> {
        self.read(|db| Ok(self.look(db)?.0))
    }

    /// `seen` is the `as_of` of the list that the person saw, if they saw one.
    pub fn reread(&self, signature: &Signature, seen: Option<i32>) -> Result<Rereading> {
        self.write(|db| {
            let (mut rereading, found) = self.look(db)?;
            index_versions::set(db, OUTDATED, 0)?;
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
                let mut revision = curation::next(&last, Action::Reread, change.clone());
                revision.record = fields.iter().fold(revision.record, taken);
                curation::append_all(db, [(revision, Some(last.id))].into_iter())?;
            }
            rereading.change = Some(change.id);
            Ok(rereading)
        })
    }

    /// The list, and each of its records.
    fn look(&self, db: &mut Db) -> Result<(Rereading, Vec<Fresh>)> {
        let as_of = store::changes::latest_number(db)?;
        let known = || locked(&self.misread.ids);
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
