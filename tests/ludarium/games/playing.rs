//! The play page, as a browser without a script sees it.

use serde_json::json;

use crate::support::{
    PANCHI, Response, SHER_BAKAR, Server, TestArchive, assert_lacks, assert_says,
};

const SHER_BAKAR_FILE: &str = include_str!("../../../evidence/rulesets/sher-bakar.toml");

/// Follows the redirect that ends a move, and gives the address reached too.
#[track_caller]
pub fn follow(server: &Server, path: &str) -> (String, Response) {
    let moved = server.get(path);
    assert_eq!(moved.status, 303, "{}", moved.body());
    let address = moved.header("location").to_owned();
    let page = server.page(&address);
    (address, page)
}

#[test]
fn a_seven_enters_a_piece_only_as_quoted_or_emended_and_the_page_gives_the_words() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let (_, page) = follow(&server, &format!("/play/{PANCHI}?move=t7"));
    let told = page.texts(".latest").concat();
    for words in [
        "A throw of 7 does not enter a piece",
        "throw a 1, 5, or 5 to enter",
        "requiring 1, 5, or 7 to enter",
        "by hand",
    ] {
        assert_says(&told, words);
    }
    assert_eq!(page.attributes(".die .up", "class").len(), 7);
    for rules in ["reading=quoted", "reading=emended", "set=entry-throws=[7]"] {
        assert_eq!(
            server.json(&format!("/play/{PANCHI}.json?{rules}&moves=t7"))["legal"][0]["notation"],
            "hand-a1"
        );
    }
}

#[test]
fn an_illegal_move_gets_400_with_the_rule_and_the_position_before_it() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let page = server.get(&format!("/play/{SHER_BAKAR}?moves=b2-a1.c5-d5&move=b2-a1"));
    assert_eq!(
        (page.status, page.texts("#status")),
        (400, vec!["Goats to move".to_owned()])
    );
    assert_says(
        &page.texts(".refusal").concat(),
        "Not more than one goat may be located on a cross-point",
    );
    let data = server.get(&format!("/play/{SHER_BAKAR}.json?moves=b2-a1.b2-a2.c1-c2"));
    assert_eq!(data.status, 400);
    assert_says(
        data.json()["error"].as_str().unwrap(),
        "Move 2 of this address cannot be played",
    );
}

#[test]
fn a_garbled_address_gets_a_clear_400() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let too_long = format!("moves={}", "t.".repeat(10_001));
    for (query, message) in [
        ("move=%3Cb%3E", "“<b>” is not a move"),
        ("moves=b2-a1..c1-c2", "Move 2 of this address"),
        ("reading=nonsense", "there is no reading"),
        ("set=first", "RULE=VALUE"),
        ("set=prey=3", "do not make a game together"),
        ("seed=-1", "seed cannot be"),
        ("human=3", "from 1 to 2"),
        ("human=1&strength=mighty", "weak, medium or strong"),
        ("at=4", "no move 4"),
        ("engine=99", "engine version 99"),
        (&too_long, "at most 10000 moves"),
    ] {
        let page = server.get(&format!("/play/{SHER_BAKAR}?{query}"));
        assert_eq!(page.status, 400, "{query}");
        assert_says(&page.text(), message);
    }
    for path in [
        "/play/nothing",
        &format!("/play/{PANCHI}?revision=0"),
        &format!("/play/{PANCHI}.csv"),
        &format!("/play/{PANCHI}/parting/dice"),
    ] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_position_with_very_many_moves_lists_some_and_all_those_of_a_chosen_piece() {
    let archive = TestArchive::empty();
    archive.import("game.toml", include_str!("../../rulesets/tic-tac-toe.toml"));
    let server = archive.serve();
    let board = "board=%7Bshape='grid',columns=11,rows=11%7D";
    let crowded = format!(
        "/play/tic-tac-toe?set={board}&set=movement=anywhere&set=pieces=3&moves=a1.a2.c1.c2.e1.e2"
    );
    let page = server.page(&crowded);
    assert_eq!(page.texts("#legal summary"), ["345 legal moves"]);
    assert_eq!(page.texts("#legal li").len(), 256);
    let chosen = server.page(&format!("{crowded}&from=e1"));
    assert_eq!(chosen.texts("#legal li").len(), 115);
}

#[test]
fn an_address_replays_in_another_archive_and_after_its_ruleset_is_revised() {
    let (first, second) = (TestArchive::bundled(), TestArchive::bundled());
    let (address, page) = follow(
        &first.serve(),
        &format!("/play/{SHER_BAKAR}?human=2&strength=weak&seed=5&move=b2-a1"),
    );
    assert_eq!(page.texts("#status"), ["Goats to move"]);
    second.import(
        "mine.toml",
        SHER_BAKAR_FILE.replace("value = \"prey\"", "value = \"hunters\""),
    );
    let server = second.serve();
    let again = server.page(&address);
    assert_eq!(again.texts("#history li"), page.texts("#history li"));
    assert_says(&again.text(), "an earlier revision of the ruleset");
    assert_eq!(
        server.json(&format!("/play/{SHER_BAKAR}.json"))["mover"],
        "Tigers"
    );
}

