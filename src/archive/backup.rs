//! Copies an archive that may be in use.

use std::fs::{File, Permissions};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use super::{Archive, Error, Result};
use crate::store;

impl Archive {
    /// The copy gets its name only when it is whole, and never replaces a file.
    pub fn backup(&self, target: &Path) -> Result<()> {
        let cannot = |cause: &dyn std::fmt::Display| {
            Error::Invalid(format!(
                "Cannot copy the archive to {}: {cause}.",
                target.display()
            ))
        };
        if target.exists() {
            return Err(cannot(&"it exists already. Choose a new file name"));
        }
        // A folder, since SQLite leaves a journal beside a copy that failed.
        let scratch = tempfile::Builder::new()
            .prefix(".ludarium-backup-")
            .tempdir_in(std::path::absolute(target)?.with_file_name(""))
            .map_err(|error| cannot(&format!("its folder cannot be written ({})", error.kind())))?;
        let partial = scratch.path().join("partial.db");
        match store::maintenance::copy(&self.database, &partial) {
            Err(store::Error::Full | store::Error::Disk) => Err(cannot(
                &"the disk is full or failing. Free some space, or choose another disk",
            )),
            outcome => Ok(outcome?),
        }?;
        self.put_in_place(&partial, target)
            .map_err(|error| cannot(&error.kind()))
    }

    fn put_in_place(&self, partial: &Path, target: &Path) -> io::Result<()> {
        let file = File::options().write(true).open(partial)?;
        file.sync_all()?;
        // A memory stick may have no permissions to set.
        let _ = file.set_permissions(writable(self.database.path().metadata()?.permissions()));
        drop(file);
        Ok(TempPath::try_from_path(partial)?.persist_noclobber(target)?)
    }
}

/// A copy is as private as its archive, but always its maker's to change.
fn writable(mut permissions: Permissions) -> Permissions {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o600);
    }
    #[cfg(not(unix))]
    permissions.set_readonly(false);
    permissions
}
