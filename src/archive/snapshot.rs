//! Throwaway copies of an archive, which hold still while a whole site is made from them.

use std::path::Path;

use super::{Archive, Result};
use crate::store::{Database, redaction};

/// Stands where a quotation stood, since an empty field would say that the record has none.
const LEFT_OUT: &str = "[Left out of this edition.]";

impl Archive {
    pub fn snapshot(&self, file: &Path) -> Result<Self> {
        self.backup(file)?;
        Ok(Self::over(Database::open(file)?))
    }

    /// No page or download can show what the archive behind it does not hold. Rulesets are kept whole,
    /// and comparisons made from this copy are meaningless.
    pub fn snapshot_without_quotations(&self, file: &Path) -> Result<Self> {
        let copy = self.snapshot(file)?;
        redaction::remove_quotations(&copy.database, LEFT_OUT)?;
        Ok(copy)
    }
}
