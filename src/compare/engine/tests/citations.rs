use super::{findings, record};
use crate::compare::{FindingKind, suggest};
use crate::record::Field;

const SOURCE: &str = "Tester, A. 1931. Made-up games.";

fn faults(citation: &str, sources: &str, kind: FindingKind) -> Vec<String> {
    let content = format!("\"Two play, as Other 1850: 3 says.\" {citation}");
    let suggestion = suggest(&record(&[
        (Field::Content, &content),
        (Field::Source, sources),
    ]));
    findings(&suggestion, kind)
        .iter()
        .map(|finding| finding.message.clone())
        .collect()
}

#[test]
fn a_wrong_year_author_or_spelling_is_named() {
    for (citation, fault) in [
        ("Tester 1913: 5.", "the years differ."),
        ("(Tester 1932)", "the years differ."),
        ("tester 1913: 5.", "the years differ."),
        ("Sampler 1931: 5-6.", "the authors differ."),
        ("Testor 1931: 5.", "the name is spelt differently."),
        ("Sampler 1977: 5.", "the authors and the years differ."),
    ] {
        let found = faults(citation, SOURCE, FindingKind::Citation);
        assert!(
            matches!(&found[..], [only] if only.ends_with(fault)),
            "{citation}: {found:?}"
        );
    }
}

#[test]
fn a_wrong_year_is_found_after_a_name_that_is_also_a_word_or_is_not_repeated() {
    for (citation, sources) in [
        ("And 1913: 5.", "And, A. 1931. Made-up games."),
        ("Seen once. May 1913: 5.", "May, A. 1931. Made-up games."),
        (
            "Tester 1931: 5; 1940: 2.",
            "Tester, A. 1931. Made-up games.\nTester, A. 1944. More games.",
        ),
        (
            "Tester 1913: 5.",
            "Tester, A. 1931. Made-up games.\nMade-up tale. (Trans. Tester 1913).",
        ),
    ] {
        let found = faults(citation, sources, FindingKind::Citation);
        assert!(
            matches!(&found[..], [only] if only.ends_with("the years differ.")),
            "{citation}: {found:?}"
        );
    }
}

#[test]
fn sound_citations_raise_no_alarm() {
    for (citation, sources) in [
        ("Tester 1931: 1913-1915.", SOURCE),
        ("Tester (1931: 5)", SOURCE),
        ("Tester 1931b, seen in March 1940.", SOURCE),
        (
            "Tester et al. 1931.",
            "Tester, A., B. Sampler and C. Other. 1931. Made-up games.",
        ),
        ("Tèster 1931: 5.", SOURCE),
        ("vanTester 1931: 5.", "van Tester, A. 1931. Made-up games."),
        ("Tester 1933: 5.", "Tester, A. 1931-1935. Made-up games."),
        ("Tester 1931: 5.", "Tester, A. Made-up games."),
        (
            "Tester 1931: 5; Tester 1940: 2.",
            "Tester, A. 1940. More games.\nTester, A. 1931. Made-up games.",
        ),
    ] {
        assert_eq!(
            faults(citation, sources, FindingKind::Citation),
            [""; 0],
            "{citation}"
        );
    }
}

#[test]
fn a_cited_work_that_is_not_listed_is_a_missing_source() {
    assert_eq!(
        faults(
            "Tester 1931: 5; Sampler 1977: 2.",
            SOURCE,
            FindingKind::Source
        ),
        ["The citation is “Sampler 1977”, but no such work was found among the sources."]
    );
}
