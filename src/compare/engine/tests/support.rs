use super::{findings, record, verdicts};
use crate::compare::Verdict::{Attested, Partly, Unattested};
use crate::compare::{Against, FindingKind, Language, copied, fingerprint, suggest, suggest_texts};
use crate::record::Field;

const QUOTATION: &str = "The children scrape two rows of five pits in the sand. Every pit gets three nuts. \
                         Whoever has eaten the greater number of nuts is the winner.";

#[test]
fn a_paraphrase_is_attested_by_its_own_passage() {
    let rules =
        "2x5 board. Three counters in each hole. The player who captures the most counters wins.";
    let suggestion = suggest_texts(rules, QUOTATION);
    let first: Vec<_> = suggestion
        .clauses
        .iter()
        .map(|clause| (clause.verdict, &clause.support[0].of(QUOTATION)[..7]))
        .collect();
    assert_eq!(
        first,
        [
            (Attested, "The chi"),
            (Attested, "Every p"),
            (Attested, "Whoever")
        ]
    );

    assert_eq!((suggestion.findings, suggestion.limits), (vec![], vec![]));
}

#[test]
fn a_rule_that_the_quotation_lacks_is_unattested_and_reported_once() {
    let rules = "2x5 board. Sowing is clockwise. Doubles give another throw.";
    assert_eq!(
        verdicts(rules, QUOTATION),
        [Attested, Unattested, Unattested]
    );
    let suggestion = suggest_texts(rules, QUOTATION);
    assert_eq!(
        suggestion.clauses[1].reason,
        "No passage of the quotation was found that says this."
    );
    assert_eq!(findings(&suggestion, FindingKind::Unattested).len(), 1);
}

#[test]
fn half_a_size_is_partly_attested() {
    assert_eq!(
        verdicts("3x11 board.", "The holes lie in three rows."),
        [Partly]
    );
}

#[test]
fn a_rule_that_the_description_drops_is_reported() {
    let dropped = "A man on a marked square is safe and may not be jumped.";
    let suggestion = suggest_texts(
        "Three counters in each hole.",
        &format!("Every pit gets three nuts. It rained. {dropped} {dropped}"),
    );
    let texts: Vec<_> = findings(&suggestion, FindingKind::Omitted)
        .iter()
        .map(|finding| &finding.text)
        .collect();
    assert_eq!(texts, [dropped]);
}

#[test]
fn a_size_and_a_number_of_pieces_that_the_description_drops_are_reported() {
    let content = "Each side has eleven men on a cloth of 7x7 cells. A man captures by leaping.";
    let dropped = |rules| {
        let suggestion = suggest_texts(rules, content);
        let found = findings(&suggestion, FindingKind::Omitted);
        found
            .iter()
            .map(|finding| finding.text.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        dropped("Pieces capture by hopping."),
        ["Each side has eleven men on a cloth of 7x7 cells."]
    );
    assert!(dropped("7x7 board. Eleven pieces each. Pieces capture by hopping.").is_empty());
}

#[test]
fn of_two_passages_with_the_same_terms_the_one_that_has_them_together_supports() {
    let together = "He stops when his last nut drops in an empty pit.";
    let content = format!(
        "The last village had pits in the sand, where children would stop to drop an old basket, empty of nuts. {together}"
    );
    let suggestion = suggest_texts(
        "The turn ends when the last counter lands in an empty hole.",
        &content,
    );
    assert_eq!(suggestion.clauses[0].support[0].of(&content), together);
}

#[test]
fn german_is_read_in_compounds_and_without_its_dots() {
    for die in ["Holzwürfel", "Holzwuerfel", "Holzwurfel"] {
        let content = format!("Man nimmt dazu zwei {die}, und die sind aus der Stadt.");
        assert_eq!(verdicts("Two dice.", &content), [Attested], "{die}");
    }
}

#[test]
fn a_quotation_that_only_points_elsewhere_is_reported() {
    let rules = "6x6 board. Pieces capture by hopping.";
    let suggestion = suggest_texts(
        rules,
        "See Fig. 12 for it. All else is the same as in the village before.",
    );
    let pointers = findings(&suggestion, FindingKind::Pointer);
    assert!(pointers[0].message.contains("another game"));
    assert!(pointers[1].message.contains("a figure (“Fig. 12”)"));
}

#[test]
fn an_artifact_has_no_quotation_and_raises_no_finding() {
    let artifact = record(&[
        (Field::Type, "Artifact"),
        (Field::Rules, "3x10 board. Markings in the corners."),
        (
            Field::Content,
            "Made-up slab from a made-up site. Tester 1999: 4.",
        ),
        (Field::Source, "Tester, A. 1999. Made-up slabs."),
    ]);
    let suggestion = suggest(&artifact);
    assert_eq!(suggestion.basis, Against::Remarks);
    assert!(suggestion.limits[0].starts_with("No quotation was found"));
    assert_eq!(suggestion.findings, []);
    assert_eq!(fingerprint(&artifact, &suggestion), None);
}

#[test]
fn a_missing_text_is_said_plainly() {
    let suggestion = suggest_texts("Two dice.", "");
    assert_eq!(
        (suggestion.basis, suggestion.clauses[0].verdict),
        (Against::Nothing, Unattested)
    );
    assert!(suggestion.limits[0].starts_with("There is no quotation"));
    assert_eq!(
        suggest_texts("", QUOTATION).limits,
        ["There is no description to compare."]
    );
}

#[test]
fn a_foreign_quotation_is_read_and_its_language_named_as_a_limit() {
    let suggestion = suggest_texts(
        "Four counters in each hole.",
        "On met quatre graines dans chaque trou, et le jeu commence.",
    );
    assert_eq!(
        (suggestion.language, suggestion.clauses[0].verdict),
        (Some(Language::French), Attested)
    );
    assert!(suggestion.limits[0].starts_with("The quotation is in French."));
}

#[test]
fn an_unreadable_language_is_a_limit_and_no_finding() {
    let suggestion = suggest_texts(
        "Two dice.",
        &"Pelaajat heittävät vuorotellen kahta noppaa laudalle. ".repeat(3),
    );
    assert!(suggestion.clauses[0].reason.contains("could not be read"));
    assert_eq!((suggestion.language, suggestion.findings), (None, vec![]));
    assert!(suggestion.limits[0].contains("cannot read"));
}

#[test]
fn reversed_dates_and_missing_sources_are_findings_likeliest_first() {
    let suggestion = suggest(&record(&[(Field::Date, "1900-01-01 - 1800-01-01")]));
    let kinds: Vec<_> = suggestion
        .findings
        .iter()
        .map(|finding| finding.kind)
        .collect();
    assert_eq!(kinds, [FindingKind::Date, FindingKind::Source]);
}

#[test]
fn one_description_over_two_quotations_shares_half_a_fingerprint() {
    let rules = "Pieces hop over one another on a made-up board. ".repeat(3);
    let print = |rules: &str, content| {
        let record = record(&[(Field::Rules, rules), (Field::Content, content)]);
        fingerprint(&record, &suggest(&record)).unwrap()
    };
    let first = print(&rules, "\"They hop.\" Tester 1999: 1.");
    let second = print(&rules.to_uppercase(), "\"They leap.\" Tester 1999: 1.");
    assert_eq!(first.description, second.description);
    assert_ne!(first.quotation, second.quotation);
    assert_eq!(first, print(&rules, "\"They hop.\" Tester 2001: 7."));
    assert!(
        copied(&["Test.2".into()], 1)
            .unwrap()
            .message
            .contains("Test.2")
    );
    assert_eq!(copied(&[], 0), None);
}
