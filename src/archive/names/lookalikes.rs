//! Names that may be two spellings of one.

use itertools::Itertools;

use crate::archive::catalogue::{Catalogue, Facet, Value};
use crate::text::fold;

const MOST_PAIRS: usize = 200;
/// Each name is set against so many of those that follow it, in order of their starts and of their ends.
const NEIGHBOURS: usize = 3;
/// Comparing two texts takes the square of their length.
const LETTERS_COMPARED: usize = 300;

/// Pairs of a spelling and the name that it may be joined to, which is the one with more records.
pub fn lookalikes(catalogue: &Catalogue, kind: Facet) -> Vec<[&Value; 2]> {
    let values = catalogue.values(kind);
    let folded = |own: &Value| {
        fold::squashed(&own.text)
            .chars()
            .take(LETTERS_COMPARED)
            .collect()
    };
    let texts: Vec<String> = values.iter().map(folded).collect();
    let are_alike = |&(one, other): &(usize, usize)| {
        // Two games or works that are numbered apart are two.
        let digits = |at: usize| values[at].text.matches(char::is_numeric).collect_vec();
        let is_cited_alike =
            || kind == Facet::Source && values[one].short() == values[other].short();
        let (text, other_text) = (&texts[one], &texts[other]);
        let length = text.chars().count();
        let most = match kind {
            Facet::Game => usize::from(length >= 5),
            _ => length / 15,
        };
        length > 0
            && length.abs_diff(other_text.chars().count()) <= most
            && (is_cited_alike() || digits(one) == digits(other))
            && strsim::osa_distance(text, other_text) <= most
            && volume(&values[one].text) == volume(&values[other].text)
    };
    let by_start = (0..values.len()).sorted_by_key(|&at| &texts[at]);
    let by_end = (0..values.len())
        .sorted_by(|&one, &other| texts[one].chars().rev().cmp(texts[other].chars().rev()));
    let mut pairs = Vec::new();
    for order in [by_start.collect_vec(), by_end.collect_vec()] {
        for (place, &one) in order.iter().enumerate() {
            let near = order[place + 1..].iter().take(NEIGHBOURS);
            pairs.extend(near.map(|&other| (one.min(other), one.max(other))));
        }
    }
    let alike = pairs.into_iter().sorted().dedup().filter(are_alike);
    alike
        .take(MOST_PAIRS)
        .map(|(one, other)| match (&values[one], &values[other]) {
            (one, other) if one.records < other.records => [one, other],
            (one, other) => [other, one],
        })
        .collect()
}

/// The word after “volume”, which may be a Roman numeral.
fn volume(text: &str) -> Option<String> {
    let words = fold::key(text);
    let is_volume = |word: &str| ["vol", "volume", "band", "bd", "tome", "part"].contains(&word);
    let mut after = words.split(' ').skip_while(|word| !is_volume(word));
    after.nth(1).map(str::to_owned)
}
