//! The board, and the spaces that are marked on it.

use itertools::Itertools;

use super::Topic;
use super::gist::{self, BY, MARK, PLACE, TO, is_mark, is_number};
use super::said::{Said, Sentence, has_word, implies_any, phrases, sentences, span_of};
use crate::claim::prose::concept::Concept;
use crate::claim::prose::count::Count;
use crate::claim::prose::term::Term;
use crate::claim::prose::{Prose, Stretch};
use crate::compare::Side;
use crate::text::Span;

/// No board numbers its spaces past this.
const LAST_SPACE: u32 = 999;
const IN_PLAY: [Concept; 3] = [Concept::Capture, Concept::Last, Concept::Condition];

pub fn board(prose: &Prose, side: Side) -> Option<Said> {
    let span = match side {
        Side::Rules => described(prose)?.0?,
        Side::Content => {
            prose
                .stretches
                .iter()
                .find(|own| !own.sizes.is_empty())?
                .span
        }
    };
    let tokens = gist::tokens(Topic::Board, span.of(prose.text));
    let tokens = tokens.iter().map(String::as_str).collect_vec();
    let sizes = prose.stretches.iter().flat_map(|own| &own.sizes);
    let sizes = sizes.filter(|size| size.span.overlaps(span)).collect_vec();
    let key = sizes.first().map_or_else(Span::default, |size| size.span);
    let mut said = Said::in_words(prose, span, key);
    match tokens[..] {
        [] => return None,
        [rows, BY, columns] | [rows, BY, columns, PLACE] | [rows, "row", columns, PLACE] => {
            if let (Ok(rows), Ok(columns)) = (rows.parse(), columns.parse()) {
                (said.value, said.numbers) = (format!("{rows}×{columns}"), vec![rows, columns]);
            }
        }
        [rows, "row"] if rows != "1" && is_number(rows) => said.value = format!("{rows} rows"),
        _ => {
            if let [size] = sizes[..]
                && let [columns] = size.columns[..]
                && !size.rough
                && is_of_whole_board(prose, size.span)
            {
                said.numbers = vec![size.rows, columns];
            }
            if side == Side::Rules {
                said = Said {
                    numbers: said.numbers,
                    ..Said::in_words(prose, with_more_spaces(prose, span), key)
                };
            }
        }
    }
    Some(said)
}

/// With the sentences that follow, for as long as they add spaces to the board.
fn with_more_spaces(prose: &Prose, span: Span) -> Span {
    let adds = |sentence: &Sentence| {
        let mut stretches = (prose.stretches.iter()).filter(|own| own.span.overlaps(sentence.span));
        stretches.all(|own| {
            counts_places(own) && !implies_any(own, &IN_PLAY) && !is_of_another_topic(&own.terms)
        })
    };
    let later = sentences(prose).filter(|sentence| sentence.span.start >= span.end);
    later
        .take_while(adds)
        .fold(span, |span, next| span.to(next.span))
}

fn is_of_whole_board(prose: &Prose, size: Span) -> bool {
    let mut terms = prose.stretches.iter().flat_map(|stretch| &stretch.terms);
    let next = terms.find(|term| term.span.start >= size.end);
    next.is_some_and(|next| next.is(Concept::Board))
}

pub fn marks(prose: &Prose) -> Option<Said> {
    let (board, beside_it) = described(prose)?;
    let in_the_next_sentence = || {
        let end = with_more_spaces(prose, board?).end;
        let next = sentences(prose).find(|sentence| sentence.span.start >= end)?;
        let is_of_play = next.implies(Concept::Piece) || next.implies(Concept::Player);
        (has_word(prose, next.span, is_mark) && !is_of_play).then_some(next.span)
    };
    let span = beside_it.or_else(in_the_next_sentence)?;
    let tokens = gist::tokens(Topic::Marks, span.of(prose.text));
    let tokens = tokens.iter().map(String::as_str);
    let tokens = tokens.filter(|&token| token != MARK).collect_vec();
    Some(match numbered_spaces(&tokens) {
        Some(spaces) => Said {
            value: gist::ranges(spaces),
            numbers: Vec::new(),
            span,
        },
        None => Said::in_words(prose, span, Span::default()),
    })
}

/// The numbers of "squares 15 and 26-30", but not of "three squares" or "square 12 or 16".
fn numbered_spaces(tokens: &[&str]) -> Option<Vec<u32>> {
    let number = |token: &str| token.parse().ok().filter(|&space| space <= LAST_SPACE);
    let (mut rest, mut spaces) = (tokens.strip_prefix(&[PLACE])?, Vec::new());
    loop {
        rest = match rest {
            [] => return Some(spaces).filter(|spaces| !spaces.is_empty()),
            [from, TO, to, rest @ ..] => {
                let range = number(from)?..=number(to)?;
                spaces.extend(Some(range).filter(|range| !range.is_empty())?);
                rest
            }
            [one, rest @ ..] => {
                spaces.push(number(one)?);
                rest
            }
        }
    }
}

/// A description's words on its board, and those on its marks that follow them.
fn described(prose: &Prose) -> Option<(Option<Span>, Option<Span>)> {
    // A description sets out its board first. Later it speaks of the board only in passing.
    let first = prose.stretches.iter().take(2).position(is_layout)?;
    let (layout, later) = prose.stretches.get(first..)?.split_first()?;
    let follows_a_comma = |next: &&Stretch| {
        let before = Span::new(0, next.span.start).of(prose.text);
        before.trim_end().ends_with(',')
    };
    let stretches = [layout]
        .into_iter()
        .chain(later.iter().take_while(follows_a_comma));
    let is_of_board = |phrase: &&[Term]| {
        let has_size = |own: Span| layout.sizes.iter().any(|size| size.span.overlaps(own));
        has_size(span_of(phrase))
            || phrase.iter().any(|term| term.is(Concept::Board))
            || !is_of_another_topic(phrase)
    };
    let mut phrases = stretches.flat_map(phrases).peekable();
    let opening = phrases.next_if(|phrase| !is_of_board(phrase));
    let spans = opening
        .into_iter()
        .chain(phrases.take_while(is_of_board))
        .map(span_of)
        .collect_vec();
    let marked = spans.iter().position(|&span| {
        let is_size = layout.sizes.iter().any(|size| size.span.overlaps(span));
        !is_size && has_word(prose, span, is_mark) && !has_word(prose, span, |word| word == "board")
    });
    let (board, marks) = spans.split_at(marked.unwrap_or(spans.len()));
    let whole = |spans: &[Span]| spans.iter().copied().reduce(Span::to);
    Some((whole(board), whole(marks)))
}

fn is_layout(stretch: &Stretch) -> bool {
    let acts = [Concept::Capture, Concept::Last, Concept::Put, Concept::Move];
    !stretch.sizes.is_empty()
        || !implies_any(stretch, &acts)
            && (stretch.implied.has(Concept::Board) || counts_places(stretch))
}

fn counts_places(stretch: &Stretch) -> bool {
    let is_of = |count: &Count, thing| count.is_of(thing, &stretch.terms);
    let mut counts = stretch.counts.iter().filter(|count| count.values != [1]);
    counts.any(|count| is_of(count, Concept::Place) || is_of(count, Concept::Row))
}

fn is_of_another_topic(phrase: &[Term]) -> bool {
    let has = |topic| phrase.iter().any(|term| term.is(topic));
    let has_spaces = has(Concept::Place) || has(Concept::Row) || has(Concept::Store);
    has(Concept::Piece) || has(Concept::Die) || has(Concept::Player) && !has_spaces
}
