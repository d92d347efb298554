//! How much of a text a ruleset plays.

use itertools::Itertools;

use crate::claim::Words;
use crate::ruleset::{Ruleset, Text, Texts};
use crate::text::anchor::Folded;
use crate::text::{Span, sentences, words};

/// More words than these together may hold a rule. Fewer only join the words that were read.
const MOST_IDLE_WORDS: usize = 7;
const SHORTEST_CLAUSE: usize = 3;
/// Words that limit a rule, or add to a board.
const TELLING: [&str; 12] = [
    "not",
    "cannot",
    "never",
    "only",
    "unless",
    "except",
    "but",
    "until",
    "mark",
    "marks",
    "marked",
    "diagonals",
];

pub struct Coverage {
    pub text: Text,
    /// The sentences on which no rule rests.
    pub unplayed: Vec<Words>,
    /// Those with words on which none rests, or only a guess: each in runs, with whether the run is of such words.
    pub partly: Vec<Vec<(String, bool)>>,
}

impl Coverage {
    pub fn of(ruleset: &Ruleset, texts: Texts, text: Text) -> Coverage {
        let (field, folded) = (texts.of(text), Folded::new(texts.of(text)));
        let (mut played, mut guessed) = (Vec::new(), Vec::new());
        for entry in ruleset.entries().iter().filter(|own| own.rule.is_some()) {
            let stated = entry.statement(text).filter(|own| own.value.is_some());
            let anchors = stated.into_iter().flat_map(|own| &own.anchors);
            played.extend(anchors.filter_map(|anchor| anchor.locate(&folded)));
            let noted = entry.notes.iter().flat_map(|note| &note.anchors);
            let noted = noted.filter(|(own, _)| *own == text);
            guessed.extend(noted.filter_map(|(_, anchor)| anchor.locate(&folded)));
        }
        played.sort();
        let (mut unplayed, mut partly) = (Vec::new(), Vec::new());
        for sentence in sentences(field, Span::whole(field)) {
            let is_in = |span: &&Span| span.overlaps(sentence);
            let own = played.iter().filter(is_in).copied().collect_vec();
            if own.is_empty() && !guessed.iter().any(|span| is_in(&span)) {
                unplayed.push(Words::at(field, sentence));
            } else if own.is_empty() {
                partly.push(vec![(sentence.of(field).to_owned(), true)]);
            } else {
                let runs = runs(field, sentence, &own);
                partly.extend(runs.iter().any(|(_, is_left)| *is_left).then_some(runs));
            }
        }
        Coverage {
            text,
            unplayed,
            partly,
        }
    }
}

fn runs(field: &str, sentence: Span, played: &[Span]) -> Vec<(String, bool)> {
    let (mut runs, mut at) = (Vec::new(), sentence.start);
    for span in played
        .iter()
        .chain([&Span::new(sentence.end, sentence.end)])
    {
        let gap = Span::new(at, span.start.max(at));
        runs.push((
            gap.of(field).to_owned(),
            may_hold_a_rule(field, gap, sentence),
        ));
        at = span.end.clamp(gap.end, sentence.end.max(gap.end));
        runs.push((Span::new(gap.end, at).of(field).to_owned(), false));
    }
    runs.retain(|(words, _)| !words.is_empty());
    runs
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
        || all.iter().any(|word| TELLING.contains(&&*word.lower))
        || whole.any(|clause| clause.split_whitespace().count() >= SHORTEST_CLAUSE)
}
