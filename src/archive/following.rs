//! Keeps up with a file that others write to, or put a backup in the place of.

use std::sync::Mutex;

use super::{Archive, Error, Result, StoreError, bundled, indexes, suppression};
use crate::store::{self, Stamp, locked};

/// What the file was like when it was last found fit to read.
#[derive(Default)]
pub struct Seen(Mutex<Option<Stamp>>);

impl Archive {
    /// Stands around every read and write. A backup may be of an older format, with older indexes.
    pub(super) fn following(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let seen = || locked(&self.seen.0);
        let stamp = || Stamp::of(self.database.path()).ok();
        let (before, now) = (*seen(), stamp());
        let outcome = (|| {
            if now.is_none() || now != before {
                self.upgrade()?;
                self.database.read(|db| self.recall_outdated_readings(db))?;
                *seen() = now;
            }
            work()
        })();
        // Half of a copy is no damage.
        let is_being_replaced = || {
            (before.zip(stamp()))
                .is_some_and(|(before, after)| after != before && after.is_recent())
        };
        match outcome {
            Err(Error::Store(StoreError::Damaged(_) | StoreError::Missing(_)))
                if is_being_replaced() =>
            {
                Err(StoreError::Replaced.into())
            }
            outcome => outcome,
        }
    }

    /// In one transaction: stopped halfway, it would leave a file that the old program refuses and the new one cannot read yet.
    fn upgrade(&self) -> Result<()> {
        if !self.database.is_older()? && self.database.read(indexes::are_current)? {
            return Ok(());
        }
        let upgraded = self.database.write(|db| {
            store::migrate(db)?;
            if !indexes::are_current(db)? {
                indexes::rebuild(db)?;
            }
            bundled::add_missing_rulesets(db)?;
            self.note_outdated_readings(db)?;
            suppression::keep_reasons_masked(db)?;
            self.keep_catalogue(db)
        });
        upgraded.map_err(|error| match error {
            Error::Store(error) => error.on_upgrading().into(),
            error => error,
        })
    }

    /// For a program that keeps the archive open, to call several times a second.
    pub fn drop_stale_readers(&self) {
        self.database.drop_stale_readers();
    }
}
