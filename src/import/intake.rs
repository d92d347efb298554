//! Takes a file into memory: all of it or, of a large dump or zip, an extract with only what is read.

use std::fs::File;
use std::io::{self, Read, SeekFrom, Write};

use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::folder::{Choice, Folder, own_name};
use super::form::{Form, Opening};
use super::zipped::{self, Source, Zip};
use super::{Choices, MAX_FILE_BYTES, Refusal, census, dump};

/// Up to this size a file is held, and stored, whole.
const WHOLE_BYTES: u64 = 64 * 1024 * 1024;
/// A stream waits in a temporary file, which an endless one must not fill the disk with.
const MAX_STREAM_BYTES: u64 = 16 * 1024 * 1024 * 1024;

pub struct Taken {
    pub name: String,
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

/// For standard input and pipes, which can be read only once.
pub fn stream(name: &str, source: &mut dyn Read, choices: &Choices) -> Result<Taken, Refusal> {
    let opening = Opening::read(source)?;
    let has_extract = opening.form == Some(Form::Zip) || opening.streamed() == Some(Form::Dump);
    let most = if has_extract {
        MAX_STREAM_BYTES
    } else {
        MAX_FILE_BYTES
    };
    let mut copy = tempfile::spooled_tempfile(4 * 1024 * 1024);
    if io::copy(&mut opening.bytes.chain(source).take(most + 1), &mut copy)? > MAX_STREAM_BYTES {
        return Err(Refusal::Because(
            "The stream is past the limit of 16 GiB. Save it as a file, and import that.".into(),
        ));
    }
    file(name, &mut copy, choices)
}

pub fn file(name: &str, source: &mut dyn Source, choices: &Choices) -> Result<Taken, Refusal> {
    file_within(WHOLE_BYTES, name, source, choices)
}

pub(super) fn file_within(
    whole_bytes: u64,
    name: &str,
    source: &mut dyn Source,
    choices: &Choices,
) -> Result<Taken, Refusal> {
    let size = source.seek(SeekFrom::End(0))?;
    if size > whole_bytes {
        let opening = Opening::read(rewound(source)?)?;
        if opening.streamed() == Some(Form::Dump) {
            let mut bytes = dump::sift(rewound(source)?)?;
            if bytes.len() as u64 != size {
                let label = label(size, source)?;
                bytes.extend(format!("\n-- {label}\n").bytes());
                return Ok(extract(name, bytes, &label, Vec::new()));
            }
        } else if opening.form == Some(Form::Zip) {
            let mut zip = Zip::new(source)?;
            let is_whole = zip.is_document() || zip.bundle_root()?.is_some();
            let choice = (!is_whole).then(|| zip.choose()).transpose()?;
            if let Some(choice) =
                choice.filter(|choice| !choice.dumps.is_empty() || size > MAX_FILE_BYTES)
            {
                let mut repacked = repack(zip, &choice)?;
                let label = label(size, source)?;
                repacked
                    .set_comment(label.as_str())
                    .map_err(io::Error::from)?;
                let bytes = zipped::finished(repacked)?;
                return Ok(extract(name, bytes, &label, choice.warnings));
            }
        } else if size <= MAX_FILE_BYTES {
            census::check(&opening, size, rewound(source)?, choices)?;
        }
    }
    if size > MAX_FILE_BYTES {
        return Err(Refusal::TooLarge);
    }
    let mut bytes = Vec::with_capacity(size as usize);
    rewound(source)?
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    Ok(Taken {
        name: name.to_owned(),
        bytes,
        warnings: Vec::new(),
    })
}

fn rewound(source: &mut dyn Source) -> io::Result<&mut dyn Read> {
    source.rewind()?;
    Ok(source)
}

fn repack(mut zip: Zip, choice: &Choice) -> Result<ZipWriter<File>, Refusal> {
    let (mut repacked, mut room) = (zipped::writer()?, MAX_FILE_BYTES);
    for &index in &choice.files {
        let options = SimpleFileOptions::default();
        repacked
            .start_file(zip.paths()[index].as_str(), options)
            .map_err(io::Error::from)?;
        let size = if choice.dumps.contains(&index) {
            let wanted = dump::sift(&mut zip.open(index)?)?;
            repacked.write_all(&wanted)?;
            wanted.len() as u64
        } else {
            io::copy(&mut zip.open(index)?, &mut repacked)?
        };
        room = room.checked_sub(size).ok_or_else(zipped::too_large)?;
    }
    Ok(repacked)
}

/// What an extract says of the file that it was made from.
fn label(size: u64, source: &mut dyn Source) -> io::Result<String> {
    let (source, mut hash, mut piece) = (rewound(source)?, Sha256::new(), vec![0; 256 * 1024]);
    while let read @ 1.. = source.read(&mut piece)? {
        hash.update(&piece[..read]);
    }
    let hash = hex::encode(hash.finalize());
    Ok(format!(
        "This is what Ludarium reads of a file of {size} bytes, whose SHA-256 is {hash}."
    ))
}

fn extract(name: &str, bytes: Vec<u8>, label: &str, mut warnings: Vec<String>) -> Taken {
    let ending = own_name(name)
        .rfind('.')
        .map_or("", |dot| &own_name(name)[dot..]);
    let name = format!("{} (extract){ending}", &name[..name.len() - ending.len()]);
    warnings.push(format!(
        "The file is too large for the archive to keep whole, so it keeps the extract “{}”, which says: “{label}” Keep the file itself elsewhere.",
        own_name(&name)
    ));
    Taken {
        name,
        bytes,
        warnings,
    }
}
