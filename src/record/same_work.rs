//! Tells a source whose text was mended from another work.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Citation, Source, composed};

/// Each edited source is set against each, so only so many are looked at, and only their openings.
const MOST_EDITED: usize = 40;
const MOST_CHARS: usize = 500;

/// For each source, where the same work stands among the others. No work is found twice.
pub fn counterparts(sources: &[Source], others: &[Source]) -> Vec<Option<usize>> {
    let texts = others.iter().map(|other| composed(&other.text));
    let mut left: HashMap<_, usize> = texts.zip(0..).collect();
    let mut found = sources
        .iter()
        .map(|source| left.remove(&composed(&source.text)))
        .collect_vec();

    // A link that stands as its own source is another link once it is edited.
    let is_named = |&at: &usize| others[at].url.as_ref() != Some(&others[at].text);
    let old = left
        .into_values()
        .filter(is_named)
        .sorted()
        .take(MOST_EDITED);
    let old = old
        .map(|at| (at, Outline::of(&others[at].text)))
        .collect_vec();
    let new = found.iter().positions(Option::is_none).take(MOST_EDITED);
    let new = new
        .map(|at| (at, Outline::of(&sources[at].text)))
        .collect_vec();
    let pairs = new.iter().cartesian_product(&old);
    let pairs = pairs.filter(|((_, new), (_, old))| new.is_same_work(old));
    let closest_first = pairs.sorted_by_cached_key(|((at, new), (other, old))| {
        (
            strsim::levenshtein(&new.text, &old.text),
            at.abs_diff(*other),
        )
    });
    for (&(at, _), &(other, _)) in closest_first {
        if found[at].is_none() && !found.contains(&Some(other)) {
            found[at] = Some(other);
        }
    }
    found
}

/// What a work is known by.
struct Outline {
    text: String,
    words: Vec<String>,
    title: Option<Vec<String>>,
    year: Option<String>,
}

impl Outline {
    fn of(text: &str) -> Self {
        let text: String = composed(text).chars().take(MOST_CHARS).collect();
        let mut numbers = text.split(|c: char| !c.is_ascii_digit());
        Self {
            words: words(&text),
            title: Citation::parse(&text).title.as_deref().map(words),
            year: numbers.find(|number| number.len() == 4).map(str::to_owned),
            text,
        }
    }

    fn is_same_work(&self, other: &Self) -> bool {
        let (added, dropped) = unshared(&self.words, &other.words);
        if added + dropped == 0 {
            return !self.words.is_empty();
        }
        let same_year = self.year == other.year || self.year.is_none() || other.year.is_none();
        let same_author = self
            .words
            .first()
            .zip(other.words.first())
            .is_some_and(|(one, other)| are_alike(one, other));
        let mostly_same = (added + dropped) * 4 <= self.words.len() + other.words.len();
        match self
            .title
            .as_ref()
            .zip(other.title.as_ref())
            .map(|(one, other)| unshared(one, other))
        {
            Some((0, 0)) => same_author || (same_year && mostly_same),
            Some((0, _) | (_, 0)) => same_author && same_year,
            Some(_) => false,
            None => same_year && (mostly_same || (same_author && added.min(dropped) == 0)),
        }
    }
}

/// Without numbers, initials and the letter of a year, which are what is most often mended.
fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_ascii_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphabetic());
    words
        .filter(|word| word.len() > 1)
        .take(MOST_CHARS / 5)
        .map(str::to_owned)
        .collect()
}

/// How many words each has that the other lacks, slips of the pen aside.
fn unshared(one: &[String], other: &[String]) -> (usize, usize) {
    let lacking = |words: &[String], among: &[String]| {
        let is_among = |word: &&String| {
            among.contains(word) || among.iter().any(|other| are_alike(word, other))
        };
        words.len() - words.iter().filter(is_among).count()
    };
    (lacking(one, other), lacking(other, one))
}

fn are_alike(one: &str, other: &str) -> bool {
    let slips = one.len().max(other.len()).min(8) / 4;
    one.len().abs_diff(other.len()) <= slips && strsim::osa_distance(one, other) <= slips
}
