//! What a text held when someone read it, as hashes that copy nothing.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Folded, short_hash};
use crate::text::Span;

/// A hash of each stretch between two stops, joined by spaces. Neither case nor line breaks move a stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen(String);

/// How a text stands to the one that was read.
pub struct Since {
    /// The stretches that the reader never saw.
    pub gained: Vec<Span>,
    pub has_lost: bool,
}

fn stretches(text: &Folded) -> Vec<(Span, String)> {
    let stops =
        (0..text.len()).filter(|&at| matches!(text.token(at), "." | "!" | "?" | "。" | "।"));
    let (mut found, mut start) = (Vec::new(), 0);
    for end in stops.chain([text.len()]) {
        let letters = text.letters(start..end);
        if letters.contains(char::is_alphanumeric) {
            found.push((text.span(start..end), short_hash(letters)[..8].to_owned()));
        }
        start = end + 1;
    }
    found
}

impl Seen {
    pub fn of(text: &Folded) -> Self {
        Self(stretches(text).into_iter().map(|(_, hash)| hash).join(" "))
    }

    pub fn since(&self, text: &Folded) -> Since {
        let then = self.0.split_whitespace().sorted_unstable().collect_vec();
        let (mut kept, mut gained) = (vec![false; then.len()], Vec::new());
        for (span, hash) in stretches(text) {
            let first = then.partition_point(|own| **own < *hash);
            let alike = first..then.partition_point(|own| **own <= *hash);
            if alike.is_empty() {
                gained.push(span);
            }
            kept[alike].fill(true);
        }
        Since {
            gained,
            has_lost: kept.contains(&false),
        }
    }
}
