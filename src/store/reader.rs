//! A connection for reading, which works even where nothing can be written.
//!
//! Readers and writers meet in two files beside the archive. In a read-only folder or on a full disk
//! those cannot be made, so the reader takes no locks, and instead watches that the file holds still.

use std::path::Path;

use diesel::connection::{AnsiTransactionManager, SimpleConnection, TransactionManager};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::connection::{self, Db};
use super::side_files::has_log;
use super::{Error, Result, Stamp};

pub struct Reader {
    db: Db,
    /// What the file was like at the start.
    stamp: Stamp,
    takes_locks: bool,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        // Taken first, so that whatever is written from here on shows.
        let stamp = Stamp::of(path).map_err(|cause| match cause.kind() {
            std::io::ErrorKind::NotFound => Error::Missing(path.to_owned()),
            kind => Error::unopenable(path, &kind),
        })?;
        if !connection::is_read_only(path) || has_log(path) {
            match Self::with_locks(path, stamp) {
                Err(Error::ReadOnly | Error::Full | Error::Disk | Error::Unopenable { .. })
                    if !has_log(path) => {}
                outcome => return outcome,
            }
        }
        let address = connection::address(path)?;
        let encoded = utf8_percent_encode(&address, NON_ALPHANUMERIC);
        Ok(Self {
            db: connection::establish(&format!("file:{encoded}?mode=ro&immutable=1"), path)?,
            stamp,
            takes_locks: false,
        })
    }

    fn with_locks(path: &Path, stamp: Stamp) -> Result<Self> {
        let mut db = connection::establish(&connection::address(path)?, path)?;
        // SQLite makes the files beside the archive only when it first reads.
        db.batch_execute("PRAGMA schema_version;")
            .map_err(|error| Error::on_opening(path, &error))?;
        Ok(Self {
            db,
            stamp,
            takes_locks: true,
        })
    }

    pub fn forbid_writing(mut self) -> Result<Self> {
        self.db.batch_execute("PRAGMA query_only = ON;")?;
        Ok(self)
    }

    /// Whether it would see the latest change. SQLite follows its own writes, but from outside these
    /// look like a backup that is copied over the file, which it does not follow.
    pub fn is_fresh(&self, path: &Path) -> bool {
        self.held_still(path) && (self.takes_locks || !has_log(path))
    }

    /// False if a failure left it inside a transaction.
    pub fn is_idle(&mut self) -> bool {
        let status = AnsiTransactionManager::transaction_manager_status_mut(&mut self.db);
        matches!(status.transaction_depth(), Ok(None))
    }

    pub fn run<T, E: From<Error>>(
        &mut self,
        path: &Path,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        let outcome = work(&mut self.db);
        if self.takes_locks || self.held_still(path) {
            outcome
        } else {
            Err(Error::Busy.into())
        }
    }

    fn held_still(&self, path: &Path) -> bool {
        Stamp::of(path).is_ok_and(|now| now == self.stamp)
    }
}
