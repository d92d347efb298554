//! Records that have dropped out of a file.

use std::borrow::Cow;
use std::collections::HashSet;

use super::delivery::{Delivery, Parcel};
use super::merge::Lineage;
use crate::archive::Result;
use crate::store::{self, Db, revisions};

/// The standing records that an earlier version of these files gave, and that none of them has now.
/// A portal page and an export are only ever a part of their whole.
pub fn gone(db: &mut Db, delivery: &Delivery) -> Result<Vec<String>> {
    let is_dump = |format: &str| format == crate::import::DATABASE;
    let is_successor = |parcel: &Parcel, file: &store::files::File| {
        (parcel.batch.records.stubs.first()).is_some_and(|own| !own.is_exported)
            && match Lineage::new(parcel.batch.format, parcel.file_name()) {
                Lineage::Ludii => is_dump(parcel.batch.format) && is_dump(&file.format),
                Lineage::Named(name) => name == file.name && name.contains('.'),
            }
    };
    let mut earlier = store::files::all(db)?;
    earlier.retain(|file| delivery.parcels.iter().any(|own| is_successor(own, file)));
    if earlier.is_empty() {
        return Ok(Vec::new());
    }
    let stubs = delivery
        .parcels
        .iter()
        .flat_map(|own| &own.batch.records.stubs);
    let mut seen: HashSet<Cow<str>> = stubs.map(|own| own.id.as_str().into()).collect();
    let mut gone = Vec::new();
    for file in earlier {
        for id in revisions::read_from(db, &file)? {
            if seen.insert(id.clone().into())
                && revisions::standing_row(db, &id, i32::MAX)?.is_some()
            {
                gone.push(id);
            }
        }
    }
    Ok(gone)
}
