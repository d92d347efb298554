//! A text's own words, cut to fit a cell of a table.

use crate::compare::prose::{Prose, Stretch};
use crate::compare::term::{Pause, Term};
use crate::record::one_line;
use crate::text::Span;

/// In bytes.
const LONGEST_VALUE: usize = 130;

pub struct Said {
    pub value: String,
    pub numbers: Vec<u32>,
    pub span: Span,
}

impl Said {
    /// The words of a span, cut around the key words if they are too many.
    pub fn in_words(prose: &Prose, span: Span, key: Span) -> Self {
        let text = prose.text;
        let start = span.start.max(
            (key.end + LONGEST_VALUE / 4)
                .min(span.end)
                .saturating_sub(LONGEST_VALUE),
        );
        let mut words = &text[text.ceil_char_boundary(start)
            ..text.ceil_char_boundary(span.end.min(start + LONGEST_VALUE))];
        let (mut before, mut after) = ("", "");
        if start > span.start {
            (before, words) = ("…", words.split_once(' ').map_or(words, |(_, rest)| rest));
        }
        if start + LONGEST_VALUE < span.end {
            (words, after) = (words.rsplit_once(' ').map_or(words, |(kept, _)| kept), "…");
        }
        let words = one_line(words.trim_end_matches(['.', ',', ';']));
        Self {
            value: format!("{before}{words}{after}"),
            numbers: Vec::new(),
            span,
        }
    }
}

/// Each sentence, or item of a list, that has a term which passes the test, in its own words.
pub fn all_with<'a>(
    prose: &'a Prose,
    wanted: impl Fn(&Stretch, &Term) -> bool + 'a,
) -> impl DoubleEndedIterator<Item = Said> + 'a {
    let is_list = prose.stretches.iter().all(|stretch| stretch.sentence == 1);
    let sentences = prose
        .stretches
        .chunk_by(move |a, b| a.sentence == b.sentence && !is_list);
    sentences.filter_map(move |stretches| {
        let key = stretches
            .iter()
            .find_map(|stretch| stretch.terms.iter().find(|term| wanted(stretch, term)))?;
        Some(Said::in_words(
            prose,
            stretches.first()?.span.to(stretches.last()?.span),
            key.span,
        ))
    })
}

/// The terms between two commas.
pub fn phrases(stretch: &Stretch) -> impl Iterator<Item = &[Term]> {
    stretch.terms.chunk_by(|before, term| {
        term.pause <= Pause::Dash || before.number.is_some() && term.number.is_some()
    })
}

pub fn span_of(terms: &[Term]) -> Span {
    terms
        .iter()
        .map(|term| term.span)
        .reduce(Span::to)
        .unwrap_or_default()
}
