//! Reconstructions, from three invented records.

use serde_json::{Value, json};

use crate::support::{TestArchive, assert_lacks, assert_says};

const FILE: &str = include_str!("../../reconstructions/river-race.toml");
const TABLE: &str = "/games/river-race/reconstructions.json";
const SIGNED: [&str; 4] = ["--by", "A Tester", "--why", "For a test"];

fn records() -> Value {
    json!([
        {
            "id": "T.slab", "game": "River Race",
            "rules": "A track of eight squares. Two players.",
            "content": "An invented slab, found with three pegs of each colour.",
        },
        {
            "id": "T.song", "game": "River Race",
            "rules": "The second square leads to the fourth.",
            "content": "I cast, and my three boats come home, so you owe me a fish.",
        },
        { "id": "T.cousin", "game": "Lake Race", "rules": "A peg is knocked off by landing on it." },
    ])
}

fn archive() -> TestArchive {
    let archive = TestArchive::holding(&records());
    archive.import("river-race.toml", FILE);
    archive
}

fn with_a_rival() -> TestArchive {
    let archive = archive();
    let rival = FILE
        .replace("id = \"river-race\"", "id = \"river-sprint\"")
        .replace("An invented race", "An invented sprint")
        .replace("\"all-home\", others = [\"one-home\"]", "\"one-home\"");
    archive.import("river-sprint.toml", rival);
    archive
}

fn change(archive: &TestArchive, arguments: &[&str]) {
    archive.ok(&[arguments, &SIGNED].concat());
}

#[test]
fn the_play_page_and_each_move_give_the_record_and_words_behind_a_rule() {
    let archive = archive();
    let server = archive.serve();
    let page = server.page("/play/river-race?moves=t2.hand-b1.t2.hand-b1");
    let capture = page.texts("#rule-capture").concat();
    for words in ["by analogy", "T.cousin", "Lake Race", "knocked off by"] {
        assert_says(&capture, words);
    }
    assert_says(&page.texts("#rule-pieces").concat(), "my three boats");
    assert_says(&page.texts("#rule-stakes").concat(), "you owe me a fish");
    let account = page.texts(".latest").concat();
    for words in ["T.song", "The second square leads", "knocked off by"] {
        assert_says(&account, words);
    }
    assert_says(&page.text(), "A Tester");
    for words in ["s described", "s quoted", "as written", "attested"] {
        assert_lacks(&page.text(), words);
    }
    let data = server.json("/play/river-race.json");
    assert_eq!(data["reading"], "reconstructed");
    let counts = &data["reconstruction"]["attestation"];
    let counts = ["stated", "by_analogy", "unplayed"].map(|key| counts[key].as_u64());
    assert_eq!(counts, [Some(4), Some(1), Some(1)]);

    let handout = server.page("/play/river-race/handout.svg").body();
    assert_says(&handout, "T.cousin");
    assert_says(&handout, "A reconstruction of River Race");

    let switched = server.page("/play/river-race?set=pieces=2");
    let pieces = switched.texts("#rule-pieces").concat();
    assert_says(&pieces, "Switched by you");
    assert_lacks(&pieces, "stated");
}

#[test]
fn a_record_shows_what_rests_on_it_but_is_compared_as_if_nothing_did() {
    let (archive, bare) = (archive(), TestArchive::holding(&records()));
    let (server, before) = (archive.serve(), bare.serve());
    let resting = server.page("/evidence/T.cousin").texts(".resting").concat();
    assert_says(&resting, "taken from here by analogy");
    assert_says(&resting, "knocked off by landing");
    let song = server.page("/evidence/T.song").texts(".resting li");
    assert_eq!(song.len(), 4);
    for path in [
        "/compare/T.slab.json",
        "/audit.csv",
        "/games/river-race/across-sources.csv",
    ] {
        assert_eq!(server.page(path).body(), before.page(path).body(), "{path}");
    }
    assert_eq!(server.json("/evidence.json?playable=yes"), json!([]));
    assert_eq!(server.get("/compare/river-race").status, 404);
}

#[test]
fn a_changed_sentence_makes_only_its_own_rule_stale() {
    let archive = archive();
    let edited = "rules=A track of twenty-eight squares. Two players.";
    change(&archive, &["correct", "T.slab", edited]);
    let server = archive.serve();
    let counts = &server.json(TABLE)["reconstructions"][0]["attestation"];
    assert_eq!(
        (&counts["stated"], &counts["stale"]),
        (&json!(3), &json!(1))
    );
    let page = server.page("/play/river-race");
    assert_says(&page.texts(".departures").concat(), "since changed: Board.");
    let resting = server.page("/evidence/T.slab").texts(".resting").concat();
    assert_says(&resting, "has changed since");
}

#[test]
fn suppressed_and_withdrawn_words_reach_no_page_and_the_other_records_keep_theirs() {
    for act in [
        &["suppress", "T.song", "content"][..],
        &["withdraw", "T.song"],
    ] {
        let archive = archive();
        change(&archive, act);
        let server = archive.serve();
        for path in [
            "/play/river-race",
            "/play/river-race.json",
            "/play/river-race.toml",
            "/games/river-race",
            TABLE,
        ] {
            let body = server.page(path).body();
            assert_says(&body, "three pegs of each colour");
            for words in ["three boats", "owe me a fish", "The loser pays"] {
                assert_lacks(&body, words);
            }
        }
        let counts = &server.json(TABLE)["reconstructions"][0]["attestation"];
        assert_eq!(counts["withheld_records"], json!(["T.song"]));
        assert_eq!(counts["stale"], 0);
    }
}

