//! Whether the archive is sound, at a cost that a monitor's polling does not multiply.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{Archive, Error, Result, StoreError};
use crate::store::{Db, Stamp, locked, maintenance, seals, selections, work_in_progress};

/// A larger archive is examined in the background, and its last result is given meanwhile.
const MOST_BYTES_TO_WAIT_FOR: u64 = 32 << 20;
/// How long a result holds while ordinary changes are being made, and while none are.
const WHILE_CHANGING: Duration = Duration::from_secs(60);
const WHILE_STILL: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub struct Health {
    /// Held during an examination.
    last: Mutex<Option<Examination>>,
    fault: Mutex<Option<String>>,
}

struct Examination {
    stamp: Stamp,
    change: i32,
    at: Instant,
}

impl Archive {
    /// Fails if the file's pages, any seal or any private work is damaged. Otherwise gives the latest change's number.
    pub fn health(self: Arc<Self>) -> Result<i32> {
        let change = self.latest_change()?.id;
        let stamp = Stamp::of(self.database.path())?;
        if stamp.length <= MOST_BYTES_TO_WAIT_FOR {
            self.examine(&mut locked(&self.health.last), stamp, change);
        } else {
            let archive = Arc::clone(&self);
            std::thread::spawn(move || {
                if let Ok(mut last) = archive.health.last.try_lock() {
                    archive.examine(&mut last, stamp, change);
                }
            });
        }
        let fault = locked(&self.health.fault).clone();
        fault.map_or(Ok(change), |fault| Err(StoreError::Damaged(fault).into()))
    }

    fn examine(&self, last: &mut Option<Examination>, stamp: Stamp, change: i32) {
        let holds = |last: &Examination| {
            let is_sound = locked(&self.health.fault).is_none();
            (last.stamp == stamp && last.at.elapsed() < WHILE_STILL)
                || (is_sound && last.change < change && last.at.elapsed() < WHILE_CHANGING)
        };
        if last.as_ref().is_some_and(holds) {
            return;
        }
        // A reader that is used again would answer from the pages that it remembers.
        self.rest();
        let found = self.read(first_fault);
        *locked(&self.health.fault) = match found {
            Ok(fault) => fault,
            Err(Error::Store(StoreError::Damaged(fault) | StoreError::Other(fault))) => Some(fault),
            // Nothing is known, so the next request tries again.
            Err(_) => return,
        };
        let at = Instant::now();
        *last = Some(Examination { stamp, change, at });
    }
}

/// Anyone may ask, so it names nothing private.
fn first_fault(db: &mut Db) -> Result<Option<String>> {
    if let Some(complaint) = maintenance::first_complaint(db)? {
        return Ok(Some(complaint));
    }
    if let Some(change) = seals::broken(db)?.first() {
        return Ok(Some(format!("the seal of change {change} does not match")));
    }
    let is_sound = selections::altered(db)?.is_empty() && work_in_progress::altered(db)?.is_empty();
    Ok((!is_sound).then(|| "a checksum does not match".to_owned()))
}
