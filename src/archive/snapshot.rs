//! Views of an archive that hold still while a whole site is made from them. No copy is made, so none can be left behind.

use super::{Archive, Result};
use crate::store::{self, redaction};

/// A change can land while the views are being opened, and they are then opened again.
const ATTEMPTS: usize = 200;

pub struct Snapshot {
    pub whole: Archive,
    /// No page or download can show what this does not see. Rulesets are kept whole, and comparisons
    /// made from it are meaningless.
    pub without_quotations: Archive,
}

impl Archive {
    pub fn snapshot(&self) -> Result<Snapshot> {
        for _ in 0..ATTEMPTS {
            let change = self.latest_change()?.id;
            let pinned = |prepare| self.database.pinned(change, prepare);
            if let Some(whole) = pinned(|_| Ok(()))?
                && let Some(redacted) = pinned(redaction::hide_quotations)?
            {
                return Ok(Snapshot {
                    whole: Self::over(whole),
                    without_quotations: Self::over(redacted),
                });
            }
        }
        Err(store::Error::Busy.into())
    }
}
