//! The one door through which revisions are read. It takes out whatever is suppressed.

use super::{Revision, unmasked};
use crate::record::Record;
use crate::store::suppressions::{self, Part, Suppression};
use crate::store::{Db, Result, changes};

/// The revisions with these distinct row ids, in the same order.
pub fn load(db: &mut Db, ids: &[i32]) -> Result<Vec<Revision>> {
    let mut revisions = unmasked::load(db, ids)?;
    mask(db, &mut revisions)?;
    Ok(revisions)
}

pub fn latest(db: &mut Db, record: &str) -> Result<Option<Revision>> {
    let mut revision = unmasked::latest(db, record)?;
    mask(db, revision.as_mut_slice())?;
    Ok(revision)
}

pub fn numbered(db: &mut Db, record: &str, number: i32) -> Result<Option<Revision>> {
    let mut revision = unmasked::numbered(db, record, number)?;
    mask(db, revision.as_mut_slice())?;
    Ok(revision)
}

/// Oldest first.
pub fn history(db: &mut Db, record: &str) -> Result<Vec<Revision>> {
    let mut revisions = unmasked::history(db, record)?;
    mask(db, &mut revisions)?;
    Ok(revisions)
}

/// Makes revisions that were read unmasked, or have just been stored, fit to be shown.
pub fn mask(db: &mut Db, revisions: &mut [Revision]) -> Result<()> {
    if revisions.is_empty() || !suppressions::any(db)? {
        return Ok(());
    }
    for revision in revisions {
        changes::mask(db, &mut revision.change)?;
        for suppression in suppressions::in_force(db, &revision.record.id)? {
            if !suppression.covers(revision.number) {
                continue;
            }
            apply(&suppression, &mut revision.record);
            if let (Part::Record, Some(origin)) = (&suppression.part, &mut revision.origin) {
                origin.credit = None;
            }
        }
    }
    Ok(())
}

fn apply(suppression: &Suppression, record: &mut Record) {
    let notice = suppression.notice();
    for field in record.fields().keys().filter(|own| suppression.hides(own)) {
        record.suppress(field, &notice);
    }
}
