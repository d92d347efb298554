//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Batch, Unknown};

const OTHER_FORMS: [(&[u8], &str); 5] = [
    (
        b"\xd0\xcf\x11\xe0",
        "This is an old or password-protected Office file: save it as XLSX, with no password.",
    ),
    (
        b"\x1f\x8b",
        "This file is packed with gzip: unpack it first.",
    ),
    (b"%PDF", "This is a PDF."),
    (b"{\\rtf", "This is rich text: save it as plain text."),
    (
        b"SQLite format 3",
        "This is an SQLite database: export its records first.",
    ),
];

pub struct Decoded<'a> {
    /// With a line feed alone at the end of each line.
    pub text: Cow<'a, str>,
    encoding: &'static Encoding,
    damaged: bool,
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Unknown> {
    if let Some((_, what)) = OTHER_FORMS
        .iter()
        .find(|(start, _)| bytes.starts_with(start))
    {
        return Err(Unknown(what));
    }
    let (text, encoding, damaged) = unmarked(bytes).decode(bytes);
    let text = if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    };
    Ok(Decoded {
        text,
        encoding,
        damaged,
    })
}

pub fn looks_binary(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(1024)];
    start.matches('\0').count() * 8 > start.len()
}

impl Decoded<'_> {
    pub fn report(&self, batch: &mut Batch) {
        let line_of = |wanted: fn(char) -> bool| {
            format!(
                "line {}",
                self.text
                    .split('\n')
                    .position(|line| line.contains(wanted))
                    .unwrap_or(0)
                    + 1
            )
        };
        if self.damaged {
            let name = self.encoding.name();
            let text = format!(
                "The file is {name}, but a character here is not: it is damaged, cut off or in mixed encodings. Save it again as UTF-8."
            );
            batch.error(line_of(|c| c == char::REPLACEMENT_CHARACTER), text);
        } else if self.encoding == WINDOWS_1252 {
            let text = "The file is not UTF-8, so it was read as Windows-1252 (Western European). If accented letters look wrong, save it as UTF-8 and import it again.";
            batch.warning(line_of(|c| !c.is_ascii()), text);
        }
    }
}

/// The encoding of a file that has no byte-order mark.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        // Text in a one-byte encoding seldom holds a well-formed UTF-8 letter, so this is UTF-8 with damage.
        _ if bytes
            .utf8_chunks()
            .map(|chunk| balance(&chunk))
            .sum::<isize>()
            >= 0 =>
        {
            UTF_8
        }
        _ => WINDOWS_1252,
    }
}

/// Well-formed letters beyond ASCII, less ill-formed ones.
fn balance(chunk: &std::str::Utf8Chunk) -> isize {
    chunk
        .valid()
        .chars()
        .filter(|c| !c.is_ascii())
        .count()
        .cast_signed()
        - isize::from(!chunk.invalid().is_empty())
}
