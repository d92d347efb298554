//! Connections to one archive file: a pool of readers that cannot write, and a writer for each change.

use std::path::{Path, PathBuf};
use std::time::Duration;

use diesel::connection::SimpleConnection;
use diesel::prelude::*;
use diesel::r2d2::{self, ConnectionManager, CustomizeConnection, Pool};

use super::migrations::{self, Format};
use super::{Error, Result};

pub type Db = SqliteConnection;

const READERS: u32 = 16;
/// Comes first on each connection, since any other statement may meet a lock.
const WAIT_FOR_LOCKS: &str = "PRAGMA busy_timeout = 30000;";

pub struct Database {
    path: PathBuf,
    readers: Pool<ConnectionManager<Db>>,
}

impl Database {
    /// Opens an existing archive, and brings its format up to date.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Err(Error::Missing(path.to_owned()));
        }
        let mut db = connect(path)?;
        match migrations::format(&mut db, path)? {
            Format::Blank => return Err(Error::Missing(path.to_owned())),
            Format::Older => db.immediate_transaction(migrations::run)?,
            Format::Current => {}
        }
        Self::with_readers(path)
    }

    /// Makes an archive where there is none. Tables and first contents are one transaction, so an
    /// interrupted start leaves no half-made archive. Returns `None` if one is there already.
    pub fn create<E: From<Error>>(
        path: &Path,
        fill: impl FnOnce(&mut Db) -> Result<(), E>,
    ) -> Result<Option<Self>, E> {
        let mut db = connect(path)?;
        if migrations::format(&mut db, path)? != Format::Blank {
            return Ok(None);
        }
        let made = transact(&mut db, |db| {
            // Another program may have made it while we waited for the lock.
            if migrations::format(db, path)? != Format::Blank {
                return Ok(false);
            }
            migrations::run(db)?;
            fill(db).map(|()| true)
        })?;
        Ok(made.then(|| Self::with_readers(path)).transpose()?)
    }

    fn with_readers(path: &Path) -> Result<Self> {
        let readers = Pool::builder()
            .max_size(READERS)
            .min_idle(Some(0))
            .test_on_check_out(false)
            .connection_timeout(Duration::from_secs(10))
            .connection_customizer(Box::new(Reader))
            .build_unchecked(ConnectionManager::new(address(path)?));
        Ok(Self {
            path: path.to_owned(),
            readers,
        })
    }

    /// Runs queries that all see the same state of the archive.
    pub fn read<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut db = self
            .readers
            .get()
            .map_err(|cause| unopenable(&self.path, &cause))?;
        db.transaction(|db| work(db).map_err(Failed::Work))
            .map_err(Failed::flatten)
    }

    /// Runs a change whole or not at all.
    pub fn write<T, E: From<Error>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        transact(&mut self.connection()?, work)
    }

    /// A connection outside any transaction.
    pub(super) fn connection(&self) -> Result<Db> {
        connect(&self.path)
    }
}

fn transact<T, E: From<Error>>(
    db: &mut Db,
    work: impl FnOnce(&mut Db) -> Result<T, E>,
) -> Result<T, E> {
    // With a write-ahead log, readers go on during a change. A restored backup arrives without one.
    db.batch_execute("PRAGMA journal_mode = WAL;")
        .map_err(Error::from)?;
    // A deferred transaction that reads and then writes would fail at once, whatever the timeout.
    db.immediate_transaction(|db| work(db).map_err(Failed::Work))
        .map_err(Failed::flatten)
}

/// Carries a caller's error through a diesel transaction, without the caller having to know diesel.
enum Failed<E> {
    Work(E),
    Transaction(diesel::result::Error),
}

impl<E> From<diesel::result::Error> for Failed<E> {
    fn from(error: diesel::result::Error) -> Self {
        Self::Transaction(error)
    }
}

impl<E: From<Error>> Failed<E> {
    fn flatten(self) -> E {
        match self {
            Self::Work(error) => error,
            Self::Transaction(error) => Error::from(error).into(),
        }
    }
}

fn connect(path: &Path) -> Result<Db> {
    let mut db = Db::establish(&address(path)?).map_err(|cause| unopenable(path, &cause))?;
    db.batch_execute(WAIT_FOR_LOCKS)?;
    // Without recursive triggers, INSERT OR REPLACE would go around the append-only ones.
    db.batch_execute("PRAGMA foreign_keys = ON; PRAGMA recursive_triggers = ON;")?;
    Ok(db)
}

/// An absolute path, so that SQLite never reads a file's name as `:memory:` or as a URI.
pub(super) fn address(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(|cause| unopenable(path, &cause))?;
    absolute
        .into_os_string()
        .into_string()
        .map_err(|_| unopenable(path, &"its name is not valid Unicode"))
}

fn unopenable(path: &Path, cause: &impl ToString) -> Error {
    Error::Unopenable {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}

#[derive(Debug)]
struct Reader;

impl CustomizeConnection<Db, r2d2::Error> for Reader {
    fn on_acquire(&self, db: &mut Db) -> Result<(), r2d2::Error> {
        db.batch_execute(WAIT_FOR_LOCKS)
            .and_then(|()| db.batch_execute("PRAGMA query_only = ON;"))
            .map_err(r2d2::Error::QueryError)
    }
}
