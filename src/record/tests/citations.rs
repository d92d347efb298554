use itertools::Itertools;
use proptest::prelude::*;

use crate::record::{Author, Citation, Source, seeded};

#[test]
fn authors_and_years_are_told_in_each_usual_form() {
    for (text, authors, short) in [
        ("Tester, A.B. 1926a. Title.", "Tester, A.B.", "Tester 1926a"),
        ("Tester. A. 1923. Title.", "Tester, A.", "Tester 1923"),
        (
            "de Tester, Ann. 2010. Title.",
            "de Tester, Ann",
            "de Tester 2010",
        ),
        (
            "Tester, A and B. van Other. 1904. Title.",
            "Tester, A; van Other, B.",
            "Tester and van Other 1904",
        ),
        (
            "Tester, A., & Other, B.-C. (2001). Title.",
            "Tester, A.; Other, B.-C.",
            "Tester and Other 2001",
        ),
        (
            "Tester, A., B. Other, and C. Third. 1996. Title.",
            "Tester, A.; Other, B.; Third, C.",
            "Tester et al. 1996",
        ),
        (
            "Tester, A. et al. 1892. Title.",
            "Tester, A.",
            "Tester et al. 1892",
        ),
        (
            "Tester, A. (ed.) 1846-50. Title.",
            "Tester, A.",
            "Tester 1846–1850",
        ),
        (
            "Office of Tests and Trials. 1938. Title.",
            "Office of Tests and Trials",
            "Office of Tests and Trials 1938",
        ),
        ("Tester, A. n.d. Title.", "Tester, A.", "Tester"),
        (
            "Tester, A. Digs of 1911. Place: Press.",
            "Tester, A.",
            "Tester",
        ),
        ("Codex Fictus.", "", "Codex Fictus"),
    ] {
        assert_eq!(
            Citation::parse(text).authors.iter().join("; "),
            authors,
            "{text}"
        );
        assert_eq!(Source::whole(text, "").short(), short);
    }
}

#[test]
fn a_reference_is_taken_apart_where_that_is_safe() {
    let lines = include_str!("references.txt").lines();
    for (text, expected) in lines.filter(|line| !line.starts_with('#')).tuples() {
        let read = Citation::parse(text);
        let names = |names: &[Author]| (!names.is_empty()).then(|| names.iter().join(" + "));
        let parts = [
            ("", Some(format!("{:?}", read.work))),
            ("by ", names(&read.authors)),
            ("", read.year.map(|year| year.to_string())),
            ("title ", read.title),
            ("unparsed ", read.unparsed),
            ("in ", read.container),
            ("editor ", names(&read.editors)),
            ("translator ", names(&read.translators)),
            (
                "series ",
                read.series.map(|(name, number)| format!("{name} {number}")),
            ),
            ("edition ", read.edition.map(|number| number.to_string())),
            ("degree ", read.degree),
            ("volume ", read.volume),
            ("issue ", read.issue),
            ("pages ", read.pages),
            ("place ", read.place),
            ("publisher ", read.publisher),
            ("doi ", read.doi),
            ("url ", read.url),
        ];
        let mut stated = parts
            .into_iter()
            .filter_map(|(name, part)| Some(name.to_owned() + &part?));
        assert_eq!(stated.join("; "), expected.trim(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn no_part_of_a_citation_is_invented(
        title in seeded::text(),
        rest in seeded::text(),
        end in prop::sample::select(vec!["", ". Place: Press.", ". Journal 4(2): 1-9.", ". In B. Tester (ed.) Book. Place: Press."]),
    ) {
        let text = format!("Tester, A. 1900. {title}{rest}{end}");
        let parts = Citation::parse(&text);
        prop_assert_eq!(parts.year, Some(1900));
        let title = parts.title.map(|title| title.trim_end_matches(['?', '!']).to_owned());
        for part in [title, parts.container, parts.volume, parts.issue, parts.pages, parts.place, parts.publisher] {
            prop_assert!(text.contains(&part.unwrap_or_default()));
        }
    }
}
