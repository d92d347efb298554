//! The facets `family` and `rule`, and the games most like a game.

use serde_json::json;

use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says, ids};

const SIGNED: [&str; 4] = ["--by", "Tester A", "--why", "A test"];

fn sowers() -> TestArchive {
    TestArchive::holding(&json!([
        {"id": "T.1", "game": "Mock Pits", "rules": "2x6 board. Four seeds in each hole. Testers sow clockwise."},
        {"id": "T.2", "game": "Mock Pits", "rules": "A stone with twelve hollows."},
        {"id": "T.3", "game": "Mock Cups", "rules": "2x6 board. Four seeds in each hole. Testers sow anti-clockwise."},
        {"id": "T.4", "game": "Mock Bowls", "rules": "2x7 board. Five seeds in each hole. Testers never sow clockwise."},
        {"id": "T.5", "game": "Mock Dish", "game_description": "Mock Dish is a made-up mancala game.",
         "content": "\"Les testeurs tournent dans le sens des aiguilles d'une montre.\""},
        {"id": "T.6", "game": "Mock Slab", "game_description": "Testers like it better than mancala."},
    ]))
}

#[test]
fn family_and_rule_give_the_same_records_in_the_table_the_export_and_the_command() {
    let archive = sowers();
    let server = archive.serve();
    for (query, expected) in [
        ("family=sowing", &["T.1", "T.2", "T.3", "T.4", "T.5"][..]),
        ("missing=family", &["T.6"]),
        ("rule=direction:clockwise", &["T.1", "T.5"]),
        ("rule=Direction:Clockwise", &["T.1", "T.5"]),
        ("rule=direction", &["T.1", "T.3", "T.5"]),
        ("rule=board:2x6&rule=board:2x7", &["T.1", "T.3", "T.4"]),
        ("rule=direction:clockwise&rule=counters:4", &["T.1"]),
    ] {
        let page = server.page(&format!("/evidence?{query}"));
        assert_eq!(page.texts(".records .id"), expected, "{query}");
        let data = server.json(&format!("/evidence.json?{query}"));
        assert_eq!(ids(&data), expected, "{query}");
        let exported = archive.json(&["export", "--query", query]);
        assert_eq!(ids(&exported), expected, "{query}");
    }
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn each_hit_of_a_rule_shows_its_words_and_the_rules_other_values_stay_on_offer() {
    let archive = sowers();
    let page = (archive.serve()).page("/evidence?rule=direction:clockwise&rule=counters:4");
    assert_says(&page.texts(".stated mark").join("|"), "sow clockwise");
    let offered = page.texts("#facet-rule li");
    assert!(offered.contains(&"Anticlockwise 1".into()), "{offered:?}");
    assert!(offered.contains(&"2x6 1".into()), "{offered:?}");
    let listed = archive.ok(&["find", "--rule", "direction:clockwise"]);
    assert_says(&listed, "Testers sow clockwise.");
}

#[test]
fn a_hit_whose_other_text_says_otherwise_shows_that_too() {
    let archive = TestArchive::holding(&json!([
        {"id": "T.1", "game": "Mock", "rules": "Testers sow clockwise.", "content": "\"We sow anti-clockwise.\""},
    ]));
    let page = archive.serve().page("/evidence?rule=direction:clockwise");
    let labels = ["Direction: Clockwise", "But also Direction: Anticlockwise"];
    assert_eq!(page.texts(".stated .label"), labels);
}

#[test]
fn a_facet_follows_corrections_and_knows_nothing_of_suppressed_text() {
    let archive = sowers();
    let clockwise = || archive.json(&["find", "--rule", "direction:clockwise"]);
    archive.ok(&[
        &["correct", "T.3", "rules=Testers sow clockwise."],
        &SIGNED[..],
    ]
    .concat());
    assert_eq!(ids(&clockwise()), ["T.1", "T.3", "T.5"]);
    archive.ok(&[&["suppress", "T.1", "rules"], &SIGNED[..]].concat());
    assert_eq!(ids(&clockwise()), ["T.3", "T.5"]);
    let of_family = archive.ok(&["find", "--family", "sowing"]);
    assert_lacks(&of_family, "Mock Pits");
}

#[test]
fn a_rulesets_stated_values_count_and_its_assumed_ones_do_not() {
    let archive = TestArchive::bundled();
    let found = |rule| archive.json(&["find", "--rule", rule]);
    assert_eq!(ids(&found("start-stacks")), ["DLP.Evidence.1449"]);
    assert_eq!(found("hop-back"), json!([]));
}

#[test]
fn a_race_keeps_its_direction_when_a_ruleset_reads_the_same_words_as_a_route() {
    let archive = TestArchive::bundled();
    let turned = |text: &str| text.replace("around the square,", "around the square clockwise,");
    let record = archive.json(&["find", PANCHI]);
    let rules = format!("rules={}", turned(record[0]["rules"].as_str().unwrap()));
    archive.ok(&[&["correct", PANCHI, &rules], &SIGNED[..]].concat());
    let ruleset = include_str!("../../../evidence/rulesets/panchi.toml");
    archive.import("panchi.toml", turned(ruleset));
    let compared = archive.serve().json(&format!("/compare/{PANCHI}.json"));
    assert_says(&compared["outranked_claims"].to_string(), "\"clockwise\"");
    let found = archive.json(&["find", "--rule", "direction:clockwise"]);
    assert_eq!(ids(&found), [PANCHI]);
}

#[test]
fn a_games_page_lists_the_games_like_it_with_what_they_share_and_where_they_part() {
    let archive = sowers();
    let server = archive.serve();
    let similar = &server.json("/games/mock-pits.json")["similar"];
    assert_eq!(similar.as_array().unwrap().len(), 1);
    assert_eq!(similar[0]["shared"][0]["key"], "board:2x6");
    assert_eq!(similar[0]["shared"][1]["key"], "counters:4");
    let parted = &similar[0]["parted"][0];
    assert_eq!(parted["there"][0]["key"], "direction:anticlockwise");
    let page = server.page("/games/mock-pits");
    assert_eq!(page.texts(".alike h3"), ["Mock Cups"]);
}

#[test]
fn a_choice_keeps_its_facet_in_full_and_stays_in_it_when_nothing_matches() {
    let archive = sowers();
    let page = (archive.serve()).page("/evidence?game=mock-slab&family=sowing&all=game");
    assert_eq!(page.texts("#facet-game [aria-current]"), ["Mock Slab 0"]);
    let links = page.attributes("#facet-game li a", "href");
    assert!(links.iter().all(|link| link.contains("all=game")));
}
