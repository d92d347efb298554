//! Copies an archive that may be in use.

use std::path::Path;

use super::{Archive, Error, Result};
use crate::store;

impl Archive {
    /// The copy gets its name only when it is whole, and never replaces a file.
    pub fn backup(&self, target: &Path) -> Result<()> {
        let cannot = |cause: &dyn std::fmt::Display| {
            Error::Invalid(format!(
                "Cannot write the backup {}: {cause}.",
                target.display()
            ))
        };
        if target.exists() {
            return Err(cannot(&"it exists already. Choose a new file name"));
        }
        let folder = std::path::absolute(target)?.with_file_name("");
        let partial = tempfile::Builder::new()
            .prefix(".ludarium-backup-")
            .tempfile_in(folder)
            .map_err(|error| cannot(&format!("its folder cannot be written ({})", error.kind())))?;
        store::maintenance::copy(&self.database, partial.path())?;
        partial.as_file().sync_all()?;
        partial
            .persist_noclobber(target)
            .map_err(|failure| cannot(&failure.error))?;
        Ok(())
    }
}
