//! The secret that a hosted server asks for.

use itertools::Itertools;

pub const VARIABLE: &str = "LUDARIUM_MODEL_KEY";

/// A word that shares so many characters in a row with the key gives part of it away.
const TELLING: usize = 8;

/// Has no `Debug`, so that it cannot be logged. Empty if there is none.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    pub fn new(typed: &str) -> Result<Self, String> {
        let key = typed.trim().trim_matches(['"', '\'']);
        let key = key.strip_prefix("Bearer ").unwrap_or(key);
        if key.bytes().all(|byte| byte.is_ascii_graphic()) {
            Ok(Self(key.to_owned()))
        } else {
            Err(format!(
                "{VARIABLE} holds a space or another character that no key has. Copy it again."
            ))
        }
    }

    pub fn header(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("Bearer {}", self.0))
    }

    pub fn censor(&self, text: &str) -> String {
        let Self(key) = self;
        let tells = |word: &str| match key.len() {
            0 => false,
            // Local servers take any key, and one such as "x" is in many words by chance.
            1..TELLING => word.match_indices(key.as_str()).any(|(at, _)| {
                !word[..at].ends_with(char::is_alphanumeric)
                    && !word[at + key.len()..].starts_with(char::is_alphanumeric)
            }),
            length => (0..=length - TELLING).any(|at| word.contains(&key[at..at + TELLING])),
        };
        text.split_whitespace()
            .map(|word| if tells(word) { "[key]" } else { word })
            .join(" ")
    }
}
