//! A file that takes another's place only once it is whole, with the other's permissions and behind its links.

use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const MAX_LINKS: usize = 40;

pub struct Replacement {
    partial: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    pub fn write(
        path: &Path,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = behind_links(path)?;
        // Made by `File`, it gets the usual permissions rather than a temporary file's private ones.
        let mut partial = tempfile::Builder::new()
            .make_in(target.with_file_name(""), |path| File::create_new(path))?;
        if let Ok(old) = target.metadata() {
            take_after(partial.as_file(), &old);
        }
        let mut out = BufWriter::with_capacity(1 << 16, partial.as_file_mut());
        write(&mut out).and_then(|()| out.flush())?;
        drop(out);
        // Some disks report that they are full only now.
        crate::archive::flush(partial.as_file())?;
        Ok(Self { partial, target })
    }

    pub fn changes_nothing(&self) -> bool {
        let bytes =
            |path| File::open(path).map(|file| BufReader::new(file).bytes().map(Result::ok));
        match (bytes(self.partial.path()), bytes(&self.target)) {
            (Ok(new), Ok(old)) => new.eq(old),
            _ => false,
        }
    }

    pub fn put_in_place(self) -> io::Result<()> {
        stamp::set(self.partial.as_file());
        self.partial.persist(self.target)?;
        Ok(())
    }
}

/// Unlike `canonicalize`, it follows a link to a file that does not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = path.with_file_name("").join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("Its links lead round in a circle."))
}

/// As far as it is allowed: a memory stick has no permissions, and only root gives files away.
fn take_after(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    let _ = file.set_permissions(old.permissions());
}

pub use stamp::is_as_written;

/// A file's size and time as we wrote it, in an extended attribute. It tells our own last export from
/// someone's sheet of the same name.
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod stamp {
    use std::fs::{File, Metadata};
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;

    use rustix::fs::{XattrFlags, fsetxattr, getxattr};

    const NAME: &str = "user.ludarium.written";

    fn of(file: &Metadata) -> String {
        format!("{} {}.{}", file.len(), file.mtime(), file.mtime_nsec())
    }

    /// On a disk without such attributes, the file is spared like anyone else's.
    pub fn set(file: &File) {
        if let Ok(written) = file.metadata() {
            let _ = fsetxattr(file, NAME, of(&written).as_bytes(), XattrFlags::empty());
        }
    }

    pub fn is_as_written(path: &Path) -> bool {
        let mut stamp = [0_u8; 64];
        match (getxattr(path, NAME, &mut stamp[..]), path.metadata()) {
            (Ok(length), Ok(now)) => stamp[..length] == *of(&now).as_bytes(),
            _ => false,
        }
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod stamp {
    pub fn set(_: &std::fs::File) {}

    pub fn is_as_written(_: &std::path::Path) -> bool {
        false
    }
}
