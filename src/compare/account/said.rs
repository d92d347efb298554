//! A text's own words, in the pieces that a cell of a table can take.

use crate::claim::prose::concept::Concept;
use crate::claim::prose::term::{Pause, Term};
use crate::claim::prose::{Prose, Stretch};
use crate::record::one_line;
use crate::text::{Span, words};

/// In bytes. It holds nearly every sentence whole, since a rule without its condition is another rule.
const LONGEST_VALUE: usize = 280;

pub struct Said {
    pub value: String,
    pub numbers: Vec<u32>,
    pub span: Span,
}

impl Said {
    /// The words of a span, cut around the key words if they are too many.
    pub fn in_words(prose: &Prose, span: Span, key: Span) -> Self {
        let (text, span) = (prose.text, closed(prose.text, span));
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
        let mut words = one_line(words.trim_end_matches(['.', ',', ';']));
        if words.matches('(').count() > words.matches(')').count() {
            after = "…";
        }
        if words.matches('"').count() % 2 == 1 {
            words = words.replace('"', "");
        }
        Self {
            value: format!("{before}{words}{after}"),
            numbers: Vec::new(),
            span,
        }
    }
}

/// With the bracket that closes just after it.
fn closed(text: &str, span: Span) -> Span {
    let longer = Span::new(span.start, span.end + 1);
    let is_cut = longer.of(text).ends_with(')') && span.of(text).contains('(');
    if is_cut { longer } else { span }
}

pub struct Sentence<'a> {
    pub span: Span,
    stretches: &'a [Stretch],
}

impl<'a> Sentence<'a> {
    fn of(stretches: &'a [Stretch]) -> Self {
        let spans = stretches.iter().map(|stretch| stretch.span);
        Self {
            span: spans.reduce(Span::to).unwrap_or_default(),
            stretches,
        }
    }

    /// Into its stretches, or else whole.
    pub fn split(self, apart: bool) -> impl Iterator<Item = Self> {
        self.stretches.chunk_by(move |_, _| !apart).map(Self::of)
    }

    pub fn terms(&self) -> impl Iterator<Item = &'a Term> + use<'a> {
        self.stretches.iter().flat_map(|stretch| &stretch.terms)
    }

    pub fn implies(&self, concept: Concept) -> bool {
        (self.stretches.iter()).any(|stretch| stretch.implied.has(concept))
    }

    pub fn has(&self, prose: &Prose, any: &[&str]) -> bool {
        has_word(prose, self.span, |word| any.contains(&word))
    }
}

pub fn sentences<'a>(prose: &'a Prose) -> impl Iterator<Item = Sentence<'a>> {
    (prose
        .stretches
        .chunk_by(|one, next| one.sentence == next.sentence))
    .map(Sentence::of)
}

/// Whether the text is a single sentence, which is most often a list of rules.
pub fn is_list(prose: &Prose) -> bool {
    sentences(prose).count() == 1
}

/// The test is given each word in lower case.
pub fn has_word(prose: &Prose, span: Span, test: impl Fn(&str) -> bool) -> bool {
    words(prose.text, span).iter().any(|word| test(&word.lower))
}

pub fn implies_any(stretch: &Stretch, concepts: &[Concept]) -> bool {
    concepts.iter().any(|&concept| stretch.implied.has(concept))
}

/// The terms between two commas. A list of numbers is not cut.
pub fn phrases(stretch: &Stretch) -> impl Iterator<Item = &[Term]> {
    stretch.terms.chunk_by(|before, term| {
        let goes_on = term.number.is_some() || term.is(Concept::Or);
        term.pause <= Pause::Dash || before.number.is_some() && goes_on
    })
}

pub fn span_of(terms: &[Term]) -> Span {
    terms
        .iter()
        .map(|term| term.span)
        .reduce(Span::to)
        .unwrap_or_default()
}
