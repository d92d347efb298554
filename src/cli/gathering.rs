//! Reads the files, folders and standard input that an import names.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::archive::importing::{Delivery, Input};
use crate::import::{MAX_FILE_BYTES, Message, Severity};

/// What lies beside records in a folder, or beside a saved page. Named by itself, such a file is still read.
const NOT_RECORDS: [&str; 16] = [
    "md", "pdf", "doc", "docx", "png", "jpg", "jpeg", "gif", "svg", "ico", "css", "js", "db",
    "db-wal", "db-shm", "ini",
];

pub fn gather(paths: &[PathBuf]) -> Delivery {
    let mut gathered = Gathered::default();
    paths.iter().for_each(|path| gathered.take(path));
    let mut delivery = Delivery::read(gathered.inputs);
    for message in gathered.messages {
        delivery.note(message);
    }
    delivery
}

#[derive(Default)]
struct Gathered {
    inputs: Vec<Input>,
    messages: Vec<Message>,
}

impl Gathered {
    /// How many files were read or refused so far.
    fn met(&self) -> usize {
        let is_error = |message: &&Message| message.severity == Severity::Error;
        self.inputs.len() + self.messages.iter().filter(is_error).count()
    }

    fn take(&mut self, path: &Path) {
        let before = self.met();
        let taken = if path == Path::new("-") {
            self.read("standard input", io::stdin())
        } else if path.is_dir() {
            self.take_folder(path)
        } else {
            self.take_file(path)
        };
        match taken {
            Err(error) => self.note(
                Severity::Error,
                path,
                format!("It cannot be read: {error}. Check the path."),
            ),
            Ok(()) if self.met() == before => self.note(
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
