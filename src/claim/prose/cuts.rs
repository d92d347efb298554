//! Where a sentence is cut into clauses or passages.

use crate::text::Span;

/// In bytes.
const LONGEST_PASSAGE: usize = 230;
const SHORTEST_STRETCH: usize = 32;

/// A sentence cut at each semicolon or ellipsis that leaves enough on both sides to stand alone.
pub fn at_semicolons(text: &str, sentence: Span) -> Vec<Span> {
    let mut pieces = Vec::new();
    let mut start = sentence.start;
    for (at, _) in sentence.of(text).match_indices(';') {
        let end = sentence.start + at + 1;
        if end - start >= SHORTEST_STRETCH && sentence.end - end >= SHORTEST_STRETCH {
            pieces.push(Span::new(start, end).trimmed(text));
            start = end;
        }
    }
    pieces.push(Span::new(start, sentence.end).trimmed(text));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// A description in one sentence is often a list of rules, with only commas between them.
pub fn at_items(text: &str, sentence: Span) -> Vec<Span> {
    const GOES_ON: [&str; 12] = [
        "and", "or", "but", "which", "who", "with", "each", "then", "if", "when", "unless", "so",
    ];
    let is_item = |words: &str| {
        let mut words = words.split_whitespace();
        let begins = words
            .next()
            .is_some_and(|first| !GOES_ON.iter().any(|word| word.eq_ignore_ascii_case(first)));
        begins && words.next().is_some()
    };
    let mut pieces: Vec<Span> = Vec::new();
    let (mut start, mut before) = (sentence.start, "");
    for item in sentence.of(text).split_inclusive([',', ';']) {
        let span = Span::new(start, start + item.len()).trimmed(text);
        let numbers = before
            .trim_end_matches(',')
            .ends_with(|c: char| c.is_ascii_digit())
            && item.trim_start().starts_with(|c: char| c.is_ascii_digit());
        match pieces.last_mut() {
            _ if span.is_empty() => {}
            Some(last) if numbers || !is_item(item) || !is_item(last.of(text)) => {
                last.end = span.end;
            }
            _ => pieces.push(span),
        }
        (start, before) = (start + item.len(), item);
    }
    pieces
}

/// A long stretch cut at commas into pieces of about equal length.
pub fn at_commas(text: &str, span: Span) -> Vec<Span> {
    let share = span.len() / span.len().div_ceil(LONGEST_PASSAGE).max(1);
    let mut pieces = Vec::new();
    let mut start = span.start;
    for (at, _) in span.of(text).match_indices([',', ':']) {
        let end = span.start + at + 1;
        let in_a_list = Span::new(end, span.end)
            .of(text)
            .trim_start()
            .starts_with(|c: char| c.is_ascii_digit());
        if span.end - start > LONGEST_PASSAGE
            && 4 * (end - start) >= 3 * share
            && span.end - end >= 2 * SHORTEST_STRETCH
            && !in_a_list
        {
            pieces.push(Span::new(start, end).trimmed(text));
            start = end;
        }
    }
    pieces.push(Span::new(start, span.end).trimmed(text));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
