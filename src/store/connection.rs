//! One connection to the archive's file, and its transactions.

use std::path::Path;
use std::time::{Duration, Instant};

use diesel::connection::SimpleConnection;
use diesel::prelude::*;
use diesel::result::Error::RollbackTransaction;

use super::{Error, Result, side_files};

pub type Db = SqliteConnection;

const WAIT_FOR_LOCKS: Duration = Duration::from_secs(30);
const WAIT_TO_TIDY: Duration = Duration::from_millis(250);

/// `address` is what SQLite is given for `path`.
pub fn establish(address: &str, path: &Path) -> Result<Db> {
    side_files::clear_foreign(path);
    let mut db = Db::establish(address).map_err(|cause| Error::unopenable(path, &cause))?;
    db.set_busy_timeout(WAIT_FOR_LOCKS);
    // On macOS a plain fsync leaves the data in the drive's cache. A reader, too, may empty the log.
    db.batch_execute("PRAGMA fullfsync = ON;")
        .map_err(|error| Error::on_opening(path, &error))?;
    Ok(db)
}

/// Makes the file if it is not there.
pub fn writer(path: &Path) -> Result<Db> {
    if is_read_only(path) {
        return Err(Error::ReadOnly);
    }
    let mut db = establish(&address(path)?, path)?;
    // Without recursive triggers, INSERT OR REPLACE would go around the append-only ones.
    db.batch_execute("PRAGMA foreign_keys = ON; PRAGMA recursive_triggers = ON;")?;
    // Or a note that was deleted could still be read in the file.
    db.batch_execute("PRAGMA secure_delete = ON;")?;
    Ok(db)
}

/// SQLite must not find this out for itself: it would leave read-only files beside the archive,
/// which bar every change even once the archive is writable again.
pub fn is_read_only(path: &Path) -> bool {
    // Opening the file to try would, on closing it, drop the locks that SQLite holds on it.
    #[cfg(unix)]
    return path.exists() && rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_err();
    #[cfg(not(unix))]
    path.metadata()
        .is_ok_and(|file| file.permissions().readonly())
}

/// An absolute path, so that SQLite never reads a file's name as `:memory:` or as a URI.
pub fn address(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(|cause| Error::unopenable(path, &cause))?;
    absolute
        .into_os_string()
        .into_string()
        .map_err(|_| Error::unopenable(path, &"its name is not valid Unicode"))
}

/// Runs queries that all see the same state.
pub fn read<T, E: From<Error>>(
    db: &mut Db,
    work: impl FnOnce(&mut Db) -> Result<T, E>,
) -> Result<T, E> {
    let mut failure = None;
    db.transaction(|db| work(db).map_err(set_aside(&mut failure)))
        .map_err(|error| first_cause(failure, error))
}

/// Runs a change whole or not at all.
pub fn write<T, E: From<Error>>(
    db: &mut Db,
    work: impl FnOnce(&mut Db) -> Result<T, E>,
) -> Result<T, E> {
    start_log(db)?;
    let mut failure = None;
    // A deferred transaction that reads and then writes would fail at once, whatever the timeout.
    let outcome = db.immediate_transaction(|db| work(db).map_err(set_aside(&mut failure)));
    empty_log(db);
    outcome.map_err(|error| first_cause(failure, error))
}

fn set_aside<E>(failure: &mut Option<E>) -> impl FnOnce(E) -> diesel::result::Error {
    |error| {
        *failure = Some(error);
        RollbackTransaction
    }
}

/// On a full disk SQLite rolls back by itself, and diesel would report only that its own rollback failed.
fn first_cause<E: From<Error>>(of_work: Option<E>, of_transaction: diesel::result::Error) -> E {
    of_work.unwrap_or_else(|| Error::from(of_transaction).into())
}

/// With a write-ahead log, readers go on during a change. A new archive or a restored backup has none.
fn start_log(db: &mut Db) -> Result<()> {
    let started = Instant::now();
    loop {
        match db
            .batch_execute("PRAGMA journal_mode = WAL;")
            .map_err(Error::from)
        {
            // When two programs start the log at once, SQLite fails one without waiting.
            Err(Error::Busy) if started.elapsed() < WAIT_FOR_LOCKS => {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome,
        }
    }
}

/// While a server has the archive open, the log would keep the latest changes and all the room that
/// a failed one took. If a reader is in the way or the disk is full, the log stays, and is as good.
fn empty_log(db: &mut Db) {
    db.set_busy_timeout(WAIT_TO_TIDY);
    let _ = db.batch_execute("PRAGMA wal_checkpoint(TRUNCATE);");
}
