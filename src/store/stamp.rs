//! What a file is like from outside, to tell when it has been written to or replaced.

use std::path::Path;
use std::time::{Duration, SystemTime};

#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    /// Another after a file is moved here, but not after one is copied here.
    pub(super) inode: u64,
    pub length: u64,
    modified: SystemTime,
}

impl Stamp {
    pub fn of(path: &Path) -> std::io::Result<Self> {
        let file = path.metadata()?;
        Ok(Self {
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&file),
            // Elsewhere, a file that is open cannot be moved over.
            #[cfg(not(unix))]
            inode: 0,
            length: file.len(),
            modified: file.modified()?,
        })
    }

    /// Whether someone may be writing it still.
    pub fn is_recent(&self) -> bool {
        (self.modified.elapsed()).is_ok_and(|age| age < Duration::from_secs(1))
    }
}
