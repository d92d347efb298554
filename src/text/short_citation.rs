//! Finds short citations, such as "Murray 1951: 54".

use super::{Span, Word, words};

pub const YEARS: std::ops::Range<i32> = 1400..2100;
const PARTICLES: &[&str] = &[
    "and", "et", "al", "de", "van", "von", "der", "la", "le", "du",
];
const MONTHS: &str =
    "january february march april may june july august september october november december";
const LOCATORS: &[&str] = &[
    "p", "pp", "pl", "pls", "plate", "plates", "fig", "figs", "figure", "no", "nos", "n", "ff",
    "table",
];

#[derive(Clone, Debug)]
pub struct ShortCitation {
    /// With its pages.
    pub span: Span,
    /// The names and the year alone.
    pub head: Span,
    /// Capitalised words before the year, in order. The first ones may belong to the sentence.
    pub names: Vec<Span>,
    pub year: i32,
    pub suffix: Option<char>,
    /// It has pages, or stands alone as a sentence, so it is not just a name and a number.
    pub certain: bool,
    pub paged: bool,
    /// The year is the first of a range.
    pub ranged: bool,
}

pub fn short_citations(content: &str) -> Vec<ShortCitation> {
    let words = words(content, Span::whole(content));
    let mut found: Vec<ShortCitation> = Vec::new();
    for at in 1..words.len() {
        let citation = at_year(content, &words, at, found.last());
        found.extend(citation);
    }
    found
}

fn at_year(
    content: &str,
    words: &[Word],
    at: usize,
    previous: Option<&ShortCitation>,
) -> Option<ShortCitation> {
    let word = &words[at];
    let year = word
        .lower
        .parse()
        .ok()
        .filter(|year| word.lower.len() == 4 && YEARS.contains(year))?;
    let after_et_al = words[at - 1].lower == "al";
    let (first, names) = match previous {
        // In "Tester 1901: 4; 1902: 7" the name holds for both.
        Some(previous) if word.gap == ";" && previous.span.end >= words[at - 1].span.end => {
            (at, previous.names.clone())
        }
        _ if matches!(word.gap, "" | "(" | "," | "[") || after_et_al => names(content, words, at)?,
        _ => return None,
    };
    let touching = |next: &&Word| next.span.start == word.span.end;
    let suffix = words
        .get(at + 1)
        .filter(touching)
        .map(|ending| ending.lower.parse::<char>());
    let suffix = suffix.transpose().ok()?;
    let mut last = at + usize::from(suffix.is_some());
    let ranged = words
        .get(last + 1)
        .is_some_and(|next| matches!(next.gap, "-" | "–" | "/") && is_digits(next));
    last += usize::from(ranged);
    let head = words[first].span.to(words[last].span);
    let paged = words
        .get(last + 1)
        .is_some_and(|next| next.gap.ends_with(':') && is_locator(content, next));
    if paged {
        last += words[last + 1..]
            .iter()
            .take(30)
            .take_while(|next| {
                is_locator(content, next) && next.gap.len() < 4 && !next.gap.contains(['"', '“'])
            })
            .count();
    } else if words
        .get(last + 1)
        .is_some_and(|next| next.gap == "." && is_digits(next))
    {
        return None;
    }
    let quoted_before = words[first].gap.contains(['"', '”'])
        && content[..head.start]
            .trim_end_matches(['(', ' ', '\n'])
            .ends_with(['"', '”'])
        && words[first].gap.contains([' ', '\n', '.']);
    let rest = &content[words[last].span.end..];
    let end = content.len() - rest.trim_start_matches([')', '.', ';']).len();
    let alone = quoted_before
        || (first == 0 || !words[first].gap.is_empty() && words[first].gap != ",")
            && (rest.trim().is_empty() || end > words[last].span.end);
    let start = head.start - usize::from(content[..head.start].ends_with('('));
    Some(ShortCitation {
        span: Span::new(start, end),
        head,
        names,
        year,
        suffix,
        certain: paged || alone,
        ranged,
        paged,
    })
}

/// The names before a year, and the place of the first.
fn names(content: &str, words: &[Word], year: usize) -> Option<(usize, Vec<Span>)> {
    if let Some(first) = first_name(content, words, year) {
        let names = words[first..year]
            .iter()
            .filter(|word| is_name(content, word));
        return Some((first, names.map(|word| word.span).collect()));
    }
    // Before a year with pages, "May" is a name, and so is any word that follows a quotation, even "and".
    let word = &words[year - 1];
    let after_quotation =
        word.gap.ends_with(['"', '”']) && content[..word.span.start].ends_with(char::is_whitespace);
    let paged = content[words[year].span.end..].starts_with(':');
    let is_month =
        word.gap.ends_with(['.', ';']) && MONTHS.split(' ').any(|month| month == word.lower);
    (paged && (after_quotation && !is_digits(word) || is_month))
        .then(|| (year - 1, vec![word.span]))
}

/// Where the run of names before a year begins.
fn first_name(content: &str, words: &[Word], year: usize) -> Option<usize> {
    let mut first = None;
    for at in (0..year).rev().take(7) {
        let joined = at + 1 == year || matches!(words[at + 1].gap, "" | "-" | "&" | "'" | "’");
        let on_one_line = !content[words[at].span.end..words[at + 1].span.start].contains('\n');
        if !joined || !on_one_line {
            break;
        }
        if is_name(content, &words[at])
            || first.is_some() && matches!(&*words[at].lower, "de" | "van" | "von")
        {
            first = Some(at);
        } else if !PARTICLES.contains(&&*words[at].lower)
            && !matches!(words[at].gap, "-" | "'" | "’")
            || at + 1 == year && words[at].lower != "al" && words[at].gap.is_empty()
        {
            break;
        }
    }
    first
}

fn is_name(content: &str, word: &Word) -> bool {
    let spelt = word.span.of(content);
    // "deBuck" is a name, and "BM" is not.
    spelt.chars().take(4).any(char::is_uppercase)
        && spelt.chars().any(char::is_lowercase)
        && !matches!(&*word.lower, "in" | "from" | "see" | "translation" | "and")
        && !MONTHS.split(' ').any(|month| month == word.lower)
}

fn is_digits(word: &Word) -> bool {
    word.lower.starts_with(|c: char| c.is_ascii_digit())
}

fn is_locator(content: &str, word: &Word) -> bool {
    let roman = word.span.of(content).chars().all(|c| "IVXLC".contains(c)) && word.lower.len() > 1;
    let letter =
        word.lower.len() == 1 && content[..word.span.start].ends_with(|c: char| c.is_ascii_digit());
    is_digits(word) || roman || letter || LOCATORS.contains(&&*word.lower)
}
