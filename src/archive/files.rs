//! Gives back the files that were imported.

use super::{Archive, Error, File, Result};
use crate::store;

impl Archive {
    pub fn files(&self) -> Result<Vec<File>> {
        self.read(|db| Ok(store::files::all(db)?))
    }

    /// An imported file with its exact bytes, by its SHA-256, the start of that, or its name.
    pub fn file(&self, wanted: &str) -> Result<(File, Vec<u8>)> {
        let mut found = self.files()?;
        found.retain(|file| {
            file.name == wanted || (wanted.len() >= 6 && file.sha256.starts_with(wanted))
        });
        let file = found.pop().ok_or_else(|| {
            Error::NotFound(format!("No imported file has the name or hash “{wanted}”."))
        })?;
        if found.iter().any(|other| other.sha256 != file.sha256) {
            return Err(Error::Invalid(format!(
                "Several imported files go by “{wanted}”. Give the SHA-256 of one."
            )));
        }
        let bytes = self.blob(&file.sha256)?;
        let choices = self.remembered_choices()?;
        self.read(|db| super::suppression::check_file(db, &file, &bytes, &choices))?;
        Ok((file, bytes))
    }

    /// Whether a file on disk has the very bytes of one that was imported.
    pub fn has_imported(&self, path: &std::path::Path) -> Result<bool> {
        // Nothing that the archive keeps whole is larger.
        if path.metadata()?.len() > crate::import::MAX_FILE_BYTES {
            return Ok(false);
        }
        let hash = store::files::sha256(&std::fs::read(path)?);
        Ok(self
            .read(|db| Ok(store::files::hashes(db)?))?
            .contains(&hash))
    }

    pub(super) fn blob(&self, sha256: &str) -> Result<Vec<u8>> {
        self.read(|db| Ok(store::files::bytes(db, sha256)?))?
            .ok_or_else(|| store::Error::Damaged(format!("the file {sha256} is gone")).into())
    }
}
