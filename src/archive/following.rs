//! Keeps up with a file that others write to, or put a backup in the place of.

use std::sync::{Mutex, PoisonError};

use super::{Archive, Error, Result, StoreError};
use crate::store::Stamp;

/// What the file was like when it was last found fit to read.
#[derive(Default)]
pub struct Seen(Mutex<Option<Stamp>>);

impl Archive {
    /// Comes before every read and write. A backup may be of an older format, with older indexes.
    pub(super) fn follow_file(&self) -> Result<()> {
        let seen = || self.seen.0.lock().unwrap_or_else(PoisonError::into_inner);
        let stamp = Stamp::of(self.database.path()).ok();
        if stamp.is_some() && stamp == *seen() {
            return Ok(());
        }
        let is_first = seen().is_none();
        let outcome =
            (self.database.upgrade().map_err(Error::from)).and_then(|()| self.refresh_indexes());
        match outcome {
            Ok(()) => *seen() = stamp,
            // Half of a copy is no damage.
            Err(Error::Store(StoreError::Damaged(_) | StoreError::Missing(_)))
                if !is_first && self.is_being_written() =>
            {
                return Err(StoreError::Replaced.into());
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn is_being_written(&self) -> bool {
        Stamp::of(self.database.path()).is_ok_and(|stamp| stamp.is_recent())
    }

    /// For a program that keeps the archive open, to call several times a second.
    pub fn drop_stale_readers(&self) {
        self.database.drop_stale_readers();
    }
}
