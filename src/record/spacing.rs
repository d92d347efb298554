//! The only changes made to a field's text, so that every form of a record gives the same record.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::text::one_line;

/// Trims the text and ends its lines with a line feed alone.
pub fn tidy(text: &str) -> String {
    let text = text.trim();
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// The lines that hold something, each with its spacing evened.
pub fn lines(text: &str) -> impl Iterator<Item = String> {
    text.split(['\n', '\r'])
        .map(one_line)
        .filter(|line| !line.is_empty())
}

/// Full-width digits and signs, as East Asian keyboards give them, in ASCII. For parsing only.
pub fn narrow(text: &str) -> String {
    let narrow = |c: char| {
        if ('！'..='～').contains(&c) {
            char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c)
        } else {
            c
        }
    };
    text.chars().map(narrow).collect()
}

/// One form for texts that differ only in how Unicode spells their accents. For comparing only.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfc().collect()
    }
}
