use super::record;
use crate::compare::PartKind::{self, Citation, Quotation, Remarks};
use crate::compare::suggest;
use crate::record::Field;

/// Joins the parts into one `content`, and expects them back.
fn assert_told_apart(parts: &[(PartKind, &str)]) {
    let content = parts
        .iter()
        .map(|(_, words)| *words)
        .collect::<Vec<_>>()
        .join(" ");
    let suggestion = suggest(&record(&[(Field::Content, &content)]));
    let found: Vec<_> = suggestion
        .parts
        .iter()
        .map(|part| (part.kind, part.span.of(&content)))
        .collect();
    assert_eq!(found, parts);
}

#[test]
fn remarks_may_follow_the_citation() {
    assert_told_apart(&[
        (Quotation, "“Each has six men.”"),
        (Citation, "Tester 1931: 5-6."),
        (Remarks, "The plate is lost."),
    ]);
}

#[test]
fn the_citation_may_come_first() {
    assert_told_apart(&[
        (Citation, "Tester 1931: 5."),
        (
            Quotation,
            "\"Each of the two boys has six men and moves them in turn.\"",
        ),
    ]);
}

#[test]
fn nested_marks_stay_in_the_quotation() {
    assert_told_apart(&[
        (
            Quotation,
            "\"The men, or \"cows,\" are then \"eaten\" at once.\"",
        ),
        (Citation, "(Tester 1931: 5)"),
    ]);
}

#[test]
fn an_unclosed_quotation_ends_at_its_citations() {
    assert_told_apart(&[
        (Quotation, "\"Each has six men."),
        (Citation, "Tester 1931: 5; Sampler 1977: 2."),
    ]);
}

#[test]
fn an_original_and_its_translation_are_two_quotations() {
    assert_told_apart(&[
        (Remarks, "A made-up poem:"),
        (Quotation, "\"Chacun a six pions.\""),
        (Remarks, "Translation:"),
        (Quotation, "\"Each has six men.\""),
    ]);
}

#[test]
fn unmarked_rules_are_a_quotation_and_a_note_on_a_source_is_not() {
    assert_told_apart(&[
        (
            Quotation,
            "Each player has six men, and captures by jumping.",
        ),
        (Citation, "Tester 1931: 5."),
    ]);
    assert_told_apart(&[
        (
            Remarks,
            "A made-up treatise that describes the \"six men\" game.",
        ),
        (Citation, "Tester 1931."),
    ]);
}
