//! Where in a text some words stand, and how to find them again.

mod finding;

use std::ops::Range;

use sha2::{Digest, Sha256};

pub use finding::{carry, find, same};

/// Both kinds take a run of white space as one space, and ignore it at either end of the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// The first place where these words occur.
    Words(String),
    /// Characters counted from 0, the end excluded, in a field with this [`fingerprint`].
    Position {
        characters: Range<usize>,
        fingerprint: String,
    },
}

impl Anchor {
    /// The bytes of `field` that are meant, or `None` if the anchor is stale.
    pub fn locate(&self, field: &str) -> Option<Range<usize>> {
        let plain = collapsed(field);
        let characters = match self {
            Anchor::Words(words) => {
                let words = collapsed(words);
                let start = plain[..plain.find(&words)?].chars().count();
                start..start + words.chars().count()
            }
            Anchor::Position {
                characters,
                fingerprint,
            } => (short_hash(&plain) == *fingerprint).then(|| characters.clone())?,
        };
        let mut after_space = true;
        let mut kept = field.char_indices().filter(|(_, letter)| {
            let repeated = after_space && letter.is_whitespace();
            after_space = letter.is_whitespace();
            !repeated
        });
        let first = kept.nth(characters.start)?;
        let (last, letter) = if characters.len() > 1 {
            kept.nth(characters.len() - 2)?
        } else {
            first
        };
        Some(first.0..last + letter.len_utf8())
    }

    /// The words meant: from the field if there is one, or else as the ruleset copies them.
    pub fn words<'a>(&'a self, field: Option<&'a str>) -> Option<&'a str> {
        match (field, self) {
            (Some(field), _) => field.get(self.locate(field)?),
            (None, Anchor::Words(words)) => Some(words),
            (None, Anchor::Position { .. }) => None,
        }
    }
}

/// The first 12 hexadecimal digits of the SHA-256 of a field, with its white space collapsed.
pub fn fingerprint(field: &str) -> String {
    short_hash(&collapsed(field))
}

pub fn collapsed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn short_hash(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..6])
}
