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

fn described(rules: &str) -> TestArchive {
    TestArchive::holding(&json!([{ "id": "T.1", "game": "Test", "rules": rules }]))
}

/// The words that the draft's page marks as not played, in whole sentences or in parts.
fn left_out(rules: &str, family: &str) -> String {
    let archive = described(rules);
    let page = archive.serve().page(&format!("/draft/T.1/{family}")).body();
    let notice = page.split("About this draft").nth(1).unwrap();
    let items = notice
        .split("</section>")
        .next()
        .unwrap()
        .split("<li dir=\"auto\">");
    let left = |item: &str| {
        let item = item.split("</li>").next().unwrap();
        let marked = item.split("<mark>").skip(1);
        let marked: String = marked
            .filter_map(|own| own.split("</mark>").next())
            .collect();
        if marked.is_empty() {
            item.to_owned()
        } else {
            marked
        }
    };
    items.skip(1).map(left).collect()
}

#[test]
fn a_store_is_sown_and_drawn_on_the_side_that_the_words_give() {
    for (side, is_left) in [("left", true), ("right", false)] {
        let archive = described(&format!(
            "2x3 board. Two beans in each cup. Testers sow clockwise. They sow into the store at their {side}."
        ));
        let server = archive.serve();
        let file = server.page("/draft/T.1.toml").body();
        assert_says(
            &file,
            &format!("[rules.store-side]\ndescribed = {{ value = \"{side}\""),
        );
        assert!(!file.contains("capture-counts"), "{file}");
        let page = server.page("/draft/T.1?moves=a1_cw").body();
        assert_eq!(page.contains("the store and a2"), is_left, "{page}");
        let souths = page.split("<g class=\"store\"").nth(1).unwrap();
        let souths = souths.split("South").next().unwrap();
        assert_eq!(souths.contains("-33"), is_left, "{souths}");
    }
}

#[test]
fn a_draft_owns_up_to_marks_and_diagonals_that_it_lacks() {
    let race = "Two men per side race. Four cowries serve as dice.";
    for (board, lacking) in [
        (
            "Four 3x5 rectangles make a cross; the tips are marked.",
            "the tips are marked",
        ),
        ("3x9 board with two marks.", "with two marks"),
    ] {
        let left = left_out(
            &format!("{board} {race} Men throw to enter, and bear off."),
            "race",
        );
        assert!(left.contains(lacking) && !left.contains("3x"), "{left}");
    }
}

#[test]
fn a_draft_does_not_disown_plain_sentences_that_it_plays() {
    for (rules, played, family) in [
        (
            "3x3 board. Three men per side. Testers take turns placing a man on any vacant point. Whoever makes three in a row wins.",
            "placing",
            "alignment",
        ),
        (
            "5x5 lines. Ten men per side. Men capture by leaping over it to a vacant point immediately on the far side along the lines.",
            "vacant",
            "leaping",
        ),
        (
            "2x4 board. Two beans in each cup. Testers sow. If the last bean falls in an occupied cup which is not a store, they lift it and continue. If the last bean falls in a vacant cup, the move is over.",
            "last bean",
            "sowing",
        ),
    ] {
        let left = left_out(rules, family);
        assert!(!left.contains(played), "{left}");
    }
}

#[test]
fn a_piece_with_two_names_is_drafted_under_the_first() {
    let archive = described(
        "6x6 board. Chief (king) x1: one cell in any direction; Cart/Wain (chariot) x2: moves like a rook; Page (pawn) x6: one cell forward. Whoever checkmates the other wins.",
    );
    let file = archive.serve().page("/draft/T.1.toml").body();
    assert_says(
        &file,
        "[rules.cart-move]\ndescribed = { value = { slide = \"orthogonal\" }",
    );
}

#[test]
fn tracks_are_told_by_the_names_of_the_sides() {
    let archive = described("3x4 board. Two beans in each cup. Testers sow.");
    let page = archive.serve().page("/draft/T.1/sowing").body();
    assert_says(&page, "holes are: South, a1");
}
