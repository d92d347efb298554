//! Finds the few words of a difference that cannot both hold.

use itertools::Itertools;

use crate::compare::{Passage, Words};
use crate::ruleset::Text;
use crate::text::Span;

fn both(
    described: impl IntoIterator<Item = Span>,
    quoted: impl IntoIterator<Item = Span>,
) -> Vec<Passage> {
    let on = |side| move |span| Passage { side, span };
    let described = described.into_iter().map(on(Text::Description));
    described
        .chain(quoted.into_iter().map(on(Text::Quotation)))
        .collect()
}

/// These words, or only their numerals if some differ.
pub fn among(described: &[Words], quoted: &[Words]) -> Vec<Passage> {
    let spans = |words: &[Words]| words.iter().map(|own| own.span).collect_vec();
    of_numerals(described, quoted).unwrap_or_else(|| both(spans(described), spans(quoted)))
}

/// The words that a reason quotes from each text, or failing those the numerals that differ.
pub fn named_in(reason: &str, clause: &Words, passages: &[Words]) -> Vec<Passage> {
    let mut named = reason
        .split('“')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('”')?.0));
    let find = |words: &Words, part: &str| {
        let is_edge = |letter: Option<char>| !letter.is_some_and(char::is_alphanumeric);
        let stands_alone = |&(at, _): &(usize, &str)| {
            is_edge(words.text[..at].chars().next_back())
                && is_edge(words.text[at + part.len()..].chars().next())
        };
        let (at, _) = words.text.match_indices(part).find(stands_alone)?;
        let start = words.span.start + at;
        Some(Words {
            text: part.to_owned(),
            span: Span::new(start, start + part.len()),
        })
    };
    let described = named.next().and_then(|part| find(clause, part));
    let quoted = named
        .next()
        .and_then(|part| passages.iter().find_map(|own| find(own, part)));
    match (described, quoted) {
        (Some(described), Some(quoted)) => among(&[described], &[quoted]),
        _ => of_numerals(std::slice::from_ref(clause), passages).unwrap_or_default(),
    }
}

/// Only where both have as many, so that they can be paired.
fn of_numerals(described: &[Words], quoted: &[Words]) -> Option<Vec<Passage>> {
    let (ours, theirs) = (numerals(described), numerals(quoted));
    let pairs = ours
        .iter()
        .zip(&theirs)
        .filter(|(one, other)| one.text != other.text);
    let (one, other): (Vec<_>, Vec<_>) = pairs.map(|(one, other)| (one.span, other.span)).unzip();
    (ours.len() == theirs.len() && !one.is_empty()).then(|| both(one, other))
}

fn numerals(passages: &[Words]) -> Vec<Words> {
    let mut found = Vec::new();
    for Words { text, span } in passages {
        let mut start = span.start;
        for run in text
            .as_bytes()
            .chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
        {
            if run[0].is_ascii_digit() {
                let (text, span) = (
                    String::from_utf8_lossy(run).into_owned(),
                    Span::new(start, start + run.len()),
                );
                found.push(Words { text, span });
            }
            start += run.len();
        }
    }
    found
}
