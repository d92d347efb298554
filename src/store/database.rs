//! One archive file: readers that cannot write and are used again, and a writer for each change.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::connection::{self, Db};
use super::migrations::{self, Format};
use super::reader::Reader;
use super::{Error, Result};

const MOST_IDLE_READERS: usize = 16;

pub struct Database {
    path: PathBuf,
    /// Nobody waits for a reader: the threads that read are few, and each can have its own.
    idle: Mutex<Vec<Reader>>,
}

impl Database {
    /// Opens an existing archive, and brings its format up to date.
    pub fn open(path: &Path) -> Result<Self> {
        let database = Self::at(path);
        match database.format()? {
            Format::Blank => return Err(Error::Missing(path.to_owned())),
            Format::Older => database
                .write(migrations::run)
                .map_err(Error::on_upgrading)?,
            Format::Current => {}
        }
        Ok(database)
    }

    /// Makes an archive where there is none. Tables and first contents are one transaction, so an
    /// interrupted start leaves no half-made archive. Returns `None` if one is there already.
    pub fn create<E: From<Error>>(
        path: &Path,
        fill: impl FnOnce(&mut Db) -> Result<(), E>,
    ) -> Result<Option<Self>, E> {
        let database = Self::at(path);
        if database.format()? != Format::Blank {
            return Ok(None);
        }
        let made = connection::write(&mut connection::writer(path)?, |db| {
            // Another program may have made it while we waited for the lock.
            if migrations::format(db, path)? != Format::Blank {
                return Ok(false);
            }
            migrations::run(db)?;
            fill(db).map(|()| true)
        })?;
        Ok(made.then_some(database))
    }

    fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            idle: Mutex::default(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn format(&self) -> Result<Format> {
        match self.read(|db| migrations::format(db, &self.path)) {
            Err(Error::Missing(_)) => Ok(Format::Blank),
            outcome => outcome,
        }
    }

    /// Runs queries that all see the same state of the archive.
    pub fn read<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        self.read_without_transaction(|db| connection::read(db, work))
    }

    /// Reads without a transaction: for a single query, or for rows that never change.
    pub fn read_without_transaction<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        let last_used = self.idle().pop();
        let mut reader = match last_used.filter(|reader| reader.is_fresh(&self.path)) {
            Some(reader) => reader,
            None => Reader::open(&self.path)?.forbid_writing()?,
        };
        let outcome = reader.run(&self.path, work);
        let mut idle = self.idle();
        if reader.is_idle() && idle.len() < MOST_IDLE_READERS {
            idle.push(reader);
        }
        outcome
    }

    /// Closes the readers. The last to go takes SQLite's files beside the archive with it.
    pub fn rest(&self) {
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Reader>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a change whole or not at all.
    pub fn write<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        connection::write(&mut self.connection()?, work)
    }

    /// A connection that may write, outside any transaction.
    pub(super) fn connection(&self) -> Result<Db> {
        if !self.path.exists() {
            return Err(Error::Missing(self.path.clone()));
        }
        connection::writer(&self.path)
    }
}
