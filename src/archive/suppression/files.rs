//! Withholds the imported files that hold suppressed text.

use std::collections::HashSet;

use super::Part;
use crate::archive::{Error, File, Result};
use crate::import::{self, Choices, ReviewCell, Severity};
use crate::store::{Db, revisions, suppressions};

/// A file is read again, since it also holds the records that it left unchanged.
pub fn check_file(db: &mut Db, file: &File, bytes: &[u8], choices: &Choices) -> Result<()> {
    let ids = suppressions::records(db)?;
    if ids.is_empty() {
        return Ok(());
    }
    let batch = import::read(&file.name, bytes, choices);
    let is_unreadable = batch
        .messages
        .iter()
        .any(|own| own.severity == Severity::Error);
    let named: HashSet<&str> = (batch.records.stubs.iter().map(|own| own.id.as_str()))
        .chain(batch.rulesets.iter().flat_map(|own| own.records()))
        .chain(batch.reviews.iter().map(|own| own.get(ReviewCell::Id)))
        .chain((batch.bundle.iter()).flat_map(|own| own.subjects.keys().map(|own| &*own.name)))
        .collect();
    // A bundle's rulesets may quote records that it does not hold.
    let is_unreadable = is_unreadable
        || batch
            .bundle
            .as_ref()
            .is_some_and(|own| !own.rulesets.is_empty());
    for id in ids {
        let history = revisions::history(db, &id)?;
        let mut origins = history.iter().filter_map(|own| own.origin.as_ref());
        let gave_it = origins.any(|origin| origin.file.sha256 == file.sha256);
        let in_force = suppressions::in_force(db, &id)?;
        if let Some(suppression) = in_force.iter().find(|own| own.part != Part::Figures)
            && (gave_it || is_unreadable || named.contains(id.as_str()))
        {
            return Err(Error::Withheld(format!(
                "The file {} is withheld, since it may hold suppressed text of {id}. {}",
                file.name,
                suppression.notice()
            )));
        }
    }
    Ok(())
}
