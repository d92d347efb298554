//! The comparison. The input is a record's description, quotation, sources, type and date, with `|` between them.

use crate::compare::{Apparatus, Comparison, Passage, suggest};
use crate::record::{Field, Record};
use crate::ruleset::Text;
use crate::text::{Span, anchor};

pub fn check(text: &str) {
    let fields = [
        Field::Rules,
        Field::Content,
        Field::Source,
        Field::Type,
        Field::Date,
    ];
    let record = Record::from_fields(
        &fields
            .into_iter()
            .zip(text.split('|').map(String::from))
            .collect(),
    );
    let [rules, content] =
        [&record.rules, &record.content].map(|text| text.as_deref().unwrap_or_default());
    let words = |Passage { side, span }| {
        words_at(
            span,
            if side == Text::Description {
                rules
            } else {
                content
            },
        )
    };

    let suggestion = suggest(&record);
    check_in_order(suggestion.clauses.iter().map(|clause| clause.span), rules);
    check_in_order(suggestion.parts.iter().map(|part| part.span), content);
    for clause in &suggestion.clauses {
        assert!(!clause.reason.is_empty());
        for &span in &clause.support {
            words_at(span, content);
        }
    }
    for finding in &suggestion.findings {
        assert!(!finding.message.is_empty() && finding.likelihood <= 100);
        assert!(
            finding
                .passage
                .is_none_or(|passage| words(passage) == finding.text)
        );
    }
    // The rest compares the texts twice more, so it is left to one input in four.
    if text.len().is_multiple_of(4) {
        let comparison = Comparison::of_record(&record, 1, Apparatus::default());
        assert_eq!(comparison.parts, suggestion.parts);
        for claim in &comparison.claims.standing {
            assert!(
                claim
                    .words
                    .iter()
                    .all(|words| claim.sentence.text.contains(&words.text))
            );
        }
        serde_json::to_string(&comparison).expect("JSON");
        for span in anchor::find(content, &rules[..rules.floor_char_boundary(12)]) {
            assert!(content.get(span.start..span.end).is_some());
        }
    }
}

/// A span lies on character boundaries inside its text, and holds something.
fn words_at(span: Span, text: &str) -> &str {
    let words = text
        .get(span.start..span.end)
        .filter(|words| !words.trim().is_empty());
    words.unwrap_or_else(|| panic!("{span:?} holds no words of {text:?}"))
}

fn check_in_order(spans: impl Iterator<Item = Span>, text: &str) {
    let mut end = 0;
    for span in spans {
        words_at(span, text);
        assert!(span.start >= end, "{span:?} overlaps what came before");
        end = span.end;
    }
}
