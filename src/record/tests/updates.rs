use super::{given, record};
use crate::record::{Date, Field, Point, Record, Source, Warning};

const WORK: &str = "Tester, A. 1951. A History of Board Games other than Pits. Leeds: Hill Press.";
const LINK: &str = "https://example.org/history";

fn links(record: &Record) -> Vec<Option<&str>> {
    record
        .sources
        .iter()
        .map(|source| source.url.as_deref())
        .collect()
}

/// As a parser that knew less might have stored it.
fn misread() -> Record {
    Record {
        location: Some("POINT(76.5 12.5)".into()),
        points: vec![Point {
            lat: 76.5,
            lon: 12.5,
        }],
        date: Some(Date {
            text: "198X".into(),
            start: None,
            end: None,
        }),
        game_aliases: vec!["Holes|Cups".into()],
        sources: vec![Source::whole("Roe 1900|Doe 1910", LINK)],
        warnings: vec![Warning {
            field: Field::Date,
            message: "Not understood.".into(),
        }],
        ..record(&[(Field::Game, "Awe\u{301}le\u{301}")])
    }
}

#[test]
fn a_field_whose_text_is_unchanged_keeps_its_stored_reading() {
    let old = misread();
    assert_eq!(old.updated(&old.fields()), old);
    let new = old.updated(&given(&[
        (Field::Game, "Awélé"),
        (Field::Date, " 198X "),
        (Field::GameAliases, "Holes|Cups"),
        (Field::Rules, "New."),
    ]));
    assert_eq!(
        new,
        Record {
            rules: Some("New.".into()),
            ..old
        }
    );
}

#[test]
fn a_field_of_another_revision_comes_with_its_reading_and_its_warnings() {
    let old = misread();
    let new = old.updated(&given(&[
        (Field::Date, "1985"),
        (Field::Confidence, "high"),
    ]));
    assert_eq!(new.date.as_ref().and_then(Date::years), Some((1985, 1985)));
    assert_eq!(new.warnings.len(), 1);
    let back = new.with_field_of(&Field::Date, &old);
    assert_eq!((&back.date, back.warnings.len()), (&old.date, 2));
    assert_eq!(back.with_field_of(&Field::Confidence, &old), old);
}

#[test]
fn a_link_stays_with_a_mended_source_and_never_goes_to_another_work() {
    let old = record(&[(Field::Source, WORK), (Field::SourceUrls, LINK)]);
    for (from, to, stays) in [
        ("1951", "1952", true),
        ("1951", "1951a", true),
        ("Tester, A.", "Testor, A. B.", true),
        ("Tester, A.", "Tester, A. and B. Other", true),
        ("Board", "Baord", true),
        ("Leeds: Hill Press.", "York: Dale. 12-14.", true),
        (WORK, "Tester 1951", true),
        (WORK, "Tester 1913", false),
        (WORK, "Other, B. 1951. Seeds. Leeds: Hill Press.", false),
        ("other than Pits", "of the North", false),
        (
            "1951. A History of Board Games other than",
            "1913. A History of",
            false,
        ),
    ] {
        let new = old.updated(&given(&[(Field::Source, &WORK.replace(from, to))]));
        assert_eq!(links(&new), [stays.then_some(LINK)], "{to}");
    }
}

#[test]
fn links_that_a_sheet_left_alone_follow_their_sources() {
    let old = record(&[(Field::Source, WORK), (Field::SourceUrls, LINK)]);
    let sheet = |sources: &str| {
        old.updated(&given(&[
            (Field::Source, sources),
            (Field::SourceUrls, LINK),
        ]))
    };
    let longer = sheet(&format!("Other 1900\n{}", WORK.replace("1951", "1952")));
    assert_eq!(links(&longer), [None, Some(LINK)]);
    assert_eq!(
        links(&sheet("The same book, as a catalogue names it")),
        [Some(LINK)]
    );
}

#[test]
fn sources_and_links_can_be_taken_in_either_order() {
    let one = record(&[
        (Field::Source, "Roe 1900\nDoe 1910"),
        (Field::SourceUrls, "http://a\nhttp://b"),
    ]);
    let other = record(&[
        (Field::Source, "New 1800\nRoe 1901"),
        (Field::SourceUrls, "http://c"),
    ]);
    for [first, second] in [
        [Field::Source, Field::SourceUrls],
        [Field::SourceUrls, Field::Source],
    ] {
        assert_eq!(
            one.with_field_of(&first, &other)
                .with_field_of(&second, &other),
            other
        );
    }
}
