//! Reads the files, folders and standard input that an import names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::archive::importing::{Delivery, Input};
use crate::import::folder::{self, Folder};
use crate::import::{Choices, Message, Refusal, Severity, bundle, intake};

pub fn gather(paths: &[PathBuf], choices: Choices) -> Delivery {
    let mut gathered = Gathered {
        choices,
        ..Gathered::default()
    };
    paths.iter().for_each(|path| gathered.take(path));
    let mut delivery = Delivery::read(gathered.inputs, gathered.choices);
    for message in gathered.messages {
        delivery.note(message);
    }
    delivery
}

#[derive(Default)]
struct Gathered {
    choices: Choices,
    inputs: Vec<Input>,
    messages: Vec<Message>,
}

impl Gathered {
    fn take(&mut self, path: &Path) {
        let name = if path == Path::new("-") {
            "standard input".into()
        } else {
            path.display().to_string()
        };
        let taken = if path.is_dir() {
            self.take_folder(path)
        } else {
            self.take_file(path, &name)
        };
        match taken {
            Ok(warnings) => self.note(Severity::Warning, &name, warnings),
            Err(refusal @ Refusal::Unreadable(_)) if !path.exists() && path != Path::new("-") => {
                self.note(
                    Severity::Error,
                    &name,
                    [format!("{refusal} Check the path.")],
                );
            }
            Err(refusal) => self.note(Severity::Error, &name, [refusal.to_string()]),
        }
    }

    fn take_folder(&mut self, root: &Path) -> Result<Vec<String>, Refusal> {
        let mut listing = Listing::default();
        listing.add(root, "")?;
        if bundle::root(&listing.paths).is_some() {
            let name = std::path::absolute(root)?
                .components()
                .as_path()
                .with_added_extension("zip");
            self.inputs.push(Input {
                name: name.display().to_string(),
                bytes: bundle::packed(&mut listing)?,
            });
            return Ok(Vec::new());
        }
        let choice = folder::choose(&mut listing)?;
        if choice.files.is_empty() {
            let passed_over = choice.warnings.join(" ");
            let text = format!("The folder holds no file to import. {passed_over}");
            return Err(Refusal::Because(text.trim_end().into()));
        }
        choice
            .files
            .iter()
            .for_each(|&index| self.take(&listing.files[index]));
        Ok(choice.warnings)
    }

    fn take_file(&mut self, path: &Path, name: &str) -> Result<Vec<String>, Refusal> {
        let intake::Taken {
            name,
            bytes,
            warnings,
        } = if path == Path::new("-") {
            intake::stream(name, &mut io::stdin(), &self.choices)?
        } else if path.is_file() {
            intake::file(name, &mut File::open(path)?, &self.choices)?
        } else {
            intake::stream(name, &mut File::open(path)?, &self.choices)?
        };
        self.inputs.push(Input { name, bytes });
        Ok(warnings)
    }

    fn note(&mut self, severity: Severity, file: &str, texts: impl IntoIterator<Item = String>) {
        self.messages.extend(texts.into_iter().map(|text| Message {
            severity,
            file: file.to_owned(),
            place: String::new(),
            text,
        }));
    }
}

/// The files under a folder, in the order of their names.
#[derive(Default)]
struct Listing {
    files: Vec<PathBuf>,
    paths: Vec<String>,
}

impl Listing {
    fn add(&mut self, folder: &Path, from_root: &str) -> io::Result<()> {
        let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if folder::is_clutter(&name) {
                continue;
            }
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type()?.is_dir() {
                self.add(&entry.path(), &format!("{from_root}{name}/"))?;
            } else {
                self.files.push(entry.path());
                self.paths.push(format!("{from_root}{name}"));
            }
        }
        Ok(())
    }
}

impl Folder for Listing {
    fn is_strict(&self) -> bool {
        true
    }

    fn paths(&self) -> &[String] {
        &self.paths
    }

    /// Whatever is not a plain file counts as empty, since opening a pipe could wait for ever.
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        let path = &self.files[index];
        Ok(if path.is_file() {
            Box::new(File::open(path)?)
        } else {
            Box::new(io::empty())
        })
    }
}
