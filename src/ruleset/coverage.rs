//! The sentences of a record that a ruleset has nothing to say of, or plays only in part.

use itertools::Itertools;

use super::{Ruleset, Text, Texts};
use crate::text::anchor::Folded;
use crate::text::short_citation::short_citations;
use crate::text::{Span, sentences, words};

/// More words than these together may hold a rule. Fewer only join the words that were read.
const MOST_IDLE_WORDS: usize = 7;
const SHORTEST_CLAUSE: usize = 3;
/// Words that limit a rule, or add to a board.
const TELLING: &str = "not cannot never only unless except but until mark marks marked diagonals";

pub struct Coverage<'a> {
    pub text: Text,
    pub field: &'a str,
    /// The sentences on which nothing rests.
    pub uncovered: Vec<Span>,
    /// Those with words on which nothing rests, or only a guess: each in runs, with whether the run is of such words.
    pub partly: Vec<Vec<(Span, bool)>>,
}

impl<'a> Coverage<'a> {
    /// `covered` are the words that rules rest on, and `guessed` those behind a guess.
    fn new(texts: Texts<'a>, text: Text, covered: &[Span], guessed: &[Span]) -> Self {
        let (field, mut uncovered, mut partly) = (texts.of(text), Vec::new(), Vec::new());
        let cited = short_citations(field).into_iter().filter(|own| own.certain);
        let cited = cited.map(|own| own.span).collect_vec();
        for sentence in sentences(field, Span::whole(field)) {
            let touches = |spans: &[Span]| spans.iter().any(|own| own.overlaps(sentence));
            let is_idle = |&(run, is_left): &(Span, bool)| !is_left || is_a_label(run.of(field));
            if runs(sentence, &cited).iter().all(is_idle) {
                continue;
            }
            if touches(covered) {
                let mut runs = runs(sentence, &[covered, &cited[..]].concat());
                for (run, is_left) in &mut runs {
                    *is_left &= may_hold_a_rule(field, *run, sentence);
                }
                partly.extend(runs.iter().any(|run| run.1).then_some(runs));
            } else if touches(guessed) {
                partly.push(vec![(sentence, true)]);
            } else {
                uncovered.push(sentence);
            }
        }
        Self {
            text,
            field,
            uncovered,
            partly,
        }
    }

    /// Of each text, by the words that something rests on. A text that only repeats the other is passed over.
    pub fn by_words(texts: Texts<'a>, covered: &[(Text, Span)]) -> Vec<Self> {
        let only = texts
            .only()
            .map(|only| covered.first().map_or(only, |own| own.0));
        let is_read =
            |&text: &Text| only.is_none_or(|only| only == text || texts.of(only).trim().is_empty());
        let of_text = |text| {
            let own = covered.iter().filter(|own| own.0 == text);
            Self::new(texts, text, &own.map(|own| own.1).collect_vec(), &[])
        };
        Text::BOTH
            .into_iter()
            .filter(is_read)
            .map(of_text)
            .collect()
    }

    /// By the values that a draft plays. The notes on its rules hold the words that it guessed from.
    pub fn of_draft(draft: &Ruleset, texts: Texts<'a>, text: Text) -> Self {
        let (folded, mut played, mut guessed) =
            (Folded::new(texts.of(text)), Vec::new(), Vec::new());
        for entry in draft.entries().iter().filter(|own| own.rule.is_some()) {
            let stated = entry.statement(text).filter(|own| own.value.is_some());
            let anchors = stated.into_iter().flat_map(|own| &own.anchors);
            played.extend(anchors.filter_map(|anchor| anchor.locate(&folded)));
            let noted = entry.notes.iter().flat_map(|note| note.anchors_in(text));
            guessed.extend(noted.filter_map(|anchor| anchor.locate(&folded)));
        }
        Self::new(texts, text, &played, &guessed)
    }

    pub fn words(&self, span: &Span) -> &'a str {
        span.of(self.field)
    }
}

impl Ruleset {
    /// The sentences that no rule, count or variant rests on, and that are not set aside.
    pub fn uncovered(&self, texts: Texts) -> Vec<(Text, Span)> {
        let (folded, mut covered) = (texts.folded(), Vec::new());
        let anchored = self.anchored().into_iter();
        for own in anchored.filter(|own| !own.path.starts_with("notes.")) {
            let spans = own
                .anchors
                .iter()
                .filter_map(|anchor| anchor.locate(folded.of(own.text)));
            covered.extend(spans.map(|span| (own.text, span)));
        }
        let mut all = Vec::new();
        for own in Coverage::by_words(texts, &covered) {
            all.extend(own.uncovered.iter().map(|&sentence| (own.text, sentence)));
        }
        all
    }
}

/// A sentence cut at the ends of some spans, with whether each run lies outside them.
fn runs(sentence: Span, spans: &[Span]) -> Vec<(Span, bool)> {
    let (mut runs, mut at) = (Vec::new(), sentence.start);
    for span in spans
        .iter()
        .copied()
        .filter(|own| own.overlaps(sentence))
        .sorted()
    {
        let (start, end) = (span.start.max(at), span.end.clamp(at, sentence.end));
        runs.extend([(Span::new(at, start), true), (Span::new(start, end), false)]);
        at = end;
    }
    runs.push((Span::new(at, sentence.end), true));
    runs.retain(|(run, _)| !run.is_empty());
    runs
}

/// Such as a paragraph's number.
fn is_a_label(words: &str) -> bool {
    !words.contains(char::is_alphabetic) && !words.contains(['=', '×'])
}

fn may_hold_a_rule(field: &str, gap: Span, sentence: Span) -> bool {
    let all = words(field, gap);
    let mut clauses = gap.of(field).split([',', ';']).collect_vec();
    // At its ends it may have only the rest of a clause that is played.
    if gap.end < sentence.end {
        clauses.pop();
    }
    let mut whole = clauses.iter().skip(usize::from(gap.start > sentence.start));
    all.len() > MOST_IDLE_WORDS
        || all
            .iter()
            .any(|word| TELLING.split(' ').any(|own| own == word.lower))
        || whole.any(|clause| clause.split_whitespace().count() >= SHORTEST_CLAUSE)
}

#[test]
fn a_citation_or_a_number_needs_no_rule() {
    let needs_a_rule = |quotation| {
        let texts = Texts {
            description: "",
            quotation,
        };
        !Coverage::new(texts, Text::Quotation, &[], &[])
            .uncovered
            .is_empty()
    };
    for idle in [
        "7.",
        "Tester 1901a: 4-5.",
        "Tester and Prober 1901: 4.",
        "Tester et al. 1901: 4, fig. 2.",
    ] {
        assert!(!needs_a_rule(idle), "{idle}");
    }
    for telling in [
        "2=25.",
        "Tester 1901: 4 gives six pieces.",
        "Play 1000: 4 win.",
    ] {
        assert!(needs_a_rule(telling), "{telling}");
    }
}
