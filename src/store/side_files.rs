//! The files that SQLite keeps beside an archive: the log `-wal`, and its index `-shm`.
//!
//! SQLite finds them by name. When a backup takes the archive's place, it would apply the old file's
//! to the new one, and so call it damaged or really damage it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::{Stamp, locked};

/// For each archive, the inode that this program last connected to.
static MET: Mutex<BTreeMap<PathBuf, u64>> = Mutex::new(BTreeMap::new());

fn beside(path: &Path, ending: &str) -> PathBuf {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut name = real.into_os_string();
    name.push(ending);
    name.into()
}

fn holds_something(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.len() > 0)
}

/// Whether part of the archive's state lies beside it, so that the file alone would mislead.
pub fn has_log(path: &Path) -> bool {
    (["-wal", "-journal"].iter()).any(|ending| holds_something(&beside(path, ending)))
}

/// Comes before every connection, but acts only before the first to each file: closing a file drops
/// all the locks that this program holds on it, SQLite's too.
pub fn clear_foreign(path: &Path) {
    let mut met = locked(&MET);
    let (Ok(real), Ok(stamp)) = (path.canonicalize(), Stamp::of(path)) else {
        return;
    };
    if met.insert(real, stamp.inode) != Some(stamp.inode) {
        // If the file is in use, they are its own. If nothing can be written, they can do it no harm.
        let _ = clear_if_unused(path);
    }
}

/// Fails if another program is using the file, and keeps others from it until it is closed.
fn open_alone(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
    let file = options.read(true).write(true).open(path)?;
    #[cfg(unix)]
    rustix::fs::fcntl_lock(&file, rustix::fs::FlockOperation::NonBlockingLockExclusive)?;
    Ok(file)
}

fn clear_if_unused(path: &Path) -> io::Result<()> {
    /// Where the header says whether the file is kept with a log, and what it says if not.
    const WITHOUT_LOG: (usize, u8) = (19, 1);

    let (log, index) = (beside(path, "-wal"), beside(path, "-shm"));
    if !log.exists() && !index.exists() {
        return Ok(());
    }
    let mut file = open_alone(path)?;
    let mut header = [0; 100];
    file.read_exact(&mut header)?;
    // SQLite makes the index anew from the log.
    let _ = fs::remove_file(index);
    if !holds_something(&log) {
        fs::remove_file(log)
    } else if header[WITHOUT_LOG.0] == WITHOUT_LOG.1 {
        // A backup has no log. This one may hold the last changes to the file that it replaced.
        let now = jiff::Timestamp::now().as_millisecond();
        fs::rename(log, beside(path, &format!("-wal.replaced-{now}")))
    } else {
        Ok(())
    }
}
