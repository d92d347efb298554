//! A text cut into the stretches that are compared: a description's clauses, and the passages of `content`.

pub mod concept;
pub mod count;
pub mod counted;
mod cuts;
mod lexicon;
pub mod opposites;
pub mod parts;
pub mod size;
pub mod term;
pub mod vocabulary;

use std::ops::Range;

use self::concept::Concepts;
use self::count::{Count, counts};
use self::cuts::{at_commas, at_items, at_semicolons};
use self::opposites::{Pole, poles};
use self::parts::{Part, PartKind};
use self::size::{Size, sizes};
use self::term::{Term, stems, terms};
use self::vocabulary::VOCABULARY;
use crate::text::{Language, Span, Word, sentences, words};

/// Bounds on the work for one record, each many times what real records need.
const MOST_CLAUSES: usize = 400;
const MOST_PASSAGES: usize = 1000;
const MOST_WORDS_IN_A_STRETCH: usize = 400;
const MOST_TERMS: usize = 10_000;
const MOST_COUNTS: usize = 1000;
const MOST_SIZES: usize = 100;

pub struct Stretch {
    pub span: Span,
    /// The place of its sentence in the text.
    pub sentence: usize,
    pub remark: bool,
    pub language: Language,
    pub terms: Vec<Term>,
    /// Those of them that carry weight.
    pub telling: Vec<Term>,
    /// All that its terms say or imply.
    pub implied: Concepts,
    pub counts: Vec<Count>,
    pub sizes: Vec<Size>,
    pub poles: Vec<Pole>,
    /// A bit for each of its stems, which rules out most others at a glance.
    stem_bits: u64,
}

impl Stretch {
    pub fn says(&self, term: &Term) -> bool {
        self.implied.meets(term.concepts) || self.has_word(term)
    }

    pub fn has_word(&self, term: &Term) -> bool {
        self.stem_bits & stem_bit(term) != 0 && self.terms.iter().any(|own| own.stem == term.stem)
    }

    /// The words around some terms, within their phrase, to show a reader.
    pub fn around(&self, at: Range<usize>) -> Span {
        const REACH: usize = 3;
        let (first, last) = (&self.terms[at.start], &self.terms[at.end - 1]);
        let near =
            &self.terms[at.start.saturating_sub(REACH)..self.terms.len().min(at.end + REACH)];
        let mut shown = near.iter().filter(|term| {
            (first.phrase..=last.phrase).contains(&term.phrase)
                && (term.weight > 0 || term.denies())
        });
        let (start, end) = (shown.next(), shown.next_back());
        let spans = [start, end].into_iter().flatten().map(|term| term.span);
        spans.fold(first.span.to(last.span), |all, span| {
            Span::new(all.start.min(span.start), all.end.max(span.end))
        })
    }
}

pub struct Prose<'a> {
    pub text: &'a str,
    pub stretches: Vec<Stretch>,
    /// The language of each part, where it can be told.
    pub languages: Vec<(Part, Option<Language>)>,
    /// The text is longer than the bounds, and only its start was read.
    pub cut_short: bool,
}

impl<'a> Prose<'a> {
    pub fn description(rules: &'a str) -> Self {
        let whole = Part {
            kind: PartKind::Quotation,
            span: Span::whole(rules),
        };
        let is_list = sentences(rules, whole.span).len() == 1;
        Self::read(rules, &[whole], MOST_CLAUSES, |sentence| {
            if is_list {
                at_items(rules, sentence)
            } else {
                at_semicolons(rules, sentence)
            }
        })
    }

    pub fn content(content: &'a str, parts: &[Part]) -> Self {
        Self::read(content, parts, MOST_PASSAGES, |sentence| {
            at_semicolons(content, sentence)
                .into_iter()
                .flat_map(|span| at_commas(content, span))
                .collect()
        })
    }

    fn read(text: &'a str, parts: &[Part], most: usize, split: impl Fn(Span) -> Vec<Span>) -> Self {
        let mut prose = Self {
            text,
            stretches: Vec::new(),
            languages: Vec::new(),
            cut_short: false,
        };
        let (mut sentence, mut terms, mut counts, mut sizes) = (0, 0, 0, 0);
        for part in parts.iter().filter(|part| part.kind != PartKind::Citation) {
            let words = words(text, part.span);
            // Editors' notes are short and full of foreign names.
            let is_short_note = part.kind == PartKind::Remarks && words.len() < 60;
            let language = if is_short_note {
                Some(Language::English)
            } else {
                VOCABULARY.language(&words)
            };
            prose.languages.push((*part, language));
            for whole in sentences(text, part.span) {
                sentence += 1;
                for span in split(whole) {
                    if let Some(last) = prose.stretches.last() {
                        terms += last.terms.len();
                        counts += last.counts.len();
                        sizes += last.sizes.len();
                    }
                    let is_full = terms > MOST_TERMS || counts > MOST_COUNTS || sizes > MOST_SIZES;
                    if prose.stretches.len() == most || is_full {
                        prose.cut_short = true;
                        return prose;
                    }
                    let from = words.partition_point(|word| word.span.start < span.start);
                    let to = words.partition_point(|word| word.span.start < span.end);
                    prose.cut_short |= to - from > MOST_WORDS_IN_A_STRETCH;
                    let (read, language) = (
                        &words[from..to.min(from + MOST_WORDS_IN_A_STRETCH)],
                        language.unwrap_or(Language::English),
                    );
                    prose.stretches.push(stretch(
                        text,
                        span,
                        sentence,
                        part.kind == PartKind::Remarks,
                        read,
                        language,
                    ));
                }
            }
        }
        prose
    }

    /// The stretches of the sentence that one of them is in.
    pub fn sentence(&self, at: usize) -> &[Stretch] {
        let (all, number) = (&self.stretches, self.stretches[at].sentence);
        &all[all.partition_point(|own| own.sentence < number)
            ..all.partition_point(|own| own.sentence <= number)]
    }

    /// How far on a stretch stands, from 0 to 1.
    pub fn place(&self, at: usize) -> f32 {
        (at as f32 + 0.5) / self.stretches.len() as f32
    }

    /// The words at a span on one line, in quotation marks, for a message.
    pub fn quote(&self, span: Span) -> String {
        format!(
            "“{}”",
            crate::record::one_line(span.of(self.text)).replace(['"', '“', '”'], "")
        )
    }
}

fn stem_bit(term: &Term) -> u64 {
    1 << (term.stem % 64)
}

fn stretch(
    text: &str,
    span: Span,
    sentence: usize,
    remark: bool,
    words: &[Word],
    language: Language,
) -> Stretch {
    let stems = stems(words, language);
    let terms = terms(words, &stems, language);
    let poles = poles(words, &stems, &terms, language);
    let sizes = sizes(&terms);
    let counts = counts(text, &terms, &sizes, language);
    let implied = terms
        .iter()
        .fold(Concepts::default(), |all, term| all | term.implied);
    Stretch {
        span,
        sentence,
        remark,
        language,
        telling: terms
            .iter()
            .filter(|term| term.weight > 0)
            .copied()
            .collect(),
        stem_bits: terms.iter().fold(0, |all, term| all | stem_bit(term)),
        terms,
        implied,
        counts,
        sizes,
        poles,
    }
}
