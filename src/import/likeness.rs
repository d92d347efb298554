//! Names that a person cannot tell apart.

use unicode_normalization::UnicodeNormalization;

use crate::record::one_line;

/// The text as it looks: in one Unicode form, with plain spaces and hyphens, and without what is invisible.
pub fn appearance(text: &str) -> String {
    if text.is_ascii() {
        return one_line(text);
    }
    let shown = |letter| match letter {
        '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => None,
        '\u{2010}' | '\u{2011}' => Some('-'),
        letter => Some(letter),
    };
    one_line(&String::from_iter(text.chars().filter_map(shown).nfc()))
}

/// The same for ids that may have been meant as one.
pub fn id_likeness(id: &str) -> String {
    if id.is_ascii() {
        return id.to_ascii_lowercase().replace(' ', "");
    }
    let plain = String::from_iter(appearance(id).nfkc()).to_lowercase();
    plain.replace(' ', "").replace(['–', '—', '−'], "-")
}

/// The same for headings that are one column's.
pub fn heading_likeness(heading: &str) -> String {
    appearance(&heading.replace('_', " ")).to_lowercase()
}
