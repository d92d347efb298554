//! Bytes to drafts and located messages, one file a format.

mod batch;
mod bundle;
mod cells;
mod dump;
mod encoding;
mod exported;
mod html;
mod json;
mod lines;
mod message;
mod portal;
mod ruleset;
mod sheet;
#[cfg(test)]
mod tests;

pub use batch::{Batch, Draft, MAX_FIELD_BYTES};
pub use exported::Exported;
pub use message::{Message, Severity, excerpt};
pub use sheet::reviews::{ReviewCell, ReviewRow};

/// The largest file that is read, and the most that a zip or a workbook may hold once unpacked.
pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

const FORMS: &str = "Ludarium reads pages of the Ludii portal (text or HTML), the Ludii database (.sql or .zip), \
    sheets with the columns id and game (CSV, TSV or XLSX), JSON, JSON Lines, ruleset files, \
    and review sheets with the columns id, words and verdict.";

/// Reads a file of any known form, which is recognised by its content. The name is for messages.
pub fn read(name: &str, bytes: &[u8]) -> Batch {
    let mut batch = Batch::new(name);
    if bytes.len() as u64 > MAX_FILE_BYTES {
        batch.error(
            "",
            "The file is past the limit of 256 MiB. Split it into smaller files.",
        );
    } else if bundle::recognise(bytes) {
        bundle::read(bytes, &mut batch);
    } else if let Err(Unknown(why)) = read_text(bytes, &mut batch) {
        batch.error("", format!("{why} {FORMS}"));
    }
    batch.finish()
}

/// Why a file is of no form that can be read.
struct Unknown(&'static str);

fn read_text(bytes: &[u8], batch: &mut Batch) -> Result<(), Unknown> {
    let decoded = encoding::decode(bytes)?;
    batch.file_bytes += bytes.len();
    let text = unfenced(&decoded.text);
    // Forms that are known by their first characters come first: the others may quote anything in their text.
    let reader: fn(&str, &mut Batch) = match text.trim_start() {
        "" => return Err(Unknown("The file is empty.")),
        // A sheet's cells may hold anything, since an export keeps every text as it is.
        _ if encoding::looks_binary(text) && !sheet::delimited::recognise(text) => {
            return Err(Unknown("This file is not text."));
        }
        start if json::recognise(start) => json::read,
        start if html::recognise(start) => html::read,
        _ if sheet::delimited::recognise(text) => sheet::delimited::read,
        _ if dump::recognise(text) => dump::read,
        _ if ruleset::recognise(text) => ruleset::read,
        _ if portal::recognise(text) => portal::read,
        _ if sheet::delimited::resembles(text) => sheet::delimited::read,
        _ => return Err(Unknown("No record was found in this file.")),
    };
    decoded.report(batch);
    reader(text, batch);
    Ok(())
}

/// As much of a text as is searched for the marks of its form.
fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(64 * 1024)]
}

/// A text that was copied with the Markdown fence around it, without that fence. Its lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text
        .strip_prefix("```")
        .and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.map_or(text, |inside| {
        inside.trim_start_matches(|c: char| c.is_ascii_alphabetic())
    })
}
