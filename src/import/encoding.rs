//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Batch;

/// The text, with a line feed alone at the end of each line.
pub fn decode<'a>(bytes: &'a [u8], batch: &mut Batch) -> Option<Cow<'a, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(bytes.get(mark..)?);
    let line_of = |wanted: fn(char) -> bool| {
        format!(
            "line {}",
            text.split('\n')
                .position(|line| line.contains(wanted))
                .unwrap_or(0)
                + 1
        )
    };
    if text.chars().take(1024).any(|c| c == '\0') {
        batch.error(
            "",
            "This is not text, a workbook or a zip. Save the records as CSV (UTF-8) or XLSX.",
        );
        return None;
    }
    if damaged {
        let name = encoding.name();
        let text = format!(
            "The file is {name}, but a character here is not: it is damaged, cut off or in mixed encodings. Save it again as UTF-8."
        );
        batch.error(line_of(|c| c == char::REPLACEMENT_CHARACTER), text);
        return None;
    }
    if encoding == WINDOWS_1252 {
        let text = "The file is not UTF-8, so it was read as Windows-1252 (Western European). If accented letters look wrong, save it as UTF-8 and import it again.";
        batch.warning(line_of(|c| !c.is_ascii()), text);
    }
    Some(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    })
}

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
