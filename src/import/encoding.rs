//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::Batch;

/// The detector is slow, so it is shown only this much beyond a file's plain ASCII start.
const SAMPLE_BYTES: usize = 64 * 1024;

pub struct Decoded<'a> {
    /// With a line feed alone at the end of each line.
    pub text: Cow<'a, str>,
    pub(super) encoding: &'static Encoding,
    damaged: bool,
}

pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let sample = bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    let (mut text, encoding, damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\r') {
        let mut bytes = text.into_owned().into_bytes();
        unify_line_ends(&mut bytes);
        text = (String::from_utf8(bytes).expect("only line ends were changed")).into();
    }
    Decoded {
        text,
        encoding,
        damaged,
    }
}

/// In place, for text in any encoding that ASCII is a part of.
pub(super) fn unify_line_ends(bytes: &mut Vec<u8>) {
    let mut follows_return = false;
    bytes.retain_mut(|byte| {
        let is_second_half = follows_return && *byte == b'\n';
        follows_return = *byte == b'\r';
        if follows_return {
            *byte = b'\n';
        }
        !is_second_half
    });
}

impl Decoded<'_> {
    pub(super) fn report(&self, batch: &mut Batch) {
        let line_of = |wanted: fn(char) -> bool| {
            let before = self.text.split('\n').position(|line| line.contains(wanted));
            format!("line {}", before.unwrap_or(0) + 1)
        };
        let name = self.encoding.name();
        if self.damaged {
            let text = format!(
                "The file is {name}, but a character here is not: it is damaged, cut off or in mixed encodings. Save it again as UTF-8."
            );
            batch.error(line_of(|c| c == char::REPLACEMENT_CHARACTER), text);
        } else if self.encoding.output_encoding() != UTF_8 {
            let text = format!(
                "The file is not UTF-8, so its encoding had to be guessed, and it was read as {name}. If any letters look wrong, save it as UTF-8 and import it again."
            );
            batch.warning(line_of(|c| !c.is_ascii()), text);
        }
    }
}
