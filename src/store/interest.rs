//! Stops a search when nobody waits for its answer any longer.

use std::cell::RefCell;
use std::num::NonZeroU32;
use std::sync::{Arc, Weak};

use diesel::sqlite::ProgressDecision;

use super::{Db, Error, Result};

/// The full-text index takes only a few of SQLite's steps for each page that it reads.
const STEPS_BETWEEN_LOOKS: NonZeroU32 = NonZeroU32::new(32).unwrap();

thread_local! {
    static ASKER: RefCell<Option<Weak<()>>> = const { RefCell::new(None) };
}

/// Held by whoever waits for a job. Dropping it stops the job's searches.
#[derive(Default)]
pub struct Interest(Arc<()>);

impl Interest {
    /// The job, to be run on any thread.
    pub fn in_job<T, F: FnOnce() -> T>(&self, job: F) -> impl FnOnce() -> T + use<T, F> {
        let asker = Arc::downgrade(&self.0);
        move || {
            let _tidy = Tidy;
            ASKER.set(Some(asker));
            job()
        }
    }
}

/// Threads are used again, even after a panic.
struct Tidy;

impl Drop for Tidy {
    fn drop(&mut self) {
        ASKER.set(None);
    }
}

/// Only for work that serves one asker: a catalogue that others will use must be finished.
pub(super) fn while_wanted<T>(db: &mut Db, work: impl FnOnce(&mut Db) -> Result<T>) -> Result<T> {
    let Some(asker) = ASKER.with_borrow(Clone::clone) else {
        return work(db);
    };
    let watched = asker.clone();
    db.on_progress(STEPS_BETWEEN_LOOKS, move || match watched.strong_count() {
        0 => ProgressDecision::Interrupt,
        _ => ProgressDecision::Continue,
    });
    let outcome = work(db);
    db.remove_progress_handler();
    match asker.strong_count() {
        0 => Err(Error::Abandoned),
        _ => outcome,
    }
}

#[cfg(test)]
mod tests {
    use diesel::connection::SimpleConnection;
    use diesel::prelude::*;

    use super::*;

    #[test]
    fn a_query_without_end_stops_when_its_asker_leaves() {
        const ENDLESS: &str =
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n";
        let (interest, (started, start)) = (Interest::default(), std::sync::mpsc::channel());
        let job = std::thread::spawn(interest.in_job(move || {
            while_wanted(&mut Db::establish(":memory:").unwrap(), |db| {
                started.send(()).unwrap();
                Ok(db.batch_execute(ENDLESS)?)
            })
        }));
        start.recv().unwrap();
        drop(interest);
        assert!(matches!(job.join().unwrap(), Err(Error::Abandoned)));
    }
}
