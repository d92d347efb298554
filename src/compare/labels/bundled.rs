//! The labels that come with the program. A record's line is parsed only when it is compared.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Labelling;

pub const BY: &str = "model-labelled, bundled with Ludarium";

/// Each line is a record's id, a tab, and its labels as JSON.
static LINES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../../labels/corpus.tsv").lines();
    lines.filter_map(|line| line.split_once('\t')).collect()
});

impl Labelling {
    pub fn is_bundled(id: &str) -> bool {
        LINES.contains_key(id)
    }

    pub fn bundled(id: &str) -> Option<Self> {
        Self::from_json(BY.to_owned(), LINES.get(id)?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bundled_line_can_be_read() {
        assert_eq!(LINES.len(), 235);
        for id in LINES.keys() {
            assert!(Labelling::bundled(id).is_some(), "{id}");
        }
    }
}
