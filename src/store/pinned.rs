//! Readers that go on seeing one state of the archive, while others change it.

use std::path::Path;
use std::sync::Mutex;

use diesel::connection::{AnsiTransactionManager, TransactionManager};

use super::reader::Reader;
use super::{Db, Error, Result, changes, locked};

/// Enough for one page at a time, even if it reads while a download is being written.
const READERS: usize = 4;

/// Each reader is in a transaction that never ends.
pub struct Pinned(Mutex<Vec<Reader>>);

impl Pinned {
    /// `None` if the archive has moved on from that change. `prepare` is done to each connection first.
    pub fn at(
        path: &Path,
        change: i32,
        prepare: &dyn Fn(&mut Db) -> Result<()>,
    ) -> Result<Option<Self>> {
        let mut readers = Vec::new();
        for _ in 0..READERS {
            let mut reader = Reader::open(path)?;
            reader.run(path, prepare)?;
            let mut reader = reader.forbid_writing()?;
            let seen = reader.run(path, |db| {
                AnsiTransactionManager::begin_transaction(db)?;
                changes::latest_number(db)
            })?;
            if seen != change {
                return Ok(None);
            }
            readers.push(reader);
        }
        Ok(Some(Self(readers.into())))
    }

    pub fn run<T, E: From<Error>>(
        &self,
        path: &Path,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut reader = locked(&self.0).pop().ok_or(Error::Busy)?;
        let outcome = reader.run(path, work);
        locked(&self.0).push(reader);
        outcome
    }
}
