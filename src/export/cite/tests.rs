use serde_json::{Value, json};

use super::{Item, Style};
use crate::export::Dataset;
use crate::record::{Field, Record, Source};

fn record_of(game: &str) -> Item {
    dated(game, "2435-525 BCE")
}

fn dated(game: &str, date: &str) -> Item {
    let fields = [
        (Field::Id, "DLP.Evidence.9001"),
        (Field::Game, game),
        (Field::Date, date),
    ];
    let record = Record::from_fields(&fields.map(|(field, text)| (field, text.to_owned())).into());
    let archive = Dataset {
        title: "Test Archive".into(),
        keeper: Some("Tester A".into()),
        base_url: "https://example.org".into(),
        licence: Some("CC-BY-4.0".into()),
        ..Dataset::default()
    };
    Item::record(&archive, &record, 2, "/r/2", "2020-03-04T05:06:07Z")
}

fn csl(item: &Item) -> Value {
    serde_json::from_str::<Value>(&Style::CslJson.write(item)).unwrap()[0].take()
}

#[test]
fn a_record_is_cited_with_its_makers_revision_and_permanent_address() {
    let expected = "Digital Ludeme Project. 2020. Evidence for Test (DLP.Evidence.9001), revision 2. Test Archive. Tester A. https://example.org/r/2";
    assert_eq!(record_of("Test").text(), expected);
}

#[test]
fn years_before_the_era_follow_each_formats_own_count() {
    let item = record_of("Test");
    assert_eq!(
        csl(&item)["original-date"],
        json!({"date-parts": [[-2435], [-525]]})
    );
    assert!(
        Style::BibTex
            .write(&item)
            .contains("origdate = {-2434/-0524}")
    );
    assert!(
        item.json_ld([])
            .contains(r#""temporalCoverage":"-2434/-0524""#)
    );
}

#[test]
fn text_stays_text_in_every_format() {
    let item = record_of("}% \\input{x} </script>\nER  - ");
    assert!(
        Style::BibTex
            .write(&item)
            .contains(r"\vphantom{\{}\}\% \textbackslash{}input\{\vphantom{\}}x")
    );
    assert_eq!(
        Style::Ris
            .write(&item)
            .lines()
            .filter(|line| line.starts_with("ER"))
            .count(),
        1
    );
    assert!(!item.json_ld([]).contains('<'));
    assert_eq!(
        serde_json::from_str::<Value>(&item.json_ld([])).unwrap()["name"],
        item.title
    );
}

#[test]
fn a_source_is_cited_in_parts_where_that_is_safe_and_whole_where_not() {
    let parsed = csl(&Item::source(&Source::whole(
        "Tester, A. 1900. 'On pits.' Test Notes 8: 1-9.",
        "javascript:x",
    )));
    assert_eq!(
        [
            &parsed["type"],
            &parsed["title"],
            &parsed["container-title"]
        ],
        ["article-journal", "On pits", "Test Notes"]
    );
    assert_eq!(
        (&parsed["author"], parsed.get("URL")),
        (&json!([{"family": "Tester", "given": "A."}]), None)
    );
    let whole = csl(&Item::source(&Source::whole("Codex Fictus, folio 3.", "")));
    assert_eq!(
        (&whole["title"], whole.get("author")),
        (&json!("Codex Fictus, folio 3."), None)
    );
}

#[test]
fn a_rough_or_open_date_stays_so() {
    for (date, bibtex, expected) in [
        (
            "c. 1500-1450 BC",
            Some("-1499~/-1449"),
            json!({"date-parts": [[-1500], [-1450]], "circa": true}),
        ),
        (
            "after 1850",
            Some("1850/"),
            json!({"date-parts": [[1850], [0]]}),
        ),
        (
            "before 1850",
            Some("../1850"),
            json!({"literal": "until 1850"}),
        ),
        (
            "c. 12000 BC",
            None,
            json!({"date-parts": [[-12000]], "circa": true}),
        ),
    ] {
        let item = dated("Test", date);
        assert_eq!(csl(&item)["original-date"], expected);
        let entry = Style::BibTex.write(&item);
        let written = entry
            .split_once("origdate = {")
            .and_then(|(_, rest)| rest.split('}').next());
        assert_eq!(written, bibtex);
    }
}

#[test]
fn no_name_is_lost_or_parted_and_a_licence_is_no_address() {
    let item = Item::source(&Source::whole(
        "de Roe, A. J., Jr. et al. 1950. Pits. Leeds: Hill.",
        "",
    ));
    assert_eq!(
        csl(&item)["author"],
        json!([{"family": "de Roe", "given": "A. J.", "suffix": "Jr."}, {"literal": "others"}])
    );
    assert!(
        Style::BibTex
            .write(&item)
            .contains("{{de Roe}, Jr., A. J. and others}")
    );
    let has_author =
        |item: &Item, name: &str| item.meta_tags().contains(&("citation_author", name.into()));
    assert!(has_author(&item, "de Roe, A.\u{a0}J.,\u{a0}Jr."));
    let record = record_of("Test");
    assert!(has_author(&record, "Digital Ludeme Project,"));
    assert!(
        record
            .json_ld([])
            .contains(r#""license":{"@type":"CreativeWork","name":"CC-BY-4.0"}"#)
    );
}
