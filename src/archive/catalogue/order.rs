//! The order of ids and names, and keeping a list in it.

use itertools::Itertools;

use crate::text::fold;

/// Sorts without regard to case or accents, and puts 9 before 10. Only equal texts have equal keys.
pub fn natural_key(text: &str) -> (String, String) {
    let mut key = String::new();
    for (digits, run) in &fold::key(text).chars().chunk_by(char::is_ascii_digit) {
        let run: String = run.collect();
        if digits {
            key.push_str(&format!("{:03}", run.len()));
        }
        key.push_str(&run);
    }
    (key, text.to_owned())
}

/// Adds items to a list that is in order. Keys are costly, so few of the list's are worked out.
pub fn merged<T, K: Ord>(mut sorted: Vec<T>, mut added: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    added.sort_by_cached_key(&key);
    if added.is_empty() {
        return sorted;
    }
    let mut merged = Vec::with_capacity(sorted.len() + added.len());
    let mut rest = sorted.drain(..);
    for item in added {
        let own = key(&item);
        let before = rest.as_slice().partition_point(|other| key(other) < own);
        merged.extend(rest.by_ref().take(before));
        merged.push(item);
    }
    merged.extend(rest);
    merged
}
