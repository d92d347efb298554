//! Addresses for games and sources. They depend on the text alone, so they are the same in every archive.

use itertools::Itertools;
use sha2::{Digest, Sha256};

const MAX_LENGTH: usize = 60;
/// Words that a title leaves in lower case. Addresses are cited: never change this list.
const SMALL_WORDS: [&str; 10] = ["a", "al", "and", "de", "del", "el", "in", "la", "of", "the"];

/// `sher-bakar` for “Sher Bakar”. A name that its words do not spell out gets a hash after two hyphens.
pub fn game_slug(name: &str) -> String {
    let words = ascii_words(name);
    if !words.is_empty() && title(&words) == name {
        words
    } else {
        format!(
            "{}--{}",
            if words.is_empty() { "game" } else { &words },
            short_hash(name)
        )
    }
}

/// Lower-case ASCII letters and digits, with a hyphen between words.
pub fn ascii_words(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(text, " ")
        .replace(['\'', '`'], "")
        .to_ascii_lowercase();
    let mut words = ascii
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .join("-");
    words.truncate(MAX_LENGTH);
    words.trim_end_matches('-').to_owned()
}

pub fn short_hash(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..4])
}

fn title(slug: &str) -> String {
    let capitalise = |(index, word): (usize, &str)| match word.split_at_checked(1) {
        Some((first, rest)) if index == 0 || !SMALL_WORDS.contains(&word) => {
            first.to_ascii_uppercase() + rest
        }
        _ => word.to_owned(),
    };
    slug.split('-').enumerate().map(capitalise).join(" ")
}
