mod citations;
mod dates;
mod places;
mod updates;

use proptest::prelude::*;

use super::*;

fn record(fields: &[(Field, &str)]) -> Record {
    Record::from_fields(&given(fields))
}

fn given(fields: &[(Field, &str)]) -> Fields {
    fields
        .iter()
        .map(|(field, text)| (field.clone(), (*text).to_owned()))
        .collect()
}

#[test]
fn each_field_is_known_by_its_name_and_its_label() {
    for field in Field::KNOWN {
        assert_eq!(Field::from_name(field.name()), field);
        assert_eq!(
            Field::recognise(&field.name().to_uppercase()),
            Some(field.clone())
        );
        assert_eq!(Field::recognise(field.label()), Some(field));
    }
    assert_eq!(Field::recognise("Museum"), None);
}

#[test]
fn listed_terms_take_their_usual_capitals_and_others_are_kept() {
    let read = record(&[
        (Field::Type, "rules TEXT"),
        (Field::Ages, "adult,Toddler, Adult"),
        (Field::SocialStatus, "elite, royalty; Scribe, junior"),
    ]);
    assert_eq!(read.kind.as_deref(), Some("Rules text"));
    assert_eq!(read.ages, ["Adult", "Toddler"]);
    assert_eq!(read.social_status, ["Elite", "Royalty", "Scribe, junior"]);
}

#[test]
fn each_distinct_work_is_one_source() {
    let read = record(&[
        (
            Field::Source,
            "Tester, A. 1900. One. , Undated notes , Tester, A. 1900.  One.",
        ),
        (Field::SourceUrls, "none\nhttps://example.org/b"),
    ]);
    assert_eq!(
        read.sources,
        [
            Source::whole("Tester, A. 1900. One.", ""),
            Source::whole("Undated notes", "https://example.org/b")
        ]
    );
}

#[test]
fn a_bar_parts_terms_sources_and_links() {
    let read = record(&[
        (Field::Ages, "Child||Adult"),
        (Field::Genders, "male and Female"),
        (Field::GameAliases, "Holes | Cups, small; ||Hus"),
        (Field::Source, "Roe 1900|Notes|Doe 1910"),
        (Field::SourceUrls, "http://a.example||http://c.example"),
    ]);
    assert_eq!(read.ages, ["Child", "Adult"]);
    assert_eq!(read.genders, ["Male", "Female"]);
    assert_eq!(read.game_aliases, ["Holes", "Cups, small", "||Hus"]);
    assert_eq!(
        read.sources,
        [
            Source::whole("Roe 1900", "http://a.example"),
            Source::whole("Notes", ""),
            Source::whole("Doe 1910", "http://c.example")
        ]
    );
}

#[test]
fn a_bar_that_may_belong_to_a_title_parts_nothing() {
    for (text, sources, warnings) in [
        ("Roe 1900 | Doe 1910", 2, 0),
        ("Roe, A. 2020. “Board | Test Museum”. Seen 2021.", 1, 0),
        ("https://example.org/?layers=a|b", 1, 0),
        ("Board | Test Museum", 1, 1),
    ] {
        let read = record(&[(Field::Source, text)]);
        let counts = (read.sources.len(), read.warnings.len());
        assert_eq!(counts, (sources, warnings), "{text}");
    }
}

#[test]
fn an_empty_line_holds_the_place_of_a_source_without_a_link() {
    let read = record(&[
        (Field::Source, "One\nTwo"),
        (Field::SourceUrls, "\r\nhttp://b.example"),
    ]);
    assert_eq!(
        read.sources,
        [
            Source::whole("One", ""),
            Source::whole("Two", "http://b.example")
        ]
    );
}

#[test]
fn an_update_leaves_other_fields_alone_and_each_link_with_its_source() {
    let old = record(&[
        (Field::GameAliases, "Other"),
        (Field::Rules, "Old."),
        (Field::Source, "One\nTwo"),
        (Field::SourceUrls, "http://a.example\nhttp://b.example"),
    ]);
    let new = old.updated(&given(&[
        (Field::Rules, ""),
        (Field::Source, "Three , Two"),
    ]));
    assert_eq!(
        (new.rules, new.game_aliases),
        (None, vec!["Other".to_owned()])
    );
    assert_eq!(
        new.sources,
        [
            Source::whole("Three", ""),
            Source::whole("Two", "http://b.example")
        ]
    );
}

#[test]
fn a_text_that_has_only_lost_its_line_breaks_is_no_change() {
    let old = record(&[(Field::Content, "One.\n\nTwo.")]);
    assert_eq!(old.updated(&given(&[(Field::Content, "One. Two.")])), old);
}

#[test]
fn a_confidence_off_the_scale_is_kept_as_text_with_a_warning() {
    for (text, number, warnings) in [
        ("80 %", Some(80.0), 0),
        ("62,5", Some(62.5), 0),
        ("0.8", Some(0.8), 1),
        ("high", None, 1),
        ("NaN", None, 1),
        ("101", None, 1),
    ] {
        let read = record(&[(Field::Confidence, text)]);
        assert_eq!(
            (
                read.confidence,
                read.warnings.len(),
                read.confidence_text.as_deref()
            ),
            (number, warnings, Some(text))
        );
    }
}

#[test]
fn only_web_addresses_are_links() {
    let link = |url| Source::whole("A", url).link().is_some();
    assert!(link("HTTPS://example.org/a") && link("http://example.org"));
    assert!(!link("javascript://%0Aalert(1)") && !link("www.example.org") && !link("file:///etc"));
}

#[test]
fn addresses_are_readable_and_never_change() {
    assert_eq!(game_slug("Sher Bakar"), "sher-bakar");
    assert_eq!(game_slug("Game of 20 Squares"), "game-of-20-squares");
    assert_eq!(game_slug("abc"), "abc--ba7816bf");
    assert_eq!(Source::whole("abc", "").slug(), "abc-ba7816bf");
    let names = [
        "Tab",
        "tab",
        "Tâb",
        "Ta\u{302}b",
        "Tab/Tab",
        "Tab Tab",
        "Tab-Tab",
        "六博",
        "陸博",
        "..",
        "?",
    ];
    let slugs: std::collections::HashSet<String> = names.into_iter().map(game_slug).collect();
    assert_eq!(slugs.len(), names.len());
    assert!(slugs.iter().all(|slug| {
        slug.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    }));
}

proptest! {
    #![proptest_config(seeded::cases(400))]

    #[test]
    fn a_records_fields_give_it_back(fields in seeded::fields()) {
        let record = Record::from_fields(&fields);
        prop_assert_eq!(&Record::from_fields(&record.fields()), &record);
        prop_assert_eq!(&record.updated(&Fields::new()), &record);
        record.date.iter().for_each(|date| drop(date.to_string()));
        record.sources.iter().for_each(|source| drop((source.slug(), Citation::parse(&source.text))));
    }
}