#[test]
fn changing_the_reading_keeps_the_moves_that_are_still_legal_and_says_so() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let page = server.page(&format!("/play/{SHER_BAKAR}?moves=b2-a1.c1-e3.e3-c1"));
    let (address, page) = follow(&server, &page.attributes("#reading-quoted", "href")[0]);
    assert_says(&address, "moves=b2-a1.c1-e3&");
    assert_says(&page.text(), "1 move had to be taken back");
    assert_says(
        &page.texts("#rule-chained-captures").concat(),
        "The quotation is silent",
    );
    assert_says(
        &page.texts("#rule-board").concat(),
        "Borrowed from the description",
    );
}

/// The server's search has a deadline, so only rules that part within a move or two are followed here.
#[test]
fn a_rule_with_two_values_links_to_a_position_where_they_part() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    for (id, rule) in [
        (PANCHI, "entry-throws"),
        (SHER_BAKAR, "first"),
        (SHER_BAKAR, "hop-back"),
    ] {
        let links = server
            .page(&format!("/play/{id}?reading=emended&human=1&strength=weak"))
            .attributes(&format!("#rule-{rule} .asks a"), "href");
        let (address, page) = follow(&server, &links[0]);
        assert_says(&address, "reading=emended&human=1&strength=weak");
        assert_lacks(&page.texts(".parting").concat(), "They do not part");
        assert!(page.texts(".parting .card").len() >= 2, "{rule}");
    }
}

#[test]
fn a_ruleset_plays_without_its_record_and_its_text_stays_text() {
    let archive = TestArchive::empty();
    let marked_up = SHER_BAKAR_FILE
        .replace("name = \"Tigers\"", "name = \"<i>&\\\"\"")
        .replace("Sher Bakar", "<script>x</script>");
    archive.import("mine.toml", &marked_up);
    let server = archive.serve();
    let page = server.page(&format!("/play/{SHER_BAKAR}?moves=b2-a1"));
    assert_says(&page.text(), "is not in this archive");
    assert_eq!(page.texts("#status"), ["<i>&\" to move"]);
    for path in [
        "/play".to_owned(),
        format!("/play/{SHER_BAKAR}"),
        format!("/play/{SHER_BAKAR}.svg"),
    ] {
        let body = server.page(&path).body();
        assert!(
            !body.contains("<script>x") && !body.contains("<i>"),
            "{path}"
        );
    }
    assert_eq!(
        server.page(&format!("/play/{SHER_BAKAR}.toml")).body(),
        marked_up
    );
    assert_eq!(server.json("/play.json")[0]["family"], json!("hunt"));
}

#[test]
fn a_rule_whose_words_have_left_the_record_is_marked_stale() {
    let archive = TestArchive::bundled();
    archive.ok(&[
        "correct",
        SHER_BAKAR,
        "rules=One player plays with two tiger pieces, placed on the midpoints of two opposite sides.",
        "--by",
        "Tester A",
        "--why",
        "A test",
    ]);
    let page = archive.serve().page(&format!("/play/{SHER_BAKAR}"));
    assert_says(&page.texts("#rule-first").concat(), "Stale.");
    assert_lacks(&page.texts("#rule-hunters").concat(), "Stale.");
}

#[test]
fn every_bundled_ruleset_is_listed_and_can_be_begun_against_the_computer() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let pages = server.pages("/play");
    let paths = (pages.iter()).flat_map(|page| page.attributes(".shelf a", "href"));
    let paths: Vec<_> = paths.collect();
    assert_eq!(
        paths.len(),
        server.json("/play.json").as_array().unwrap().len()
    );
    assert!(paths.len() > 40);
    for path in paths {
        let (_, page) = follow(&server, &format!("{path}?human=1&strength=weak&go=1"));
        assert!(
            !page
                .texts(".doing :is(.prompt, button[name=move])")
                .is_empty(),
            "{path}"
        );
    }
}

#[test]
fn a_relay_is_shown_lap_by_lap() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let counts = |stage: &str| {
        server
            .page(&format!("/play/DLP.Evidence.1228?moves=a1{stage}"))
            .texts(".board .count")
    };
    assert_eq!(
        counts("&stage=1"),
        ["5", "5", "5", "5", "4", "4", "4", "4", "4", "4", "4"]
    );
    assert_ne!(counts(""), counts("&stage=1"));
}

#[test]
fn a_position_downloads_as_a_picture_that_says_what_it_shows() {
    let archive = TestArchive::bundled();
    let picture = archive
        .serve()
        .page(&format!("/play/{PANCHI}.svg?moves=t1.hand-a1"));
    assert_eq!(picture.header("content-type"), "image/svg+xml");
    assert_eq!(picture.attributes(".piece", "class").len(), 1);
    assert_says(&picture.body(), "Red: 4 to enter, 0 home");
    assert_lacks(&picture.body(), "href");
}