#[test]
fn an_archive_that_lacks_some_of_its_records_says_which() {
    let pinned = archive().ok(&["ruleset", "anchor", "river-race.toml"]);
    let archive = TestArchive::holding(&json!([records()[0]]));
    archive.import("river-race.toml", pinned);
    let page = archive.serve().page("/play/river-race");
    assert_says(&page.text(), "lacks 2 of the records");
    assert_says(&page.texts("#rule-capture").concat(), "Not in this archive");
    let checked = archive.ok(&["ruleset", "check", "river-race.toml"]);
    assert_says(&checked, "lacks: T.song, T.cousin");
}

#[test]
fn the_commands_check_and_pin_the_words_of_every_record() {
    let archive = archive();
    archive.write("slip.toml", FILE.replace("my three boats", "my four boats"));
    assert_says(
        &archive.fails(&["ruleset", "check", "slip.toml"]),
        "in T.song",
    );
    let pinned = archive.ok(&["ruleset", "anchor", "river-race.toml"]);
    assert_lacks(&pinned, "words =");
    archive.write("pinned.toml", pinned);
    let checked = archive.ok(&["ruleset", "check", "pinned.toml"]);
    assert_says(&checked, "all in the records");
}

#[test]
fn rivals_stand_side_by_side_and_are_listed_and_cited_as_reconstructions() {
    let archive = with_a_rival();
    let server = archive.serve();
    let game = server.page("/games/river-race");
    assert_eq!(game.texts(".side-by-side thead a").len(), 2);
    assert_eq!(
        game.texts(".side-by-side .unlike th"),
        ["Winning (they differ)"]
    );
    assert_lacks(&game.text(), "Compare its rules");
    let table = server.json(TABLE);
    let rules = table["rules"].as_array().unwrap();
    let capture = rules.iter().find(|own| own["name"] == "capture").unwrap();
    assert_eq!(capture["cells"][1]["footing"], "analogy");
    assert_eq!(capture["cells"][1]["passages"][0]["record"], "T.cousin");

    let list = server.page("/play");
    assert_eq!(list.texts("main h2"), ["Reconstructions"]);
    let cited = &server.json("/cite/play/river-race.json")[0];
    assert_says(&cited["author"].to_string(), "A Tester");
    assert_says(&cited["title"].to_string(), "as reconstructed");
}

#[test]
fn an_experiment_compares_two_on_the_page_as_by_the_command() {
    let archive = with_a_rival();
    let asked = ["experiment", "river-race", "--against", "river-sprint"];
    let report = archive.json(&[&asked[..], &["--stage", "1"]].concat());
    let trials = report["trials"].as_array().unwrap();
    assert_eq!(
        (trials.len(), &trials[1]["against"]),
        (2, &json!("river-sprint"))
    );
    assert_says(&trials[1]["runs"].to_string(), "moves a game fall");

    let server = archive.serve();
    let address = report["address"].as_str().unwrap();
    let served = server.json(&address.replacen('?', ".json?", 1));
    assert_eq!(served["check"], report["check"]);
    let links = server.page(address).attributes(".log a", "href");
    assert!(links[0].starts_with("/play/river-sprint?"), "{links:?}");
    server.page(&links[0]);
    let itself = server.get("/experiments/river-race?against=river-race");
    assert_eq!(itself.status, 400);
}

#[test]
fn wins_are_not_compared_between_sides_that_go_by_other_names() {
    let archive = archive();
    let sides = "sides = [{ name = 'Boats' }, { name = 'Rafts' }]\n[rules]";
    archive.write("other.toml", FILE.replacen("[rules]", sides, 1));
    let asked = [
        "experiment",
        "river-race",
        "--against",
        "other.toml",
        "--stage",
        "1",
    ];
    let report = archive.json(&asked);
    assert_eq!(report["untried"][0]["title"], "Who wins");
    let wins = &report["trials"][1]["runs"][0]["figures"][0];
    assert_eq!(
        (&wins["side"], &wins["effect"]),
        (&json!("Boats"), &Value::Null)
    );
}

#[test]
fn a_static_edition_has_them_with_or_without_quotations() {
    let archive = archive();
    archive.ok(&["publish", "whole"]);
    archive.ok(&["publish", "bare", "--without-quotations"]);
    let read = |path| std::fs::read_to_string(archive.path(path)).unwrap();
    assert_says(&read("whole/play/river-race.html"), "my three boats");
    let bare = ["bare/compare/river-race.html", "bare/games/river-race.html"].map(read);
    assert_says(&bare[0], "Taken by analogy");
    assert_lacks(&bare.concat(), "my three boats");
}

#[test]
fn each_bundled_one_is_model_labelled_copies_no_words_and_plays_to_an_end() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let listed = server.json("/play.json");
    let all = listed.as_array().unwrap().iter();
    let all: Vec<_> = all
        .filter_map(|own| own["reconstruction"].as_object())
        .collect();
    assert_eq!(all.len(), 11);
    for own in all {
        let id = own["id"].as_str().unwrap();
        assert_says(own["labelled"].as_str().unwrap(), "Model-labelled");
        assert_lacks(&server.page(&format!("/play/{id}.toml")).body(), "words =");
        assert_says(
            &server.page(&format!("/play/{id}")).text(),
            "This archive lacks",
        );
        assert_eq!(
            archive.json(&["simulate", id, "--games", "3"])["unfinished"],
            0,
            "{id}"
        );
    }
}
