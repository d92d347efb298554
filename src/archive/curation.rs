//! Changes that a person makes to one record: each is a new revision under a name and a reason.

use itertools::Itertools;

use super::spellings::Spellings;
use super::suppression::{self, Part};
use super::{
    Action, Archive, Error, Result, Revision, Signature, capacity, corrections, indexes, records,
};
use crate::import::limits;
use crate::record::{Field, Fields, Record};
use crate::store::corrections::{Departure, Kind};
use crate::store::{self, Db, revisions};

impl Archive {
    pub fn add(&self, fields: &Fields, signature: &Signature) -> Result<Revision> {
        refuse(limits::long_fields(fields))?;
        suppression::refuse_notices(fields)?;
        let record = Record::from_fields(fields);
        check_limits(&record)?;
        self.write(|db| {
            if revisions::latest(db, &record.id)?.is_some() {
                let id = &record.id;
                return Err(Error::Invalid(format!(
                    "The id {id} is taken. Choose another, or correct that record."
                )));
            }
            capacity::check(db, [&record].into_iter(), 1)?;
            let change = signature.sign(db, &format!("Added {}", record.id))?;
            let first = Revision {
                id: 0,
                number: 1,
                action: Action::Added,
                withdrawn: false,
                change,
                origin: None,
                record,
            };
            append(db, first, None)
        })
    }

    /// Changes the given fields. Giving a conflicted field its present text rules for the correction.
    /// `seen` is the revision that the person was looking at, if they were.
    /// With `suppress`, the earlier values of the fields that change leave the history too.
    pub fn correct(
        &self,
        id: &str,
        fields: &Fields,
        signature: &Signature,
        seen: Option<i32>,
        suppress: bool,
    ) -> Result<Revision> {
        if fields.get(&Field::Id).is_some_and(|given| given != id) {
            let advice = "Withdraw the record and add it again under the new id.";
            return Err(Error::Invalid(format!(
                "A record's id cannot change, since people cite it. {advice}"
            )));
        }
        suppression::refuse_notices(fields)?;
        self.write(|db| {
            let sign = |db: &mut Db, summary: &str| signature.sign(db, summary);
            let corrected = store_correction(db, id, fields, seen, &sign)?;
            if suppress {
                let parts = fields.keys().cloned().map(Part::Field).collect_vec();
                suppression::hide_replaced(db, id, &parts, &corrected.change)?;
            }
            records::latest(db, id)
        })
    }

    pub fn withdraw(&self, id: &str, signature: &Signature, seen: Option<i32>) -> Result<Revision> {
        self.write(|db| {
            let last = unchanged_since(records::standing_unmasked(db, id)?, seen)?;
            let change = signature.sign(db, &format!("Withdrew {id}"))?;
            append(db, next(&last, Action::Withdrawn, change), Some(last.id))
        })
    }

    pub fn restore(&self, id: &str, signature: &Signature, seen: Option<i32>) -> Result<Revision> {
        self.write(|db| {
            let last = unchanged_since(records::latest_unmasked(db, id)?, seen)?;
            if !last.withdrawn {
                return Err(Error::Invalid(format!(
                    "The record {id} is not withdrawn, so there is nothing to restore."
                )));
            }
            capacity::check(db, [&last.record].into_iter(), 1)?;
            let change = signature.sign(db, &format!("Restored {id}"))?;
            append(db, next(&last, Action::Restored, change), Some(last.id))
        })
    }
}

/// `sign` gives the change that the correction belongs to, once it is known to change something.
pub(super) fn store_correction(
    db: &mut Db,
    id: &str,
    fields: &Fields,
    seen: Option<i32>,
    sign: &dyn Fn(&mut Db, &str) -> Result<super::Change>,
) -> Result<Revision> {
    let last = unchanged_since(records::standing_unmasked(db, id)?, seen)?;
    refuse(limits::long_fields(fields))?;
    let record = last.record.updated(fields);
    // What an earlier version let through must not bar other corrections.
    let old = limits::of_record(&last.record);
    refuse(
        limits::of_record(&record)
            .into_iter()
            .filter(|own| !old.contains(own)),
    )?;
    if !record
        .extra
        .keys()
        .all(|own| last.record.extra.contains_key(own))
    {
        capacity::check(db, [&record].into_iter(), 0)?;
    }
    let in_force = corrections::in_force(db, id, i32::MAX)?;
    let earlier = |field: &Field| {
        in_force
            .iter()
            .find(|correction| correction.field == *field)
    };
    let touched: Vec<&Field> = fields
        .keys()
        .filter(|field| {
            record.text(field) != last.record.text(field)
                || earlier(field).is_some_and(|correction| correction.conflict.is_some())
        })
        .collect();
    if touched.is_empty() {
        return Err(Error::Invalid(format!(
            "The record {id} already says that, so nothing was changed."
        )));
    }
    let names = touched.iter().map(|field| field.name()).join(", ");
    let change = sign(db, &format!("Corrected {names} of {id}"))?;
    for field in touched {
        let upstream = match earlier(field) {
            Some(correction) => correction.latest_upstream().to_owned(),
            None => last.record.text(field).unwrap_or_default().into_owned(),
        };
        let kind = if record.text(field).unwrap_or_default() == upstream {
            Kind::Lapsed
        } else {
            Kind::Corrected
        };
        store::corrections::append(
            db,
            id,
            &Departure {
                field: field.clone(),
                kind,
                upstream,
                change: change.clone(),
            },
        )?;
    }
    let corrected = Revision {
        record,
        ..next(&last, Action::Corrected, change)
    };
    append(db, corrected, Some(last.id))
}

/// Holds a record that was typed, or merged from several files, to the limits of an imported one.
pub(super) fn check_limits(record: &Record) -> Result<()> {
    refuse(limits::of_record(record))
}

fn refuse(excesses: impl IntoIterator<Item = limits::Excess>) -> Result<()> {
    match excesses.into_iter().next() {
        Some((field, fault)) => Err(Error::Invalid(format!("{}: {fault}", field.label()))),
        None => Ok(()),
    }
}

fn unchanged_since(last: Revision, seen: Option<i32>) -> Result<Revision> {
    match seen {
        Some(seen) if seen != last.number => Err(Error::Outdated(format!(
            "You were working on revision {seen} of {}, but it is now at revision {}. Nothing was changed.",
            last.record.id, last.number
        ))),
        _ => Ok(last),
    }
}

pub(super) fn next(last: &Revision, action: Action, change: super::Change) -> Revision {
    let withdrawn = action == Action::Withdrawn;
    Revision {
        id: 0,
        number: last.number + 1,
        action,
        withdrawn,
        change,
        origin: None,
        record: last.record.clone(),
    }
}

pub(super) fn append(
    db: &mut Db,
    mut revision: Revision,
    previous: Option<i32>,
) -> Result<Revision> {
    Spellings::default().adopt(db, &mut revision.record, previous)?;
    revisions::append(db, &mut revision, previous, None)?;
    indexes::add(db, std::slice::from_ref(&revision))?;
    revisions::mask(db, std::slice::from_mut(&mut revision))?;
    Ok(revision)
}

/// Each revision comes with the row id of the one before it.
pub(super) fn append_all(
    db: &mut Db,
    batch: impl Iterator<Item = (Revision, Option<i32>)>,
) -> Result<()> {
    let mut stored = Vec::new();
    for (mut revision, previous) in batch {
        revisions::append(db, &mut revision, previous, None)?;
        stored.push(revision);
    }
    indexes::add(db, &stored)
}
