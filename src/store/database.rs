//! One archive file: readers that cannot write and are used again, and a writer for each change.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::connection::{self, Db};
use super::migrations::{self, Format};
use super::pinned::Pinned;
use super::reader::Reader;
use super::side_files::has_log;
use super::{Error, Result, Stamp, locked, seals};

const MOST_IDLE_READERS: usize = 16;

pub struct Database {
    path: PathBuf,
    /// Nobody waits for a reader: the threads that read are few, and each can have its own.
    idle: Mutex<Vec<Reader>>,
    pinned: Option<Pinned>,
}

impl Database {
    /// Opens an existing archive, whose format may be an older one.
    pub fn open(path: &Path) -> Result<Self> {
        let database = Self::at(path);
        database.is_older()?;
        Ok(database)
    }

    /// Whether it needs [`super::migrate`] before anything else is read.
    pub fn is_older(&self) -> Result<bool> {
        match self.format()? {
            Format::Blank => Err(Error::Missing(self.path.clone())),
            format => Ok(format == Format::Older),
        }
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
        // It will hold suppressed text and private notes. If it cannot be made, SQLite says why.
        #[cfg(unix)]
        {
            use std::os::unix::fs::OpenOptionsExt;
            let mut file = std::fs::File::options();
            let _ = file.write(true).create_new(true).mode(0o600).open(path);
        }
        let made = connection::write(&mut connection::writer(path)?, |db| {
            // Another program may have made it while we waited for the lock.
            if migrations::format(db, path)? != Format::Blank {
                return Ok(false);
            }
            migrations::migrate(db)?;
            fill(db)?;
            seals::extend(db)?;
            Ok::<_, E>(true)
        })?;
        Ok(made.then_some(database))
    }

    fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            idle: Mutex::default(),
            pinned: None,
        }
    }

    /// The same file, to be read as it stands after its latest change, or `None` if that is another by now.
    pub fn pinned(
        &self,
        change: i32,
        prepare: &dyn Fn(&mut Db) -> Result<()>,
    ) -> Result<Option<Self>> {
        Ok(Pinned::at(&self.path, change, prepare)?.map(|pinned| Self {
            pinned: Some(pinned),
            ..Self::at(&self.path)
        }))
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
        if let Some(pinned) = &self.pinned {
            return pinned.run(&self.path, work);
        }
        let mut last_used = locked(&self.idle).pop();
        if last_used
            .take_if(|reader| !reader.is_fresh(&self.path))
            .is_some()
        {
            // The others are no fresher, and would keep the side files of the old state alive.
            self.rest();
        }
        let mut reader = match last_used {
            Some(reader) => reader,
            None => Reader::open(&self.path)?.forbid_writing()?,
        };
        let outcome = reader.run(&self.path, work);
        let mut idle = locked(&self.idle);
        if reader.is_idle() && idle.len() < MOST_IDLE_READERS {
            idle.push(reader);
        }
        outcome
    }

    /// Closes the readers. The last to go takes SQLite's files beside the archive with it.
    pub fn rest(&self) {
        locked(&self.idle).clear();
    }

    /// Closes the readers that are out of date, since they would bar another program from changing a
    /// backup that was copied here. It also closes them while a log waits to be emptied.
    pub fn drop_stale_readers(&self) {
        if has_log(&self.path) {
            self.rest();
        }
        locked(&self.idle).retain(|reader| reader.is_fresh(&self.path));
    }

    /// Runs a change whole or not at all, and seals it.
    pub fn write<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        let stamp = || Stamp::of(&self.path).map_err(|_| Error::Missing(self.path.clone()));
        let opened = stamp()?;
        connection::write(&mut connection::writer(&self.path)?, |db| {
            // With nothing in the log, SQLite has nothing to write to the file before we commit.
            let (must_hold_still, before) = (!has_log(&self.path), stamp()?);
            let done = work(db)?;
            seals::extend(db)?;
            let after = stamp()?;
            if after.inode != opened.inode || (must_hold_still && after != before) {
                return Err(Error::Replaced.into());
            }
            Ok(done)
        })
    }
}
