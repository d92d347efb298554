//! Where a command's file goes, and whether it may take another's place.

mod replacement;

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use self::replacement::{Replacement, is_as_written};
use super::{Outcome, harmless, say};
use crate::archive::Archive;

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace the file without asking, even one that was imported
    #[arg(long)]
    pub force: bool,
}

/// What is known of a file that is in the way.
#[derive(Clone, Copy, PartialEq)]
enum Existing {
    Ordinary,
    Imported,
    /// It has an imported file's name but other bytes, and is not as we wrote it.
    EditedSinceImport,
    /// It stands where a file to fill in is to go.
    MaybeFilledIn,
}

impl Existing {
    fn of(path: &Path, archive: &Archive) -> Outcome<Self> {
        if archive.has_imported(path)? {
            return Ok(Self::Imported);
        }
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
        let names = [name(path), name(&fs::canonicalize(path)?)];
        let files = archive.files()?;
        let mut imported = files.iter().map(|file| name(Path::new(&file.name)));
        if imported.any(|own| names.contains(&own)) && !is_as_written(path) {
            return Ok(Self::EditedSinceImport);
        }
        Ok(Self::Ordinary)
    }

    fn describe(self, path: &Path) -> String {
        let state = match self {
            Self::Ordinary => "exists already",
            Self::Imported => "is a file that the archive has imported",
            Self::EditedSinceImport => {
                "has the name of a file that the archive has imported, and may hold later work"
            }
            Self::MaybeFilledIn => "exists already, and may hold your work",
        };
        format!("{} {state}.", path.display())
    }
}

impl Output {
    /// The format with the longest ending that the file's name has.
    pub fn by_ending<F: Copy>(&self, formats: &[F], ending: fn(F) -> &'static str) -> Option<F> {
        let name = self.output.as_ref()?.to_string_lossy().to_lowercase();
        let fits = |&own: &F| name.ends_with(&format!(".{}", ending(own)));
        let fitting = formats.iter().copied().filter(fits);
        fitting.max_by_key(|&own| ending(own).len())
    }

    /// For a format that is not text.
    pub fn refuse_terminal(&self, example: &str) -> Outcome {
        if self.output.is_none() && io::stdout().is_terminal() {
            let advice = format!("Name a file for it: --output {example}");
            return Err(format!("This format is not text. {advice}").into());
        }
        Ok(())
    }

    /// With no terminal to ask on, it replaces any file but one that the archive has imported.
    pub fn write(
        &self,
        archive: &Archive,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Outcome {
        self.put(|path| Existing::of(path, archive), write)
    }

    /// For a file that someone will fill in. It replaces nothing unless told to.
    pub fn write_new(
        &self,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Outcome {
        self.put(|_| Ok(Existing::MaybeFilledIn), write)
    }

    fn put(
        &self,
        examine: impl FnOnce(&Path) -> Outcome<Existing>,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Outcome {
        let path = match &self.output {
            Some(path) if path != Path::new("/dev/stdout") => path,
            _ => return to_standard_output(write),
        };
        let cannot = |error| format!("Cannot write {}. {}", path.display(), cause(&error));
        // A device or a pipe is written to, not replaced.
        if path.exists() && !path.is_file() {
            let written = fs::File::create(path).and_then(|mut file| write(&mut file));
            return Ok(written.map_err(cannot)?);
        }
        if is_database(path) || is_beside_database(path) {
            let path = path.display();
            return Err(format!(
                "{path} is a database or a part of one, and would be lost. Choose another file."
            )
            .into());
        }
        let is_in_the_way = !self.force && path.metadata().is_ok_and(|file| file.len() > 0);
        let mut existing = is_in_the_way.then(|| examine(path)).transpose()?;
        if io::stdin().is_terminal()
            && io::stderr().is_terminal()
            && let Some(existing) = existing.take()
            && !agrees(&format!("{} Replace it?", existing.describe(path)))?
        {
            return Err(format!("{} was left as it is.", path.display()).into());
        }
        let refusal = |existing: Existing| {
            let advice = "Choose a new name, or add --force to replace it.";
            Err(format!("{} {advice}", existing.describe(path)).into())
        };
        if existing == Some(Existing::MaybeFilledIn) {
            return refusal(Existing::MaybeFilledIn);
        }
        let replacement = Replacement::write(path, write).map_err(cannot)?;
        match existing {
            None | Some(Existing::Ordinary) => Ok(replacement.put_in_place().map_err(cannot)?),
            // The file says it already.
            Some(_) if replacement.changes_nothing() => Ok(()),
            Some(existing) => refusal(existing),
        }
    }
}

pub fn to_standard_output(
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Outcome {
    if io::stdout().is_terminal() {
        let mut file = Vec::new();
        write(&mut file)?;
        return say(String::from_utf8_lossy(&file).trim_end());
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("The output is incomplete. {}", cause(&error)).into())
        }
        outcome => Ok(outcome?),
    }
}

fn agrees(question: &str) -> io::Result<bool> {
    write!(io::stderr(), "{} [y/N] ", harmless(question))?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
}

/// As a sentence. The system's own words would name a temporary file, and end in a number.
fn cause(error: &io::Error) -> String {
    use io::ErrorKind::*;
    match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => {
            "The disk is full, or will take no more from you. Free some space and try again.".into()
        }
        NotFound => "Its folder does not exist.".into(),
        // The second is a sharing violation.
        kind if cfg!(windows) && (kind == PermissionDenied || error.raw_os_error() == Some(32)) => {
            "It is open in another program, such as Excel, or it or its folder is read-only.".into()
        }
        PermissionDenied | ReadOnlyFilesystem => "It or its folder is read-only.".into(),
        Other => error.to_string(),
        kind => format!("The system says: {kind}."),
    }
}

/// SQLite's own files may hold an archive's latest changes.
fn is_beside_database(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let mut owners = ["-wal", "-shm", "-journal"]
        .into_iter()
        .filter_map(|ending| name.strip_suffix(ending));
    owners.any(|owner| is_database(Path::new(owner)))
}

fn is_database(path: &Path) -> bool {
    let mut start = [0; 15];
    let read = |mut file: std::fs::File| io::Read::read_exact(&mut file, &mut start);
    path.is_file()
        && std::fs::File::open(path).and_then(read).is_ok()
        && start == *b"SQLite format 3"
}
