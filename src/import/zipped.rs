//! Zips: the published database, a data package or a bundle of our own, a workbook, or a folder of files.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use zip::{ZipArchive, ZipWriter};

use super::folder::{self, Choice, Folder, own_name};
use super::form::{self, Form, Opening};
use super::metered::Metered;
use super::{Batch, MAX_FILE_BYTES, Refusal, bundle, census, read_dump, read_text, sheet};

/// Enough for the list of 50,000 files.
const MAX_LIST_BYTES: u64 = 8 * 1024 * 1024;

pub trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

pub struct Zip<'a> {
    archive: ZipArchive<Metered<&'a mut dyn Source>>,
    paths: Vec<String>,
}

impl<'a> Zip<'a> {
    pub fn new(source: &'a mut dyn Source) -> Result<Self, Refusal> {
        let (source, allowance) = Metered::new(
            source,
            MAX_LIST_BYTES,
            "its list of files is missing, or past the limit of 8 MiB",
        );
        let archive = ZipArchive::new(source).map_err(damaged)?;
        allowance.set(u64::MAX);
        let names =
            (0..archive.len()).map(|index| archive.name_for_index(index).and_then(Result::ok));
        let paths = names
            .map(|name| name.unwrap_or_default().replace('\\', "/"))
            .collect();
        Ok(Self { archive, paths })
    }

    /// Whether it is one document of an office program, and not a folder.
    pub fn is_document(&self) -> bool {
        let marks = ["xl/workbook.xml", "[Content_Types].xml", "mimetype"];
        self.paths.iter().any(|path| marks.contains(&path.as_str()))
    }

    /// Where in it a bundle lies, if one does that is within the limit.
    pub fn bundle_root(&self) -> Result<Option<String>, Refusal> {
        let sizes = (0..self.paths.len()).map(|index| u128::from(self.size(index)));
        match bundle::root(&self.paths) {
            Some(_) if sizes.sum::<u128>() > MAX_FILE_BYTES.into() => Err(bundle::too_large()),
            root => Ok(root),
        }
    }

    /// A file's size once unpacked. No more is ever unpacked of it.
    pub fn size(&self, index: usize) -> u64 {
        self.archive
            .by_index_data(index)
            .map_or(0, |entry| entry.size())
    }

    /// The files to read, if they are within the limit together.
    pub fn choose(&mut self) -> Result<Choice, Refusal> {
        let choice = folder::choose(self)?;
        let whole = choice
            .files
            .iter()
            .filter(|index| !choice.dumps.contains(index));
        if whole
            .map(|&index| u128::from(self.size(index)))
            .sum::<u128>()
            > MAX_FILE_BYTES.into()
        {
            Err(too_large())
        } else if !choice.files.is_empty() {
            Ok(choice)
        } else if (0..self.paths.len()).any(|index| self.size(index) > MAX_FILE_BYTES) {
            Err(too_large())
        } else {
            let passed_over: String = choice
                .warnings
                .iter()
                .flat_map(|text| [text, " "])
                .collect();
            Err(Refusal::Because(format!(
                "No record was found in this zip. {passed_over}{}",
                form::KNOWN
            )))
        }
    }
}

impl Folder for Zip<'_> {
    fn is_strict(&self) -> bool {
        false
    }

    fn paths(&self) -> &[String] {
        &self.paths
    }

    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        let member = self.archive.by_index(index)?;
        let size = member.size();
        let (member, _) = Metered::new(member, size, "a file in it is larger than it says");
        Ok(Box::new(member))
    }
}

pub fn read(bytes: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
    let mut source = Cursor::new(bytes);
    let mut zip = Zip::new(&mut source)?;
    if zip.is_document() {
        return sheet::workbook::read(zip, batch);
    }
    if let Some(root) = zip.bundle_root()? {
        return bundle::read(&mut zip, &root, batch);
    }
    let choice = zip.choose()?;
    for warning in choice.warnings {
        batch.warning("", warning);
    }
    for index in choice.files {
        let path = zip.paths[index].clone();
        batch.within(own_name(&path), |batch| {
            match read_member(&mut zip, index, batch) {
                Err(Refusal::Unreadable(error)) => batch.error("", damaged(error).to_string()),
                Err(refusal) => batch.error("", refusal.to_string()),
                Ok(()) => {}
            }
        });
        if batch.file_bytes as u64 > MAX_FILE_BYTES {
            return Err(too_large());
        } else if batch.is_full() {
            break;
        }
    }
    Ok(())
}

fn read_member(zip: &mut Zip, index: usize, batch: &mut Batch) -> Result<(), Refusal> {
    let opening = Opening::read(&mut zip.open(index)?)?;
    if opening.streamed() == Some(Form::Dump) {
        return read_dump(&mut zip.open(index)?, batch);
    }
    census::check(
        &opening,
        zip.size(index),
        &mut zip.open(index)?,
        &batch.choices,
    )?;
    let mut bytes = Vec::new();
    zip.open(index)?.read_to_end(&mut bytes)?;
    if opening.form != Some(Form::Zip) {
        return read_text(&bytes, batch);
    }
    let mut source = Cursor::new(&bytes[..]);
    match Zip::new(&mut source)? {
        inner if inner.is_document() => sheet::workbook::read(inner, batch),
        _ => Err(Refusal::Because(
            "This is a zip inside a zip. Unpack the outer one first.".into(),
        )),
    }
}

/// Every zip of ours is put together in a file, since the library is compiled anew for each type that it writes to.
pub fn writer() -> io::Result<ZipWriter<File>> {
    Ok(ZipWriter::new(tempfile::tempfile()?))
}

pub fn finished(zip: ZipWriter<File>) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (zip.finish()?, Vec::new());
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn too_large() -> Refusal {
    Refusal::Because(
        "Unpacked, this file is past the limit of 256 MiB. Split it into smaller files.".into(),
    )
}

pub fn damaged(error: impl std::fmt::Display) -> Refusal {
    Refusal::Because(format!(
        "This zip or workbook cannot be unpacked ({error}). It may be cut off, damaged or locked with a password: download or save it again."
    ))
}
