use std::sync::Arc;

use Verdict::{Attested, Differs, Partly, Unattested};
use itertools::Itertools;

use super::{Reported, Standing};
use crate::compare::{
    About, Apparatus, Clause, Comparison, Decision, Finding, FindingKind, Labelling, Origin,
    Passage, Review, Reviewable, Shown, Status, Subject, Suggestion, Verdict, Words, suggest_texts,
};
use crate::ruleset::Ruleset;
use crate::ruleset::Text;
use crate::text::Span;
use crate::text::anchor::{Folded, Pin};

const CLAUSES: [&str; 3] = [
    "The board has 3x3 points.",
    "Each tester has 4 beans.",
    "The elder tester starts, after a bow.",
];
const PASSAGES: [&str; 2] = [
    "Our mock board has 3x3 points.",
    "Either side gets 5 beans, as a rule.",
];
const RULESET: &str = r#"
id = "test"
game = "Test Game"
family = "alignment"
labelled = "Model-labelled, in a test."
rules.board.described = { value = { shape = "grid", columns = 3, rows = 3 }, words = "3x3" }
rules.board.quoted = { value = { shape = "grid", columns = 3, rows = 3 }, words = "3x3" }
rules.pieces.described = { value = 4, words = "4 beans" }
rules.pieces.quoted = { value = 5, words = "5 beans" }
rules.first.described = { value = "first", words = "elder tester" }
rules.movement.assumed = { value = "none", why = "A test." }
rules.blocked.assumed = { value = "draws", why = "A test." }
rules.line-length.assumed = { value = 3, why = "A test." }
rules.line-effect.assumed = { value = "wins", why = "A test." }
"#;

fn texts() -> Reviewable {
    Reviewable {
        rules: CLAUSES.join(" "),
        content: PASSAGES.join(" "),
        ..Reviewable::default()
    }
}

fn words(text: &str, part: &str) -> Words {
    let start = text.find(part).unwrap();
    Words::at(text, Span::new(start, start + part.len()))
}

/// The program's verdicts are given here, so that these tests hold whatever its method. `None` is an unsure difference.
fn suggestion(verdicts: [Option<Verdict>; 3]) -> Suggestion {
    let Reviewable { rules, content, .. } = texts();
    let clause = |(at, verdict): (usize, Option<Verdict>)| Clause {
        span: words(&rules, CLAUSES[at]).span,
        verdict: verdict.unwrap_or(Differs),
        sure: verdict.is_some(),
        support: vec![words(&content, PASSAGES[at.min(1)]).span],
        reason: "“4 beans” in the description, “5 beans” in the quotation.".to_owned(),
    };
    let clauses = verdicts.into_iter().enumerate().map(clause).collect_vec();
    let finding = |clause: &Clause| {
        Some(Finding {
            kind: match clause.verdict {
                Differs => FindingKind::Differs,
                Unattested => FindingKind::Unattested,
                _ => return None,
            },
            passage: Some(Passage {
                side: Text::Description,
                span: clause.span,
            }),
            text: clause.span.of(&rules).to_owned(),
            message: clause.reason.clone(),
            likelihood: 80,
        })
    };
    Suggestion {
        findings: clauses.iter().filter_map(finding).collect(),
        clauses,
        ..suggest_texts(&rules, &content)
    }
}

fn label(clause: usize, verdict: Verdict, weight: Option<u8>) -> Labelling {
    let Reviewable { rules, content, .. } = texts();
    let folded = [&rules, &content].map(|text| Folded::new(text));
    let pin = |at: usize, part| Pin::new(&folded[at], words(folded[at].text, part).span).unwrap();
    let labels = serde_json::json!([{
        "verdict": verdict, "clause": pin(0, CLAUSES[clause]), "passages": [pin(1, PASSAGES[1])], "weight": weight,
    }]);
    Labelling::new(&folded, serde_json::from_value(labels).unwrap())
}

fn review(clause: usize, by: &str, verdict: Decision) -> (Review, Reviewable) {
    let texts = texts();
    let review = Review {
        number: 1,
        subject: Subject::clause(words(&texts.rules, CLAUSES[clause])),
        finding: None,
        verdict,
        support: vec![words(&texts.content, PASSAGES[1])],
        by: by.to_owned(),
        reason: Review::NO_REASON.to_owned(),
        at: String::new(),
        change: 1,
        revision: 1,
        status: Status::Current,
        ended: None,
    };
    (review, texts)
}

fn ruleset() -> Arc<Ruleset> {
    Arc::new(
        Ruleset::stored(RULESET)
            .map_err(|faults| format!("{faults:?}"))
            .unwrap(),
    )
}

fn with_ruleset(verdicts: [Option<Verdict>; 3], apparatus: Apparatus) -> Comparison {
    Comparison::new(
        texts(),
        suggestion(verdicts),
        Apparatus {
            rulesets: vec![ruleset()],
            ..apparatus
        },
    )
}

fn reviewed(decisions: &[Decision]) -> Apparatus {
    let review = |(at, verdict): (usize, &Decision)| review(1, &format!("Tester {at}"), *verdict);
    Apparatus {
        reviews: decisions.iter().enumerate().map(review).collect(),
        ..Apparatus::default()
    }
}

fn differences(comparison: &Comparison) -> Vec<&Reported> {
    comparison
        .findings
        .iter()
        .filter(|own| own.kind == FindingKind::Differs)
        .collect()
}

fn rule_shown(comparison: &Comparison, name: &str) -> Shown {
    comparison.rulesets[0]
        .rules
        .iter()
        .find(|own| own.name == name)
        .unwrap()
        .shown
}

