//! The commands `import` and `template`.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Context, Outcome, Output, Progress, say, say_json, tell};
use crate::archive::importing::{Delivery, Input, Report};
use crate::archive::{Archive, Signature};
use crate::export;
use crate::import::{MAX_FILE_BYTES, Message, Severity};

/// What lies beside records in a folder, or beside a saved page. Named by itself, such a file is still read.
const NOT_RECORDS: [&str; 16] = [
    "md", "pdf", "doc", "docx", "png", "jpg", "jpeg", "gif", "svg", "ico", "css", "js", "db",
    "db-wal", "db-shm", "ini",
];

#[derive(clap::Args)]
pub struct Import {
    /// Files or folders; - is standard input. Each file's form is told from its content
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Show what would be new, changed and unchanged, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Who is importing
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// Why
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
}

impl Import {
    pub fn run(self, context: &Context) -> Outcome {
        let signature = Signature::optional(self.by.as_deref(), self.why.as_deref())?;
        let mut gathered = Gathered::default();
        self.paths.iter().for_each(|path| gathered.take(path));
        let mut delivery = Delivery::read(gathered.inputs);
        gathered
            .messages
            .into_iter()
            .for_each(|message| delivery.note(message));
        if delivery.has_reviews() {
            delivery.sign_reviews(
                self.by.as_deref().unwrap_or_default(),
                self.why.as_deref().unwrap_or_default(),
            );
            if context.path().exists() {
                context.open()?.check_reviews(&mut delivery)?;
            }
        }
        delivery.messages().iter().for_each(tell);
        if delivery.is_refused() {
            return Err(delivery.refusal().into());
        }
        let report = if self.dry_run {
            context.open()?.preview(&delivery)?
        } else {
            let (archive, progress) = (
                Archive::open_or_create(context.path())?,
                Progress::new("Storing records"),
            );
            archive.import(&delivery, &signature, None, &|done, total| {
                progress.set(done, total);
            })?
        };
        report
            .conflicts
            .iter()
            .for_each(|conflict| tell(format_args!("conflict: {conflict}")));
        report
            .withdrawn
            .iter()
            .for_each(|id| tell(format_args!("{id} stays withdrawn until it is restored.")));
        if context.json {
            say_json(&report)
        } else {
            self.describe(&report)
        }
    }

    fn describe(&self, report: &Report) -> Outcome {
        if self.dry_run {
            report
                .reviews
                .iter()
                .try_for_each(|review| say(format_args!("review   {review}")))?;
            report
                .new
                .iter()
                .try_for_each(|id| say(format_args!("new      {id}")))?;
        }
        for changed in &report.changed {
            say(format_args!(
                "changed  {} ({})",
                changed.id,
                changed.fields.join(", ")
            ))?;
        }
        let outcome = match report.change {
            Some(change) => format!("Stored as change {change}."),
            None if self.dry_run => "This was a dry run: nothing was stored.".into(),
            None => "There was nothing to store.".into(),
        };
        say(format_args!("{}. {outcome}", report.summary()))
    }
}

#[derive(Default)]
struct Gathered {
    inputs: Vec<Input>,
    messages: Vec<Message>,
}

impl Gathered {
    fn take(&mut self, path: &Path) {
        let before = self.inputs.len()
            + self
                .messages
                .iter()
                .filter(|message| message.severity == Severity::Error)
                .count();
        let taken = if path == Path::new("-") {
            self.read("standard input", io::stdin())
        } else if path.is_dir() {
            self.take_folder(path)
        } else {
            self.take_file(path)
        };
        let after = self.inputs.len()
            + self
                .messages
                .iter()
                .filter(|message| message.severity == Severity::Error)
                .count();
        match taken {
            Err(error) => self.note(
                Severity::Error,
                path,
                format!("It cannot be read: {error}. Check the path."),
            ),
            Ok(()) if after == before => self.note(
                Severity::Error,
                path,
                "The folder holds no file to import.".into(),
            ),
            Ok(()) => {}
        }
    }

    fn take_folder(&mut self, folder: &Path) -> io::Result<()> {
        let mut entries = std::fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(std::fs::DirEntry::file_name);
        for entry in entries {
            let (path, name) = (
                entry.path(),
                entry.file_name().to_string_lossy().to_lowercase(),
            );
            // Hidden files, and the lock that Excel keeps beside an open workbook.
            if name.starts_with('.') || name.starts_with("~$") {
                continue;
            }
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type()?.is_dir() {
                self.take_folder(&path)?;
            } else if !path.is_file()
                || name
                    .rsplit_once('.')
                    .is_some_and(|(_, ending)| NOT_RECORDS.contains(&ending))
            {
                self.note(
                    Severity::Warning,
                    &path,
                    "Skipped: it is not a kind of file that holds records.".into(),
                );
            } else {
                self.take(&path);
            }
        }
        Ok(())
    }

    fn take_file(&mut self, path: &Path) -> io::Result<()> {
        let file = std::fs::File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            let text = format!(
                "The file is larger than the limit of {} MiB. Import it in parts.",
                MAX_FILE_BYTES >> 20
            );
            self.note(Severity::Error, path, text);
            return Ok(());
        }
        self.read(&path.display().to_string(), file)
    }

    /// Stops one byte past the limit, which is enough for the reader to refuse an endless stream.
    fn read(&mut self, name: &str, source: impl Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        self.inputs.push(Input {
            name: name.to_owned(),
            bytes,
        });
        Ok(())
    }

    fn note(&mut self, severity: Severity, path: &Path, text: String) {
        self.messages.push(Message {
            severity,
            file: path.display().to_string(),
            place: String::new(),
            text,
        });
    }
}

#[derive(clap::Args)]
pub struct Template {
    /// The sheet's file, ending in .xlsx or .csv; without it, CSV goes to standard output
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
}

impl Template {
    pub fn run(self) -> Outcome {
        let for_excel = self
            .file
            .as_ref()
            .and_then(|file| file.extension())
            .is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx"));
        let bytes = export::template(if for_excel { "xlsx" } else { "csv" }.parse()?)?;
        Output { output: self.file }.write_new(&bytes)
    }
}
