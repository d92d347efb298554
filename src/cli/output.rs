//! Where a command's file goes.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::{Outcome, say};

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Output {
    /// For a file that someone will fill in, and that must not replace one which they have filled in.
    pub fn write_new(&self, bytes: &[u8]) -> Outcome {
        match &self.output {
            Some(file) if file.is_file() => Err(format!(
                "{} exists already, and may hold your work. Choose a new name.",
                file.display()
            )
            .into()),
            _ => self.write(|out| out.write_all(bytes)),
        }
    }

    /// A named file is replaced only once the new one is whole, and never if it is an archive.
    pub fn write(&self, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Outcome {
        let Some(path) = &self.output else {
            if io::stdout().is_terminal() {
                let mut file = Vec::new();
                write(&mut file)?;
                return say(String::from_utf8_lossy(&file).trim_end());
            }
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
            return match write(&mut out).and_then(|()| out.flush()) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                    Err(format!("The output is incomplete. {}", cause(&error)).into())
                }
                outcome => Ok(outcome?),
            };
        };
        if is_database(path) {
            return Err(format!(
                "{} is a database, and would be lost. Choose another file.",
                path.display()
            )
            .into());
        }
        replace(path, write)
            .map_err(|error| format!("Cannot write {}. {}", path.display(), cause(&error)).into())
    }
}

/// As a sentence. The system's own words would name a temporary file, and end in a number.
fn cause(error: &io::Error) -> String {
    use io::ErrorKind::*;
    match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => {
            "The disk is full, or will take no more from you. Free some space and try again.".into()
        }
        NotFound => "Its folder does not exist.".into(),
        PermissionDenied | ReadOnlyFilesystem => "It or its folder is read-only.".into(),
        Other => error.to_string(),
        kind => format!("The system says: {kind}."),
    }
}

fn is_database(path: &Path) -> bool {
    let mut start = [0; 15];
    let read = |mut file: std::fs::File| io::Read::read_exact(&mut file, &mut start);
    path.is_file()
        && std::fs::File::open(path).and_then(read).is_ok()
        && start == *b"SQLite format 3"
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<()> {
    // A device or a pipe is written to, not replaced.
    if path.exists() && !path.is_file() {
        return write(&mut std::fs::File::create(path)?);
    }
    let folder = std::path::absolute(path)?.with_file_name("");
    // Made by `File`, it gets the usual permissions rather than a temporary file's private ones.
    let mut partial =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    let mut out = BufWriter::with_capacity(1 << 16, partial.as_file_mut());
    write(&mut out).and_then(|()| out.flush())?;
    drop(out);
    // Some disks report that they are full only now.
    partial.as_file().sync_all()?;
    partial
        .persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}
