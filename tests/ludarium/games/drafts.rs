//! A record's draft: as a file, played without being stored, and stored without being checked.

use serde_json::json;

use crate::support::{TestArchive, assert_says};

fn sowing() -> TestArchive {
    TestArchive::holding(&json!([{
        "id": "T.1",
        "game": "Test \"Sowing\"",
        "rules": "2x5 board. Three test counters in each hole. Testers sow clockwise. Whoever <sneezes> rings the bell.",
        "content": "\"In this mock game we sow anticlockwise, with seven seeds in each hole.\" Tester 2001: 1.",
    }, {
        "id": "T.2",
        "game": "Test Slab",
        "rules": "3x10 board.",
        "content": "A mock slab of stone.",
    }]))
}

/// What only someone who has read a text may say.
fn assert_claims_nothing(page: &str) {
    for words in [
        "silent",
        "as written",
        "attested",
        "As described",
        "As quoted",
        "/cite/play",
    ] {
        assert!(!page.contains(words), "{words}");
    }
    assert_says(page, "nobody has checked");
}

#[test]
fn a_new_file_is_short_holds_what_each_text_claims_and_assumes_the_rest() {
    let archive = sowing();
    archive.ok(&["ruleset", "new", "T.1", "--output", "new.toml"]);
    let text = std::fs::read_to_string(archive.path("new.toml")).unwrap();
    let file: toml::Table = text.parse().unwrap();
    let values = |rule: &str| {
        let value = |key| Some(file["rules"][rule].get(key)?["value"].to_string());
        ["described", "quoted", "assumed"].map(|key| value(key).unwrap_or_default())
    };
    assert_eq!(values("counters"), ["3", "7", ""]);
    assert_eq!(values("win"), ["", "", "\"most\""]);
    assert!(text.lines().count() < 35, "{text}");
    assert_says(&text, "#> Whoever <sneezes> rings the bell.");
    assert_says(
        &archive.ok(&["ruleset", "check", "new.toml"]),
        "all in the record",
    );
    let again = archive.fails(&["ruleset", "new", "T.1", "--output", "new.toml"]);
    assert_says(&again, "may hold your work");
    let server = archive.serve();
    for address in ["/evidence/T.1.toml", "/draft/T.1.toml"] {
        assert_eq!(server.page(address).body(), text);
    }
}

#[test]
fn a_visitor_plays_a_draft_and_nothing_is_stored() {
    let archive = sowing();
    let listed = archive.ok(&["ruleset", "list"]);
    let server = archive.serve();
    assert_says(
        &server.page("/evidence/T.1").body(),
        "href=\"/draft/T.1\">Try a draft",
    );
    let page = server.page("/draft/T.1").body();
    assert_claims_nothing(&page);
    let unplayed = page.find("rings the bell").unwrap();
    assert!(unplayed < page.find("id=\"window\"").unwrap() && !page.contains("<sneezes>"));
    let game = |query: &str| -> serde_json::Value {
        serde_json::from_str(&server.page(&format!("/draft/T.1.json?{query}")).body()).unwrap()
    };
    assert_eq!(game("reading=quoted")["pieces"][0]["count"], 7);
    let after = game("move=a1_cw");
    assert_eq!(after["moves"].as_array().unwrap().len(), 1);
    assert!(
        after["address"]
            .as_str()
            .unwrap()
            .starts_with("/draft/T.1?")
    );
    assert!(
        after["rules"]
            .as_array()
            .unwrap()
            .iter()
            .all(|rule| rule["verdict"].is_null())
    );
    assert_eq!(
        game("revision=0000&moves=a1_cw.zz")["moves"],
        after["moves"]
    );
    assert_eq!(archive.ok(&["ruleset", "list"]), listed);
}

#[test]
fn a_record_without_rules_gets_a_plain_page_and_can_be_tried_in_any_family() {
    let archive = sowing();
    assert_says(&archive.fails(&["ruleset", "new", "T.2"]), "Name one");
    let server = archive.serve();
    let page = server.page("/draft/T.2").body();
    assert_says(&page, "Too little to play");
    assert_says(&page, "href=\"/draft/T.2/race\"");
    let race = server.page("/draft/T.2/race").body();
    assert_claims_nothing(&race);
    assert_says(&race, "action=\"/draft/T.2/race\"");
    assert_says(
        &server.page("/draft/T.2/race.json").body(),
        "10 × 3 squares",
    );
}

#[test]
fn a_draft_that_is_stored_unedited_still_passes_for_no_more() {
    let archive = sowing();
    let (audit, playable) = (archive.ok(&["audit", "--json"]), |archive: &TestArchive| {
        let server = archive.serve();
        let home: serde_json::Value =
            serde_json::from_str(&server.page("/index.json").body()).unwrap();
        (
            home["rulesets"].as_u64().unwrap(),
            server.page("/play.json").body(),
        )
    });
    let before = playable(&archive);
    archive.ok(&["ruleset", "new", "T.1", "--output", "new.toml"]);
    archive.ok(&["import", "new.toml"]);
    assert_eq!(archive.ok(&["audit", "--json"]), audit);
    assert_eq!(playable(&archive), before);
    let server = archive.serve();
    assert_claims_nothing(&server.page("/play/T.1").body());
    assert_says(
        &server.page("/compare/T.1").body(),
        "a draft that nobody has checked",
    );
}
