use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::record;
use crate::compare::{Passage, suggest, suggest_texts, suggested_claims};
use crate::record::Field;
use crate::ruleset::Text;
use crate::text::{Span, sentences};

const PIECES: &str = "two|0|1|12|99|999|4294967295|x|×|by|rows|of|holes|each|per|player|or|to|seeds|not|captures|dice|\
    clockwise|move first|tiger|wins|square|side|in a row|at least|Fig.|Tester|et al.|de|1931|1931a|:|;|,|.|...|=|-|–|(|)|\
    \"|“|”|«|\n|\n\n|\u{a0}|é|e\u{301}|İ|ß|棋|।|vingt|quatre|cent|und|hundert|la|le|der|die|third|th|Translation";

/// Texts made of the words and marks that the comparison acts on, with and without spaces between them.
fn text() -> impl Strategy<Value = String> {
    let piece = (
        prop::sample::select(PIECES.split('|').collect::<Vec<_>>()),
        prop::bool::weighted(0.8),
    );
    let spaced = |(piece, spaced)| format!("{piece}{}", if spaced { " " } else { "" });
    prop_oneof![9 => prop::collection::vec(piece.prop_map(spaced), 0..90).prop_map(|pieces| pieces.concat()), 1 => ".*"]
}

fn in_order(spans: impl Iterator<Item = Span>, text: &str) -> bool {
    let spans: Vec<_> = spans.collect();
    spans.iter().all(|span| !span.of(text).trim().is_empty())
        && spans.windows(2).all(|pair| pair[0].end <= pair[1].start)
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_texts_give_the_same_sound_answer_twice(rules in text(), content in text(), source in text()) {
        let record = record(&[(Field::Rules, &rules), (Field::Content, &content), (Field::Source, &source)]);
        let (rules, content) = (record.rules.as_deref().unwrap_or_default(), record.content.as_deref().unwrap_or_default());
        let words = |passage: Passage| passage.span.of(if passage.side == Text::Description { rules } else { content });
        let suggestion = suggest(&record);
        prop_assert!(in_order(suggestion.clauses.iter().map(|clause| clause.span), rules));
        prop_assert!(in_order(suggestion.parts.iter().map(|part| part.span), content));
        for clause in &suggestion.clauses {
            prop_assert!(!clause.reason.is_empty());
            prop_assert!(clause.support.iter().all(|span| !span.of(content).is_empty()));
        }
        for finding in &suggestion.findings {
            prop_assert!(finding.passage.is_none_or(|passage| words(passage) == finding.text && !finding.text.is_empty()));
        }
        prop_assert!(suggested_claims(&record, None).standing.iter().all(|claim| !claim.says.is_empty()));
        prop_assert_eq!(suggestion, suggest(&record));
    }

    #[test]
    fn windows_line_ends_cut_the_same_clauses(rules in text()) {
        let clauses = |rules: &str| -> Vec<String> {
            sentences(rules, Span::whole(rules)).iter().map(|span| span.of(rules).replace('\r', "")).collect()
        };
        prop_assert_eq!(clauses(&rules.replace('\n', "\r\n")), clauses(&rules));
    }
}

#[test]
fn a_huge_text_is_read_in_part_and_says_so() {
    let suggestion = suggest_texts(
        &"Two dice are thrown. ".repeat(1000),
        "They throw two dice.",
    );
    assert!(suggestion.clauses.len() < 1000);
    assert!(suggestion.limits[0].contains("too long"));
}
