//! Regular expressions that are part of the program.

use regex::Regex;

pub fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("our own patterns are valid")
}
