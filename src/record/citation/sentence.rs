//! Where the parts of a reference end. A full stop may also close an initial or an abbreviation.

use crate::record::author::is_initials;

const ABBREVIATIONS: &str =
    "bd bros ca co dr ed eds ft inc jr ltd mr mrs mt no nr pp pt st ste trans transl vol vols";

/// Each way to cut the text into a first part and the rest. A question keeps its mark.
pub fn cuts(text: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    text.match_indices(['.', '?', '!'])
        .filter_map(|(at, mark)| {
            let (before, after) = (&text[..at], &text[at + 1..]);
            // “Pits.Leeds” is a slip, and “example.org” is not.
            let is_slip =
                before.ends_with(char::is_lowercase) && after.starts_with(char::is_uppercase);
            let ends = (after.starts_with(' ') || is_slip) && !after.trim().is_empty();
            match mark {
                _ if !ends => None,
                "." => (!is_abbreviated(before)).then(|| (before, after.trim())),
                _ => Some((&text[..=at], after.trim())),
            }
        })
}

/// Whether a full stop after this text would belong to its last word.
fn is_abbreviated(text: &str) -> bool {
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(16))..];
    let word = tail.rsplit([' ', '(']).next().unwrap_or_default();
    let is_letter = word.len() == 1 && word.starts_with(char::is_lowercase);
    is_letter
        || is_initials(word)
        || (ABBREVIATIONS.split(' ')).any(|own| own.eq_ignore_ascii_case(word))
}

/// A part without the punctuation that closes it, if it has a word.
pub fn words(text: &str) -> Option<String> {
    let text = text.trim().trim_end_matches([',', ':', ';', ' ']);
    let bare = text.trim_end_matches(['.', ' ']);
    let is_numeral = bare.ends_with([' ', 'I', 'V', 'X']) && !bare.ends_with(". V");
    let kept = match text.strip_suffix('.') {
        Some(word) if is_abbreviated(word) && !is_numeral => text,
        _ => bare,
    };
    let letters = kept.matches(char::is_alphabetic).count();
    (letters > 2 || (letters > 0 && !kept.contains(char::is_numeric))).then(|| kept.to_owned())
}
