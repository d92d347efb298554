use serde_json::{Value, json};

use crate::support::{TestArchive, assert_says, ids};

fn varied() -> TestArchive {
    TestArchive::holding(&json!([
        {"id": "T.1", "game": "Tëst Game", "type": "Artifact", "date": "2435 BCE - 525 BCE", "location": "30, 31",
         "rules": "The tester's red stones race.", "ages": ["Adult"], "game_aliases": ["Probe"]},
        {"id": "T.2", "game": "Tëst Game", "type": "Ethnography", "date": "79", "location": "-17, 179",
         "content": "Stones of red clay from Smørland, in a mock race."},
        {"id": "T.10", "game": "Mock Race", "type": "Ethnography", "date": "1900", "location": "-14, -172",
         "content": "測試圍棋盤 और चतुरंग", "ages": ["Adult", "Child"]},
        {"id": "T.11", "game": "Mock Race", "location": "Testland"},
    ]))
}

#[test]
fn a_query_gives_the_same_records_in_the_table_the_export_and_the_command() {
    let archive = varied();
    let server = archive.serve();
    for (query, expected) in [
        ("", &["T.1", "T.2", "T.10", "T.11"][..]),
        ("q=red+stones", &["T.1", "T.2"]),
        ("q=%22red+stones%22", &["T.1"]),
        ("q=ston*", &["T.1", "T.2"]),
        ("q=T.10", &["T.10"]),
        ("q=probe", &["T.1"]),
        ("q=SMORLAND", &["T.2"]),
        ("q=tester's", &["T.1"]),
        ("q=mock-race", &["T.10", "T.11", "T.2"]),
        ("q=%E5%9C%8D%E6%A3%8B", &["T.10"]),
        (
            "q=%E0%A4%9A%E0%A4%A4%E0%A5%81%E0%A4%B0%E0%A4%82%E0%A4%97",
            &["T.10"],
        ),
        ("game=mock-race", &["T.10", "T.11"]),
        ("game=test+game&type=Ethnography", &["T.2"]),
        ("type=Artifact&missing=type", &["T.1", "T.11"]),
        ("age=Child", &["T.10"]),
        ("from=525BCE&to=79", &["T.1", "T.2"]),
        ("from=-524&to=78", &[]),
        ("period=2000-1001-bce", &["T.1"]),
        ("bbox=170,-20,-170,0", &["T.2", "T.10"]),
        ("bbox=-170,-20,170,40", &["T.1"]),
        ("sort=latest", &["T.10", "T.2", "T.1", "T.11"]),
        ("sort=game", &["T.10", "T.11", "T.1", "T.2"]),
    ] {
        assert_eq!(
            ids(&server.json(&format!("/evidence.json?{query}"))),
            expected,
            "{query}"
        );
        assert_eq!(
            server
                .page(&format!("/evidence?{query}"))
                .texts(".records .id"),
            expected,
            "{query}"
        );
        assert_eq!(
            ids(&archive.json(&["export", "--query", query])),
            expected,
            "{query}"
        );
    }
}

#[test]
fn punctuation_never_breaks_a_search() {
    let archive = varied();
    let server = archive.serve();
    for text in [
        "\"", "*", "a AND", "NEAR(", "names:x", "-", "'", "^a", "\"\"*", "a\0b", "¶", "\u{301}",
    ] {
        let query: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
        server.page(&format!("/evidence?q={query}"));
    }
}

#[test]
fn hits_show_in_their_original_spelling() {
    let page = varied().serve().page("/evidence?q=smorland");
    assert_eq!(page.texts(".excerpt mark"), ["Smørland"]);
}

#[test]
fn facets_count_what_is_not_recorded_and_set_their_own_choice_aside() {
    let page = varied().serve().page("/evidence?type=Ethnography");
    assert_eq!(
        page.texts("#facet-type li"),
        ["Artifact 1", "Ethnography 2", "not recorded 1"]
    );
    assert_eq!(
        page.texts("#facet-age li"),
        ["Adult 1", "Child 1", "not recorded 1"]
    );
    assert_eq!(
        page.attributes("#facet-type [aria-current]", "href"),
        ["/evidence"]
    );
}

#[test]
fn paging_shows_each_record_once_and_an_export_holds_them_all() {
    let records: Vec<Value> = (1..=60)
        .map(|number| json!({"id": format!("T.{number}"), "game": "Test Game"}))
        .collect();
    let archive = TestArchive::holding(&json!(records));
    let server = archive.serve();
    let paged: Vec<String> = (1..=3)
        .flat_map(|page| {
            server
                .page(&format!("/evidence?sort=game&page={page}"))
                .texts(".records .id")
        })
        .collect();
    assert_eq!(paged, ids(&json!(records)));
    assert_eq!(paged, ids(&server.json("/evidence.json?page=2")));
    assert_eq!(server.get("/evidence?page=4").status, 404);
}

#[test]
fn a_bad_parameter_is_named_with_what_to_write() {
    let archive = varied();
    let server = archive.serve();
    let long = format!("q={}", "a".repeat(501));
    for (query, advice) in [
        ("bbox=1,2,3", "four numbers"),
        ("bbox=0,NaN,1,2", "between -90 and 90"),
        ("from=soon", "such as 1850"),
        ("from=1900&to=1800", "backwards"),
        ("sort=size", "earliest"),
        ("page=0", "whole number"),
        (&long, "at most 500"),
    ] {
        let refusal = server.get(&format!("/evidence?{query}"));
        assert_eq!(refusal.status, 400, "{query}");
        assert_says(&refusal.text(), advice);
    }
    assert_says(
        &archive.fails(&["export", "--query", "gmae=x"]),
        "no parameter “gmae”",
    );
    assert_says(
        &archive.fails(&["export", "--game", "Mock Rase"]),
        "Check the spelling",
    );
}
