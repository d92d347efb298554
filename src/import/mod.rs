//! Bytes to records and located messages, one file a format.

mod batch;
pub mod bundle;
mod cells;
mod census;
mod dump;
mod encoding;
mod exported;
pub mod folder;
pub mod folding;
mod form;
mod html;
pub mod intake;
mod json;
mod layout;
pub mod likeness;
pub mod limits;
mod lines;
mod message;
mod metered;
mod notices;
mod package;
mod portal;
mod records;
mod ruleset;
mod sheet;
mod strays;
#[cfg(test)]
mod tests;
mod unsaid;
mod window;
mod zipped;

use std::io::{self, Read};

pub use batch::{Batch, MAX_RECORDS};
pub use dump::DATABASE;
pub use encoding::decode;
pub use exported::Exported;
pub use layout::{Choices, Layout};
pub use message::{Message, Severity, excerpt};
pub use records::{FileRecord, Stub};
pub use sheet::MAX_CELLS;
pub use sheet::reviews::{ReviewCell, ReviewRow};

use self::form::{Form, Opening, Unknown};

/// The most that is read of a file, or of what a zip or a workbook holds. What is passed over does not count.
pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// Why a file was refused before its records were read.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("The file is past the limit of 256 MiB. Split it into smaller files.")]
    TooLarge,
    #[error("{0}")]
    Because(String),
    #[error("It cannot be read: {0}.")]
    Unreadable(#[from] io::Error),
}

/// Reads a file of any known form, which is recognised by its content. The name is for messages.
pub fn read(name: &str, bytes: &[u8], choices: &Choices) -> Batch {
    let mut batch = Batch::new(name, choices);
    if let Err(refusal) = read_file(bytes, &mut batch) {
        batch.error("", refusal.to_string());
    }
    batch.finish()
}

fn read_file(bytes: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
    let (opening, size) = (Opening::read(&mut &*bytes)?, bytes.len() as u64);
    if opening.form == Some(Form::Zip) {
        zipped::read(bytes, batch)
    } else if opening.streamed() == Some(Form::Dump) {
        read_dump(&mut &*bytes, batch)
    } else if size > MAX_FILE_BYTES {
        Err(Refusal::TooLarge)
    } else {
        census::check(&opening, size, &mut &*bytes, &batch.choices)?;
        read_text(bytes, batch)
    }
}

fn read_dump(source: &mut dyn Read, batch: &mut Batch) -> Result<(), Refusal> {
    let mut wanted = dump::sift(source)?;
    batch.file_bytes += wanted.len();
    // Done here, it spares the decoder a copy.
    encoding::unify_line_ends(&mut wanted);
    let decoded = decode(&wanted);
    decoded.report(batch);
    dump::read(form::unfenced(&decoded.text), batch);
    Ok(())
}

fn read_text(bytes: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
    let unknown = |Unknown(why)| Refusal::Because(format!("{why} {}", form::KNOWN));
    form::of_bytes(bytes).transpose().map_err(unknown)?;
    let decoded = decode(bytes);
    let text = form::unfenced(&decoded.text);
    let form = form::of_text(text).map_err(unknown)?;
    batch.file_bytes += bytes.len();
    decoded.report(batch);
    match form {
        Form::Json => json::read(text, batch),
        Form::Html => html::read(text, batch),
        Form::Sheet | Form::LikelySheet => sheet::delimited::read(text, batch),
        Form::Dump => dump::read(text, batch),
        Form::Ruleset => ruleset::read(text, batch),
        Form::Portal => portal::read(text, batch),
        Form::Zip => zipped::read(bytes, batch)?,
    }
    Ok(())
}

/// As much of a text as is searched for the marks of its form.
fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(64 * 1024)]
}
