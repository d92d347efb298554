//! Tells a cited state from another with the same number, since numbers are used again after a backup is restored.

use super::{Archive, Error, Result};
use crate::store::seals;

impl Archive {
    /// What a cited address has after the number of this change, or of a revision that it made.
    pub fn check(&self, change: i32) -> Result<Option<String>> {
        self.read_without_transaction(|db| Ok(seals::check(db, change)?))
    }

    /// Fails unless the state after the change is the one that the check was made of.
    pub(super) fn confirm_change(&self, change: i32, check: Option<&str>) -> Result<()> {
        if check.is_none() || self.check(change)?.as_deref() == check {
            return Ok(());
        }
        Err(not_held(&format!("change {change}")))
    }

    pub fn confirm_revision(&self, id: &str, number: i32, check: Option<&str>) -> Result<()> {
        if check.is_none() {
            return Ok(());
        }
        let revision = self.revision(id, number);
        match revision.and_then(|revision| self.confirm_change(revision.change.id, check)) {
            Err(Error::NotFound(_)) => Err(not_held(&format!("revision {number} of {id}"))),
            outcome => outcome,
        }
    }
}

fn not_held(what: &str) -> Error {
    Error::NotFound(format!(
        "This archive does not have the state that this address cites as {what}, so it cannot show what was cited. \
         It may have been restored from an earlier backup since, or the address may be mistyped or another archive's. \
         Its keeper may still have a copy with that state."
    ))
}
