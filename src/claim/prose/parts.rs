//! Tells the quotation, the short citations and the editors' remarks apart.

use serde::Serialize;

use super::concept::Concept;
use super::term::{stems, terms};
use crate::text::short_citation::ShortCitation;
use crate::text::{Language, Span, words};

/// Marked words that are fewer than this, in the midst of a sentence, are a name or a title.
const FEWEST_WORDS: usize = 10;
/// An unmarked text longer than this, in bytes, is more than an editor's note.
const LONGEST_NOTE: usize = 450;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Part {
    pub kind: PartKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum PartKind {
    Quotation,
    Citation,
    Remarks,
}

/// What to take a text for when no quotation is marked in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Unmarked {
    Quotation,
    Remarks,
    /// Remarks if it is short and speaks of a source, and otherwise a quotation.
    Either,
}

/// The parts in order, and whether marks set the quotation off.
pub fn parts(content: &str, citations: &[ShortCitation], unmarked: Unmarked) -> (Vec<Part>, bool) {
    let mut quotations = quotations(content, citations);
    let quoted: usize = quotations.iter().map(|span| span.len()).sum();
    let set_off = |span: &Span| is_introduced(&content[..span.start]);
    // A few marked words inside a long text are the source's own marks.
    if unmarked != Unmarked::Remarks
        && 4 * quoted < content.len()
        && !quotations.iter().any(set_off)
    {
        quotations.clear();
    }
    let marked = !quotations.is_empty();
    let is_note = marked
        || unmarked == Unmarked::Remarks
        || unmarked == Unmarked::Either && is_note(content, citations);
    let rest = if is_note {
        PartKind::Remarks
    } else {
        PartKind::Quotation
    };

    let outside = |citation: &&ShortCitation| {
        let next = quotations.partition_point(|quotation| quotation.end <= citation.head.start);
        citation.certain
            && quotations
                .get(next)
                .is_none_or(|quotation| !quotation.overlaps(citation.head))
    };
    let mut known: Vec<Part> = citations
        .iter()
        .filter(outside)
        .map(|citation| Part {
            kind: PartKind::Citation,
            span: citation.span,
        })
        .collect();
    known.extend(quotations.iter().map(|&span| Part {
        kind: PartKind::Quotation,
        span,
    }));
    known.sort_by_key(|part| part.span);

    let mut parts: Vec<Part> = Vec::new();
    let mut add = |kind, start, end| {
        let span = Span::new(start, end).trimmed(content);
        match parts.last_mut() {
            _ if !span.of(content).chars().any(char::is_alphanumeric) => {}
            Some(last) if last.kind == kind && kind == PartKind::Citation => {
                last.span.end = span.end;
            }
            _ => parts.push(Part { kind, span }),
        }
    };
    let mut read = 0;
    for part in known {
        add(rest, read, part.span.start);
        add(part.kind, part.span.start.max(read), part.span.end);
        read = read.max(part.span.end);
    }
    add(rest, read, content.len());
    (parts, marked)
}

/// The marked quotations. Marks are often nested or unbalanced, so a quotation runs on from its opening mark to the last
/// mark before the editors speak again.
fn quotations(content: &str, citations: &[ShortCitation]) -> Vec<Span> {
    let marks: Vec<Span> = content
        .match_indices(['"', '“', '”', '„', '«', '»'])
        .map(|(at, mark)| Span::new(at, at + mark.len()))
        .collect();
    let cited_from =
        |at: usize| citations.get(citations.partition_point(|citation| citation.span.start < at));
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(&open) = marks.get(at) {
        let next = marks.get(at + 1).map_or(content.len(), |next| next.start);
        let long = content[open.end..next]
            .split_whitespace()
            .nth(FEWEST_WORDS - 1)
            .is_some();
        let begins = is_introduced(&content[..open.start])
            || long
            || content[..open.start].trim_end().ends_with(['.', ')']);
        if !begins || closes(content, open) {
            at += 1 + usize::from(opens(content, open) && !long);
            continue;
        }
        let (mut depth, mut last) = (1, at);
        for (index, &mark) in marks.iter().enumerate().skip(at + 1) {
            last = index;
            let following = marks.get(index + 1);
            let wraps_a_word = !closes(content, mark)
                && following
                    .is_some_and(|next| next.start - mark.end < 30 && closes(content, *next));
            depth += if opens(content, mark) || wraps_a_word {
                1
            } else {
                -1
            };
            let after = &content[mark.end..following.map_or(content.len(), |next| next.start)];
            let cited = cited_from(mark.end)
                .is_some_and(|citation| citation.certain && citation.span.start <= mark.end + 4);
            let editors_speak = after.trim_start().starts_with("Transl")
                || after.len() < 80 && after.trim_end().ends_with(':') && depth <= 0;
            if cited
                || editors_speak
                || depth <= 0
                    && content[open.end..mark.start]
                        .split_whitespace()
                        .nth(FEWEST_WORDS - 1)
                        .is_none()
            {
                depth = 0;
                break;
            }
        }
        let unclosed = depth > 0 && (last == at || content.len() - marks[last].end > 120);
        let last_citation = {
            let closing = citations
                .iter()
                .rev()
                .take_while(|citation| citation.certain && citation.span.start > marks[last].end);
            closing.reduce(|later, citation| {
                if citation.span.end + 4 >= later.span.start {
                    citation
                } else {
                    later
                }
            })
        };
        let end = if unclosed {
            last_citation.map_or(content.len(), |citation| citation.span.start)
        } else {
            marks[last].end
        };
        let span = Span::new(open.start, end);
        let is_whole = open.start == 0
            || is_introduced(&content[..open.start]) && span.of(content).contains(' ');
        if is_whole
            || span
                .of(content)
                .split_whitespace()
                .nth(FEWEST_WORDS - 1)
                .is_some()
        {
            found.push(span);
        }
        at = last + 1;
    }
    found
}

fn is_introduced(before: &str) -> bool {
    before.trim_end().is_empty() || before.trim_end().ends_with(':')
}

fn opens(content: &str, mark: Span) -> bool {
    let spaced_before = content[..mark.start]
        .chars()
        .next_back()
        .is_none_or(|c| c.is_whitespace() || "([:—".contains(c));
    spaced_before && content[mark.end..].starts_with(|c: char| !c.is_whitespace())
}

fn closes(content: &str, mark: Span) -> bool {
    content[..mark.start].ends_with(|c: char| !c.is_whitespace() && !"([:—".contains(c))
        && !content[mark.end..].starts_with(char::is_alphabetic)
}

fn is_note(content: &str, citations: &[ShortCitation]) -> bool {
    let cited: usize = citations.iter().map(|citation| citation.span.len()).sum();
    if content.len().saturating_sub(cited) > LONGEST_NOTE {
        return false;
    }
    let words = words(content, Span::whole(content));
    let terms = terms(&words, &stems(&words, Language::English), Language::English);
    let states_rules = terms
        .iter()
        .filter(|term| term.weight > 0 && !term.concepts.is_empty())
        .count()
        * 4
        >= terms.len();
    terms.iter().any(|term| term.is(Concept::Editorial)) || !states_rules
}
