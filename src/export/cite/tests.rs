use serde_json::{Value, json};

use super::{Item, Style};
use crate::export::Dataset;
use crate::record::{Field, Record, Source};

fn record_of(game: &str) -> Item {
    let fields = [
        (Field::Id, "DLP.Evidence.9001"),
        (Field::Game, game),
        (Field::Date, "2435-525 BCE"),
    ];
    let record = Record::from_fields(&fields.map(|(field, text)| (field, text.to_owned())).into());
    let archive = Dataset {
        title: "Test Archive".into(),
        keeper: Some("Tester A".into()),
        base_url: "https://example.org".into(),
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
