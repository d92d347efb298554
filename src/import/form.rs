//! Tells a file's form from its content.

use std::io::{self, Read};

use super::{dump, encoding, html, json, portal, ruleset, sheet};

/// As much of a file as is read before it is known whether the rest is wanted.
pub const OPENING_BYTES: usize = 256 * 1024;

pub const KNOWN: &str = "Ludarium reads pages of the Ludii portal (text or HTML), the Ludii database (.sql or .zip), \
    sheets with a row of headings (CSV, TSV or XLSX), JSON, JSON Lines, ruleset files, \
    and review sheets with the columns id, words and verdict.";

#[rustfmt::skip]
const OTHERS: [(&[u8], &str); 5] = [
    (b"\xd0\xcf\x11\xe0", "This is an old or password-protected Office file: save it as XLSX, with no password."),
    (b"\x1f\x8b", "This file is packed with gzip: unpack it first."),
    (b"%PDF", "This is a PDF."),
    (b"{\\rtf", "This is rich text: save it as plain text."),
    (b"SQLite format 3", "This is an SQLite database: export its records first."),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A zip, which a workbook is too.
    Zip,
    Json,
    Html,
    Sheet,
    /// It looks like a sheet, but has no headings id and game.
    LikelySheet,
    Dump,
    Ruleset,
    Portal,
}

/// Why a file is of no form that can be read.
pub struct Unknown(pub &'static str);

/// The start of a file, and what it shows of the whole.
pub struct Opening {
    pub bytes: Vec<u8>,
    pub form: Option<Form>,
    /// Its signs can be found among its bytes, which is not so in UTF-16.
    is_plain: bool,
}

impl Opening {
    pub fn read(source: &mut dyn Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        source.take(OPENING_BYTES as u64).read_to_end(&mut bytes)?;
        let (form, is_plain) = of_bytes(&bytes).map_or_else(
            || {
                // A letter that the cut goes through would pass for another encoding.
                let whole_letters = bytes
                    .iter()
                    .rposition(u8::is_ascii)
                    .filter(|_| bytes.len() == OPENING_BYTES);
                let decoded = encoding::decode(&bytes[..whole_letters.unwrap_or(bytes.len())]);
                (
                    of_text(unfenced(&decoded.text)).ok(),
                    decoded.encoding.is_ascii_compatible(),
                )
            },
            |form| (form.ok(), false),
        );
        Ok(Self {
            bytes,
            form,
            is_plain,
        })
    }

    /// The form, if the file can be gone through as it streams by, without being decoded or held.
    pub fn streamed(&self) -> Option<Form> {
        self.form.filter(|_| self.is_plain)
    }
}

/// The form of a file that is known by its first bytes, and so is not text.
pub fn of_bytes(bytes: &[u8]) -> Option<Result<Form, Unknown>> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return Some(Ok(Form::Zip));
    }
    let other = OTHERS.iter().find(|(start, _)| bytes.starts_with(start));
    other.map(|(_, what)| Err(Unknown(what)))
}

pub fn of_text(text: &str) -> Result<Form, Unknown> {
    // Forms that are known by their first characters come first: the others may quote anything in their text.
    Ok(match text.trim_start() {
        "" => return Err(Unknown("The file is empty.")),
        // A sheet's cells may hold anything, since an export keeps every text as it is.
        _ if looks_binary(text) && !sheet::delimited::recognise(text) => {
            return Err(Unknown(
                "This file is not text. If it is meant to be, save it as UTF-8.",
            ));
        }
        start if json::recognise(start) => Form::Json,
        start if html::recognise(start) => Form::Html,
        _ if sheet::delimited::recognise(text) => Form::Sheet,
        _ if dump::recognise(text) => Form::Dump,
        _ if ruleset::recognise(text) => Form::Ruleset,
        _ if portal::recognise(text) => Form::Portal,
        _ if sheet::delimited::resembles(text) => Form::LikelySheet,
        _ => return Err(Unknown("No record was found in this file.")),
    })
}

fn looks_binary(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(1024)];
    start.matches('\0').count() * 8 > start.len()
}

/// A text that was copied with the Markdown fence around it, without that fence. Its lines keep their numbers.
pub fn unfenced(text: &str) -> &str {
    let inside = text
        .strip_prefix("```")
        .and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.map_or(text, |inside| {
        inside.trim_start_matches(|c: char| c.is_ascii_alphabetic())
    })
}
