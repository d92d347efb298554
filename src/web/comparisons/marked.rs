//! A text cut into pieces, so that marks which overlap in any way can be written as nested elements.

use std::cmp::Reverse;

use askama::Template;
use itertools::Itertools;

use crate::compare::{Part, PartKind};
use crate::text::Span;

/// How marked words look. Where marks overlap, the earliest in this list shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Look {
    Differs,
    Disputed,
    Queried,
    Unattested,
    Omitted,
    Partly,
    Attested,
    /// Words that lead somewhere, and have no verdict.
    Plain,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub span: Span,
    pub id: String,
    pub look: Look,
    /// The id of the row that discusses these words, which their partners share.
    pub row: String,
    /// The id of the partner in the other text, or else of the row.
    pub across: String,
    /// The raised sign and number after the words, if any.
    pub call: String,
    pub title: String,
}

#[derive(Debug, PartialEq)]
enum Piece<'a> {
    /// A mark that another one cuts across is opened again, and has its id only the first time.
    Open(usize, bool),
    Close,
    Words {
        text: &'a str,
        lead: Option<usize>,
        part: Option<PartKind>,
    },
    /// With whether it follows another, from which it must be set apart.
    Call(usize, bool),
}

#[derive(Template)]
#[template(path = "comparisons/marked.html")]
pub struct Marked<'a> {
    pieces: Vec<Piece<'a>>,
    marks: Vec<Mark>,
}

impl askama::filters::HtmlSafe for Marked<'_> {}

impl<'a> Marked<'a> {
    /// Words that lie under more marks than this show only the outermost.
    const DEEPEST: usize = 24;

    pub fn new(text: &'a str, mut marks: Vec<Mark>, parts: &[Part]) -> Self {
        marks.retain(|mark| !mark.span.of(text).is_empty());
        marks.sort_by_key(|mark| (mark.span.start, Reverse(mark.span.end)));
        let spans = marks
            .iter()
            .map(|mark| mark.span)
            .chain(parts.iter().map(|part| part.span))
            .chain([Span::whole(text)]);
        let cuts = spans
            .flat_map(|span| [span.start, span.end])
            .filter(|&cut| text.is_char_boundary(cut))
            .sorted()
            .dedup();
        let (mut pieces, mut open) = (Vec::new(), Vec::<usize>::new());
        let mut waiting = marks.iter().enumerate().peekable();
        for (from, to) in cuts.tuple_windows() {
            while let Some((index, _)) = waiting.next_if(|(_, mark)| mark.span.start <= from) {
                if open.len() < Self::DEEPEST {
                    open.push(index);
                    pieces.push(Piece::Open(index, true));
                }
            }
            let part = parts
                .get(parts.partition_point(|part| part.span.end <= from))
                .filter(|part| part.span.start <= from);
            pieces.push(Piece::Words {
                text: Span::new(from, to).of(text),
                lead: open
                    .iter()
                    .copied()
                    .min_by_key(|&index| (marks[index].look, marks[index].span.len())),
                part: part
                    .map(|part| part.kind)
                    .filter(|&kind| kind != PartKind::Quotation),
            });
            let ends = |index: &usize| marks[*index].span.end <= to;
            let closed = open.split_off(open.iter().position(ends).unwrap_or(open.len()));
            pieces.extend(closed.iter().map(|_| Piece::Close));
            let (ended, going_on): (Vec<usize>, Vec<usize>) = closed.into_iter().partition(ends);
            pieces.extend(
                ended
                    .into_iter()
                    .filter(|&index| !marks[index].call.is_empty())
                    .unique_by(|&index| &marks[index].row)
                    .enumerate()
                    .map(|(nth, index)| Piece::Call(index, nth > 0)),
            );
            pieces.extend(going_on.iter().map(|&index| Piece::Open(index, false)));
            open.extend(going_on);
        }
        Self { pieces, marks }
    }

    fn mark(&self, index: &usize) -> &Mark {
        &self.marks[*index]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const TEXT: &str = "Søren's men hop, 棋 by 棋, until none is left.";

    fn mark((start, end): (usize, usize)) -> Mark {
        let name = format!("{start}-{end}");
        Mark {
            span: Span::new(start, end),
            id: name.clone(),
            look: Look::Attested,
            row: name.clone(),
            across: name.clone(),
            call: name.clone(),
            title: name,
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_marks_leave_the_text_whole_and_each_covers_just_its_own_words(spans in prop::collection::vec((0..60usize, 0..60usize), 0..12)) {
            let marked = Marked::new(TEXT, spans.into_iter().map(mark).collect(), &[]);
            let (mut whole, mut covered, mut open) = (String::new(), vec![String::new(); marked.marks.len()], Vec::new());
            for piece in &marked.pieces {
                match piece {
                    Piece::Open(index, _) => open.push(*index),
                    Piece::Close => prop_assert!(open.pop().is_some()),
                    Piece::Words { text, .. } => {
                        whole.push_str(text);
                        open.iter().for_each(|&index| covered[index].push_str(text));
                    }
                    Piece::Call(..) => {}
                }
            }
            prop_assert!(open.is_empty());
            prop_assert_eq!(whole, TEXT);
            prop_assert_eq!(covered, marked.marks.iter().map(|mark| mark.span.of(TEXT)).collect_vec());
        }
    }
}
