use itertools::Itertools;
use proptest::prelude::*;

use crate::record::{Citation, Source, Work, seeded};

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
fn titles_and_containers_are_told_where_that_is_safe() {
    for (text, work, parts) in [
        (
            "A Made-Up Title. Place: Test Press.",
            Work::Book,
            "A Made-Up Title|||||Place|Test Press",
        ),
        (
            "Pits. Place: Pit Club e. V.",
            Work::Book,
            "Pits|||||Place|Pit Club e. V.",
        ),
        (
            "'On pits.\" Journal of Tests 22(4): 143–148.",
            Work::Article,
            "On pits|Journal of Tests|22|4|143–148||",
        ),
        (
            "On pits. Test Notes. 8: 1-9.",
            Work::Article,
            "On pits|Test Notes|8||1-9||",
        ),
        (
            "\"Why pits?\" In B. Other (ed.), Pit Games. Place: Press, p. 33–45.",
            Work::Chapter,
            "Why pits?|Pit Games|||33–45|Place|Press",
        ),
        (
            "Pits. Unpublished PhD Thesis, Test University.",
            Work::Thesis,
            "Pits||||||Test University",
        ),
        ("'On pits. Test Notes 8: 1-9.", Work::Unknown, "||||||"),
        (
            "Pits. Papers of the Test Society 17. Place: Press.",
            Work::Unknown,
            "||||||",
        ),
    ] {
        let read = Citation::parse(&format!("Tester, A. 1900. {text}"));
        let found = [
            read.title,
            read.container,
            read.volume,
            read.issue,
            read.pages,
            read.place,
            read.publisher,
        ];
        assert_eq!(
            (
                read.work,
                found.map(Option::unwrap_or_default).join("|").as_str()
            ),
            (work, parts)
        );
    }
}

#[test]
fn single_marks_inside_a_title_do_not_end_it() {
    let text = "Tester, A. 1931. \"'Mock,' a made-up game.\" Journal of Tests 4: 1-2.";
    let title = crate::record::Citation::parse(text).title;
    assert_eq!(title.as_deref(), Some("'Mock,' a made-up game"));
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
