use Verdict::{Attested, Differs, Omitted, Unattested};

use super::pinned::{Labelling, Pinned};
use crate::compare::{Apparatus, Comparison, FindingKind, Origin, Verdict};
use crate::record::{Field, Record};
use crate::text::Span;
use crate::text::anchor::{Folded, Pin};

const RULES: &str = "Each player has nine beans. Sowing goes sunwise. The elder player starts.";
const CONTENT: &str = "\"Nine beans are dealt to either side. They travel against the sun. A captured bean is eaten at once.\" Madeup 1901: 4.";

fn labelling(by: &str, second: Verdict) -> Labelling {
    let texts = [RULES, CONTENT].map(Folded::new);
    let pin = |text: &Folded, words: &str| {
        let start = text.text.find(words).unwrap();
        Pin::new(text, Span::new(start, start + words.len())).unwrap()
    };
    let label = |verdict, clause: Option<&str>, passage: Option<&str>| Pinned {
        verdict,
        clause: clause.map(|words| pin(&texts[0], words)),
        passages: Vec::from_iter(passage.map(|words| pin(&texts[1], words))),
        reason: String::new(),
        clash: None,
        weight: None,
    };
    let labels = vec![
        label(
            Verdict::Attested,
            Some("Each player has nine beans."),
            Some("Nine beans are dealt to either side."),
        ),
        label(
            second,
            Some("Sowing goes sunwise."),
            Some("They travel against the sun."),
        ),
        label(Verdict::Unattested, Some("The elder player starts."), None),
        label(
            Verdict::Omitted,
            None,
            Some("A captured bean is eaten at once."),
        ),
    ];
    let json = Labelling::new(&texts, labels).to_json().unwrap();
    assert!(!json.contains("bean"));
    Labelling::from_json(by.to_owned(), &json).unwrap()
}

fn record(rules: &str, content: &str) -> Record {
    Record {
        rules: Some(rules.to_owned()),
        content: Some(content.to_owned()),
        ..Record::default()
    }
}

fn compared(record: &Record, labellings: Vec<Labelling>) -> Comparison {
    Comparison::of_record(
        record,
        1,
        Apparatus {
            labellings,
            ..Apparatus::default()
        },
    )
}

/// The verdicts that still count in these texts.
fn counting(rules: &str, content: &str) -> Vec<Verdict> {
    let comparison = compared(
        &record(rules, content),
        vec![labelling("one", Verdict::Differs)],
    );
    let labelled = comparison
        .clauses
        .iter()
        .filter(|clause| clause.origin == Origin::Model);
    let omitted = comparison
        .findings
        .iter()
        .filter(|own| own.kind == FindingKind::Omitted && own.model.is_some());
    labelled
        .map(|clause| clause.standing.verdict)
        .chain(omitted.map(|_| Verdict::Omitted))
        .collect()
}

#[test]
fn labels_outlive_harmless_edits() {
    let all = [Attested, Differs, Unattested, Omitted];
    assert_eq!(counting(RULES, CONTENT), all);
    assert_eq!(
        counting(
            &RULES.replace(". ", ".\r\n\r\n"),
            &CONTENT.replace(' ', "  ")
        ),
        all
    );
    assert_eq!(
        counting(
            &RULES.to_uppercase(),
            &CONTENT.replacen('"', "“", 1).replace('"', "”")
        ),
        all
    );
    assert_eq!(counting(RULES, &CONTENT.replace("1901", "1910")), all);
}

#[test]
fn a_label_gives_no_verdict_once_its_words_mean_something_else() {
    assert_eq!(
        counting(&RULES.replace("nine", "twenty-nine"), CONTENT),
        [Differs, Unattested]
    );
    assert_eq!(
        counting(RULES, &CONTENT.replace("They travel", "They never travel")),
        [Attested, Omitted]
    );
}

#[test]
fn nothing_is_said_to_be_missing_from_a_text_that_has_grown() {
    let longer = CONTENT.replace("once.", "once. Age goes first.");
    assert_eq!(counting(RULES, &longer), [Attested, Differs, Omitted]);
    assert_eq!(
        counting(&format!("{RULES} Captives are food."), CONTENT),
        [Attested, Differs, Unattested]
    );
    let shorter = CONTENT.replace(" A captured bean is eaten at once.", "");
    assert_eq!(counting(RULES, &shorter), [Attested, Differs, Unattested]);
}

#[test]
fn no_label_is_shown_without_both_texts() {
    for field in [Field::Rules, Field::Content] {
        let mut record = record(RULES, CONTENT);
        record.suppressed.insert(field, "Suppressed.".to_owned());
        assert!(
            compared(&record, vec![labelling("one", Differs)])
                .models
                .is_empty()
        );
    }
    assert_eq!(counting(RULES, ""), []);
}

#[test]
fn the_first_model_outranks_the_second_which_is_kept() {
    let both = vec![labelling("one", Attested), labelling("two", Differs)];
    let comparison = compared(&record(RULES, CONTENT), both);
    let clause = &comparison.clauses[1];
    assert_eq!(
        (clause.standing.verdict, clause.by.as_deref()),
        (Attested, Some("one"))
    );
    assert_eq!(clause.labels[1].opinion.verdict, Differs);
    assert!(
        comparison
            .findings
            .iter()
            .all(|own| own.kind != FindingKind::Differs)
    );
    let omitted = |all: &[crate::compare::Reported]| {
        let all = all.iter().filter(|own| own.kind == FindingKind::Omitted);
        all.filter_map(|own| own.model.clone()).collect::<Vec<_>>()
    };
    assert_eq!(omitted(&comparison.findings), ["one"]);
    assert_eq!(omitted(&comparison.outranked_findings), ["two"]);
}