const SLIP: [Option<Verdict>; 3] = [Some(Attested), Some(Differs), Some(Unattested)];

#[test]
fn a_guess_is_not_checked_and_is_no_finding() {
    let comparison = Comparison::new(texts(), suggestion([None; 3]), Apparatus::default());
    assert!(
        comparison
            .clauses
            .iter()
            .all(|own| own.shown == Shown::Unchecked)
    );
    assert!(comparison.findings.is_empty());
}

#[test]
fn a_difference_has_both_passages_and_the_words_that_clash() {
    let comparison = Comparison::new(texts(), suggestion(SLIP), Apparatus::default());
    let (finding, texts) = (differences(&comparison)[0], texts());
    assert_eq!(
        [&finding.text, &finding.support[0].text],
        [CLAUSES[1], PASSAGES[1]]
    );
    let [described, quoted] = finding.clash[..] else {
        panic!()
    };
    assert_eq!(
        [
            described.span.of(&texts.rules),
            quoted.span.of(&texts.content)
        ],
        ["4", "5"]
    );
}

#[test]
fn reviewers_who_agree_make_one_finding_that_keeps_whose_words_its_message_is() {
    let comparison = Comparison::new(
        texts(),
        suggestion(SLIP),
        reviewed(&[Decision::OnClause(Differs); 3]),
    );
    let [finding] = differences(&comparison)[..] else {
        panic!()
    };
    assert_eq!(
        finding.credit(),
        "suggestion; confirmed by Tester 0, Tester 1, Tester 2"
    );
}

#[test]
fn any_reviews_leave_clause_rule_and_finding_in_one_state() {
    let all = Decision::open_on(About::Clause);
    for (&one, &other) in all.iter().cartesian_product(&all) {
        let comparison = with_ruleset(SLIP, reviewed(&[one, other]));
        let clause = &comparison.clauses[1];
        let own = comparison
            .all_findings()
            .filter(|own| own.touches(Text::Description, &clause.text));
        let [finding] = own.collect_vec()[..] else {
            panic!("{one}, {other}")
        };
        let standing = match clause.shown {
            Shown::Disputed => Standing::Disputed,
            Shown::Dismissed | Shown::Verdict(Attested) => Standing::Dismissed,
            _ => Standing::Confirmed,
        };
        assert_eq!(finding.standing, standing, "{one}, {other}");
        assert_eq!(rule_shown(&comparison, "pieces"), clause.shown);
        assert_eq!(
            clause.standing.sure,
            matches!(clause.shown, Shown::Verdict(_))
        );
        let differ = [one, other].map(|own| own == Decision::OnClause(Differs));
        assert!(differ[0] == differ[1] || clause.disputed);
        assert!(one != other || !clause.disputed);
        assert_eq!(
            differences(&comparison).len(),
            usize::from(differ.contains(&true))
        );
    }
}

#[test]
fn a_ruleset_and_a_label_that_agree_make_one_finding_that_outranks_either_alone() {
    let labelled = |verdict, weight| Apparatus {
        labellings: vec![label(1, verdict, weight)],
        ..Apparatus::default()
    };
    let both = with_ruleset(SLIP, labelled(Differs, Some(3)));
    let [finding] = differences(&both)[..] else {
        panic!()
    };
    assert_eq!(finding.found_by, [Origin::Ruleset, Origin::Model]);
    assert_eq!(
        (finding.rule.as_deref(), finding.labelled),
        (Some("pieces"), Some("model-labelled"))
    );

    let unsure = [Some(Attested), None, None];
    let alone = |weight| {
        differences(&Comparison::new(
            texts(),
            suggestion(unsure),
            labelled(Differs, Some(weight)),
        ))[0]
            .rank
    };
    let doubted = with_ruleset(unsure, labelled(Attested, None));
    assert!(differences(&doubted)[0].is_arguable());
    assert!(
        [
            finding.rank,
            alone(3),
            alone(2),
            differences(&doubted)[0].rank
        ]
        .is_sorted_by(|one, next| one > next)
    );
}

#[test]
fn the_program_never_contradicts_a_ruleset() {
    let guesses = [
        None,
        Some(Attested),
        Some(Partly),
        Some(Unattested),
        Some(Differs),
    ];
    for guess in guesses {
        let comparison = with_ruleset([guess; 3], Apparatus::default());
        let shown = comparison.clauses.iter().map(|own| own.shown).collect_vec();
        assert!(
            ![Differs, Unattested]
                .map(Shown::Verdict)
                .contains(&shown[0]),
            "{guess:?}"
        );
        assert_eq!(shown[1], Shown::Verdict(Differs));
        assert!(
            [Partly, Unattested].map(Shown::Verdict).contains(&shown[2]),
            "{guess:?}"
        );
        let rules = comparison.findings.iter().map(|own| own.rule.as_deref());
        assert_eq!(rules.collect_vec(), [Some("pieces"), Some("first")]);
    }
}

#[test]
fn a_rule_that_a_label_finds_in_the_quotation_is_no_finding() {
    let apparatus = Apparatus {
        labellings: vec![label(2, Attested, None)],
        ..Apparatus::default()
    };
    let comparison = with_ruleset(SLIP, apparatus);
    assert_eq!(rule_shown(&comparison, "first"), Shown::Verdict(Attested));
    assert!(
        comparison
            .findings
            .iter()
            .all(|own| own.kind == FindingKind::Differs)
    );
}
