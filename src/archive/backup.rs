//! Copies an archive that may be in use.

use std::fs::{File, Permissions};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use super::verify::Verification;
use super::{Archive, Error, Result};
use crate::store::{self, Database};

impl Archive {
    /// The copy gets its name only when it is whole, and never replaces a file. It is then verified, so that
    /// sound backups are not thrown away for one of a damaged archive.
    pub fn backup(&self, target: &Path, progress: &dyn Fn(usize, usize)) -> Result<Verification> {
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
        let mut scratch = tempfile::Builder::new();
        #[cfg(unix)]
        scratch.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let scratch = scratch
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
            .map_err(|error| cannot(&error.kind()))?;
        Self::over(Database::open(target)?).verify(progress)
    }

    /// Whether its file holds anything that visitors are not shown: suppressed text, or a selection's private parts.
    pub fn has_secrets(&self) -> Result<bool> {
        let selections = self.selections(true)?;
        Ok(selections.iter().any(|own| !own.are_notes_shared) || !self.suppressions()?.is_empty())
    }

    fn put_in_place(&self, partial: &Path, target: &Path) -> io::Result<()> {
        let file = File::options().write(true).open(partial)?;
        flush(&file)?;
        // A memory stick may have no permissions to set.
        let _ = file.set_permissions(writable(self.database.path().metadata()?.permissions()));
        drop(file);
        match TempPath::try_from_path(partial)?.persist_noclobber(target) {
            // Not every disk can rename without replacing: a memory stick on a Mac may not.
            Err(refused) if target.symlink_metadata().is_err() => {
                Ok(refused.path.persist(target)?)
            }
            outcome => Ok(outcome?),
        }
    }
}

/// Waits until the disk has a file. A Mac's thorough way is not to be had on every disk, such as a shared one.
pub fn flush(file: &File) -> io::Result<()> {
    let outcome = file.sync_all();
    #[cfg(target_os = "macos")]
    if let Err(error) = &outcome {
        use rustix::io::Errno;
        if let Some(Errno::NOTSUP | Errno::NOTTY | Errno::INVAL) = Errno::from_io_error(error) {
            return Ok(rustix::fs::fsync(file)?);
        }
    }
    outcome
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
