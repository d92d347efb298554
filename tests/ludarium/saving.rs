//! Keeping rulesets: the check at the door, revisions, copies and withdrawal.

use serde_json::json;

use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says};

const FILE: &str = r#"evidence = "T.1"
game = "Test Wolf"
family = "hunt"
title = "The test wolf"
author = "Tester A"
[rules]
board.assumed = { value = { shape = "draughts", columns = 6, rows = 6 }, why = "A test" }
hunters.described = { value = 1, words = "One wolf" }
prey.described = { value = 3, words = "three sheep" }
prey.quoted = { value = 4, words = "four zqewes" }
hunter-start.assumed = { value = ["d6"], why = "A test" }
prey-start.assumed = { value = [], why = "A test" }
first.assumed = { value = "prey", why = "A test" }
step.assumed = { value = "adjacent", why = "A test" }
capture.assumed = { value = "hop", why = "A test" }
hunters-win.assumed = { value = "all", why = "A test" }
blocked-hunters.assumed = { value = "lose", why = "A test" }
"#;
const SIGNED: [&str; 4] = ["--by", "Tester A", "--why", "A test reason"];

fn records() -> serde_json::Value {
    json!([
        {"id": "T.1", "game": "Test Wolf", "rules": "One wolf hunts three sheep. The loser sings.", "content": "There are four zqewes. Some use two wolves."},
        {"id": "T.2", "game": "Test Bear", "rules": "One wolf hunts three sheep.", "content": "There are four zqewes."},
        {"id": "T.3", "game": "Test Wolf", "content": "One wolf hunts three sheep."},
    ])
}

fn archive() -> TestArchive {
    let archive = TestArchive::holding(&records());
    archive.import("wolf.toml", FILE);
    archive
}

fn signed<'a>(command: &[&'a str]) -> Vec<&'a str> {
    [command, &SIGNED[..]].concat()
}

fn revision(archive: &TestArchive) -> String {
    let all = archive.json(&["ruleset", "list"]);
    all[0]["revision"].as_str().unwrap().to_owned()
}

fn last_change(archive: &TestArchive) -> String {
    let all = archive.json(&["changes"]);
    let numbers = all
        .as_array()
        .unwrap()
        .iter()
        .map(|own| own["number"].as_i64().unwrap());
    numbers.max().unwrap().to_string()
}

#[test]
fn every_way_in_refuses_wrong_words_a_wrong_record_and_anothers_id() {
    let archive = archive();
    let (before, server) = (revision(&archive), archive.curate());
    let bear = FILE.replace("T.1", "T.2").replace("Test Wolf", "Test Bear");
    for (file, place, cause) in [
        (
            FILE.replace("three sheep", "?"),
            "line 9",
            "does not have the words",
        ),
        (
            FILE.replace("three sheep", "thre sheep"),
            "line 9",
            "did you mean “three sheep",
        ),
        (
            format!("id = 'T.1'\n{bear}"),
            "line 1",
            "a ruleset for Test Wolf (record T.1)",
        ),
        (
            format!("id = 'T.3'\n{FILE}"),
            "line 1",
            "the id of another record",
        ),
        (
            FILE.replace("Test Wolf", "Test Bear"),
            "line 1",
            "a ruleset for Test Wolf",
        ),
    ] {
        archive.write("bad.toml", &file);
        for said in [
            archive.fails(&["import", "bad.toml"]),
            archive.fails(&["ruleset", "check", "bad.toml"]),
            archive.fails(&signed(&["ruleset", "save", "bad.toml", "--from", &before])),
            server
                .upload("/edit/upload", &[], "bad.toml", file.as_bytes())
                .text(),
        ] {
            assert_says(&said, place);
            assert_says(&said, cause);
        }
    }
    assert_eq!(
        archive.json(&["ruleset", "list"]).as_array().unwrap().len(),
        1
    );
    assert_eq!(revision(&archive), before);
}

#[test]
fn a_ruleset_is_checked_against_a_record_that_comes_with_it() {
    let archive = TestArchive::empty();
    archive.write("records.json", records().to_string());
    archive.write("wolf.toml", FILE.replace("three sheep", "nine sheep"));
    let import = ["import", "wolf.toml", "records.json"];
    assert_says(&archive.fails(&import), "nine sheep");
    archive.write("wolf.toml", FILE);
    assert_says(
        &archive.ok(&import),
        "A new ruleset for Test Wolf, with 10 rules.",
    );
}

#[test]
fn a_revision_tells_its_difference_and_cannot_overwrite_one_made_since() {
    let archive = archive();
    let base = revision(&archive);
    let first = FILE.replace("\"prey\", why", "\"hunters\", why");
    archive.write(
        "one.toml",
        format!("{first}[[aside]]\nwhy = 'A forfeit'\ndescribed.words = 'The loser sings'\n"),
    );
    archive.write("two.toml", FILE.replace("The test wolf", "Another title"));
    archive.ok(&signed(&["ruleset", "save", "one.toml", "--from", &base]));
    let refusal = archive.fails(&signed(&["ruleset", "save", "two.toml", "--from", &base]));
    for words in [
        "has changed since you started",
        "by Tester A",
        "” becomes “",
    ] {
        assert_says(&refusal, words);
    }
    assert_says(
        &archive.fails(&signed(&["ruleset", "save", "two.toml"])),
        "was not started from it",
    );
    let history = archive.json(&["ruleset", "history", "T.1"]);
    assert_eq!(history[0]["change"]["why"], "A test reason");
    assert_eq!(history[0]["difference"].as_array().unwrap().len(), 2);
    let server = archive.serve();
    for path in ["/rulesets/T.1", "/changes"] {
        assert_says(
            &server.page(path).text(),
            "Set aside: “A forfeit” is added.",
        );
    }
    let page = server.page("/rulesets/T.1");
    assert_eq!(page.texts(".uncovered q"), ["Some use two wolves."]);
    assert_eq!(page.texts(".set-aside q"), ["The loser sings"]);
    assert_lacks(&page.body(), "<form class=\"sheet\"");
    assert_eq!(
        archive.ok(&["ruleset", "show", "T.1", "--revision", &base]),
        FILE
    );
}

#[test]
fn a_withdrawn_ruleset_leaves_every_list_and_its_cited_games_say_so() {
    let archive = archive();
    let (cited, server) = (
        format!("/play/T.1?revision={}", revision(&archive)),
        archive.curate(),
    );
    let is_offered = || {
        let found = [
            server.page("/play").body().contains("/play/T.1"),
            server
                .page("/evidence/T.1")
                .body()
                .contains("href=\"/play/T.1\""),
            server.json("/compare/T.1.json")["rulesets"] != json!([]),
            server.page("/audit.csv").body().contains("As quoted"),
            server
                .json("/evidence.json?playable=yes")
                .to_string()
                .contains("T.1"),
            server.get("/play/T.1").status != 410,
            server.page(&cited).texts("#fate").is_empty(),
        ];
        assert!(found.iter().all(|&own| own == found[0]), "{found:?}");
        found[0]
    };
    let act = |act| {
        server.post(
            "/edit/ruleset-history/T.1",
            &[("act", act), ("by", "Tester B"), ("why", "It misreads")],
        )
    };
    assert!(is_offered());
    assert_eq!(act("withdraw").status, 303);
    assert!(!is_offered());
    assert_says(
        &server.page(&cited).texts("#fate").concat(),
        "withdrawn by Tester B",
    );
    assert_says(&server.page("/edit/hidden").body(), "/rulesets/T.1");
    archive.write("later.toml", format!("{FILE}# Later.\n"));
    assert_says(
        &archive.fails(&["import", "later.toml"]),
        "restore it first",
    );
    archive.ok(&["publish", "site"]);
    let published = std::fs::read_dir(archive.path("site/play"))
        .into_iter()
        .flatten();
    assert!(
        published
            .flatten()
            .all(|file| !file.file_name().to_string_lossy().contains("T.1"))
    );
    assert_eq!(act("restore").status, 303);
    assert!(is_offered());
    archive.ok(&signed(&["undo", &last_change(&archive)]));
    assert!(!is_offered());
    archive.ok(&["verify"]);
}

#[test]
fn a_withdrawn_bundled_ruleset_stays_away_after_a_start() {
    let archive = TestArchive::bundled();
    archive.ok(&signed(&["ruleset", "withdraw", PANCHI]));
    let withdrawal = last_change(&archive);
    assert_lacks(&archive.ok(&["ruleset", "list"]), PANCHI);
    assert_eq!(
        archive.json(&["ruleset", "list", "--withdrawn"]),
        json!([PANCHI])
    );
    assert_eq!(last_change(&archive), withdrawal);
    archive.ok(&signed(&["undo", &withdrawal]));
    assert_says(&archive.ok(&["ruleset", "list"]), PANCHI);
}

#[test]
fn a_copy_keeps_a_stale_rule_stale_and_replaces_nothing() {
    let archive = archive();
    archive.ok(&signed(&[
        "correct",
        "T.1",
        "content=There are never four zqewes.",
    ]));
    archive.ok(&signed(&["ruleset", "copy", "T.1", "mine"]));
    let rules = archive.json(&["compare", "mine"])["rulesets"][0]["rules"].clone();
    let stale = rules
        .as_array()
        .unwrap()
        .iter()
        .filter(|rule| rule["stale"] == true);
    assert_eq!(
        stale.map(|rule| &rule["name"]).collect::<Vec<_>>(),
        ["prey"]
    );
    for taken in ["T.1", "T.2", "mine", " "] {
        archive.fails(&signed(&["ruleset", "copy", "mine", taken]));
    }
    assert_eq!(
        archive.json(&["ruleset", "list"]).as_array().unwrap().len(),
        2
    );
}

#[test]
fn suppressed_words_reach_no_difference_and_no_reason() {
    let archive = archive();
    archive.import(
        "later.toml",
        FILE.replace("\"four zqewes", "\"are four zqewes"),
    );
    archive.ok(&[
        "ruleset",
        "withdraw",
        "T.1",
        "--by",
        "Tester A",
        "--why",
        "It says: There are four zqewes. Some use two wolves.",
    ]);
    let server = archive.serve();
    let shown = || {
        server.page("/rulesets/T.1").body()
            + &server.page("/changes").body()
            + &archive.ok(&["ruleset", "history", "T.1"])
    };
    assert_says(&shown(), "it now rests on “are four zqewes”");
    archive.ok(&signed(&["suppress", "T.1", "content"]));
    assert_lacks(&shown(), "zqewes");
    assert_says(
        &archive.fails(&signed(&["ruleset", "copy", "T.1", "mine"])),
        "suppressed",
    );
    archive.ok(&["verify"]);
}

#[test]
fn one_text_is_one_reading_and_a_variant_is_one_switch() {
    let archive = TestArchive::holding(&records());
    let once = FILE
        .replace("T.1", "T.3")
        .replace("prey.quoted", "#")
        .replace("described", "quoted");
    let variant = "[variants.pair]\ntitle = 'Two wolves'\nwhy = 'A test'\nset = { hunters = 2, hunter-start = ['b6', 'f6'] }\n";
    archive.import(
        "once.toml",
        format!("texts = ['quotation']\n{once}{variant}"),
    );
    let server = archive.serve();
    let page = server.page("/play/T.3");
    assert_eq!(page.texts(".readings a"), ["As quoted"]);
    assert_eq!(page.texts("#rule-prey .tag"), ["stated"]);
    assert_eq!(
        page.attributes(".variant button", "value"),
        ["variant=pair"]
    );
    assert_lacks(
        &server.page("/compare/T.3").texts(".apparatus").concat(),
        "attested",
    );
    let switched = server.get("/play/T.3?seed=1&switch=variant%3Dpair");
    assert_says(switched.header("location"), "set=variant%3Dpair");
    let page = server.page(switched.header("location"));
    assert_says(
        &page.texts("#rule-hunters").concat(),
        "As the variant has it",
    );
    assert_eq!(page.attributes(".variant button", "value"), ["variant=off"]);
}

#[test]
fn no_way_in_takes_words_whose_record_is_missing() {
    let (archive, early) = (archive(), FILE.replace("T.1", "T.11"));
    archive.write("early.toml", &early);
    let server = archive.curate();
    let upload = server.upload("/edit/upload", &[], "early.toml", early.as_bytes());
    for said in [
        upload.text(),
        archive.fails(&signed(&["ruleset", "save", "early.toml"])),
        archive.fails(&["ruleset", "check", "early.toml"]),
        archive.fails(&["import", "early.toml"]),
    ] {
        assert_says(
            &said,
            "“T.11” is not in the archive (the nearest id is “T.1”)",
        );
    }
    let new = TestArchive::absent();
    new.write("wolf.toml", FILE);
    new.write("records.json", records().to_string());
    assert_says(&new.fails(&["import", "wolf.toml"]), "not in the archive");
    new.ok(&["import", "wolf.toml", "records.json"]);
}

fn of_a_model() -> String {
    let why = "The record lacks the figure.";
    let file = FILE.replacen("A test", why, 1);
    format!(
        "labelled = 'Model-labelled: a test.'\n{file}[[notes]]\nkind = 'figure'\ntext = '{why}'\n"
    )
}

#[test]
fn a_persons_change_to_a_models_ruleset_is_theirs_and_has_not_the_old_reason() {
    let archive = TestArchive::holding(&records());
    archive.import("wolf.toml", of_a_model());
    archive.write(
        "new.toml",
        of_a_model().replace("value = \"prey\"", "value = \"hunters\""),
    );
    let before = revision(&archive);
    archive.ok(&signed(&["ruleset", "save", "new.toml", "--from", &before]));
    let server = archive.serve();
    let file = server.page("/play/T.1.toml").body();
    assert_says(&file, "Model-labelled: a test. Revised by Tester A.");
    assert_eq!(
        file.matches("Changed by Tester A. The reason for").count(),
        1
    );
    assert_says(&server.page("/compare/T.1").text(), "Revised by Tester A.");
}

#[test]
fn an_imported_change_to_a_models_ruleset_is_stored_as_it_is_and_asks_for_a_name() {
    let archive = TestArchive::holding(&records());
    archive.import("wolf.toml", of_a_model());
    let changed = of_a_model().replace("value = \"prey\"", "value = \"hunters\"");
    archive.write("wolf.toml", &changed);
    let run = archive.run(&["import", "wolf.toml"], b"");
    assert_says(&run.stderr, "still credits only the model");
    assert_eq!(archive.curate().page("/play/T.1.toml").body(), changed);
}

#[test]
fn a_copy_of_a_models_ruleset_names_a_person_only_if_they_changed_it() {
    let archive = TestArchive::holding(&records());
    archive.import("wolf.toml", of_a_model());
    for (id, first) in [("T.1-copy", "prey"), ("mine", "hunters")] {
        let file = of_a_model().replace("value = \"prey\"", &format!("value = '{first}'"));
        archive.write("new.toml", format!("id = '{id}'\n{file}"));
        archive.ok(&signed(&["ruleset", "save", "new.toml"]));
        let file = archive.serve().page(&format!("/play/{id}.toml")).body();
        assert_eq!(file.contains("Revised by"), first == "hunters", "{file}");
    }
}

#[test]
fn a_record_is_not_listed_under_a_number_that_its_ruleset_only_plays_with() {
    let archive = TestArchive::holding(&json!([
        {"id": "T.1", "game": "Test Wolf", "rules": "One wolf hunts two to three sheep.", "content": "There are four zqewes."},
    ]));
    let range = "says = 'Two or three; here three', words = 'two to three sheep'";
    archive.import("wolf.toml", FILE.replace("words = \"three sheep\"", range));
    let listed = |rule| archive.ok(&["find", "--rule", rule]).contains("T.1");
    assert!(listed("hunters:1") && listed("prey:4"));
    assert_eq!(
        archive
            .serve()
            .page("/evidence?rule=prey:3")
            .texts(".records .id"),
        [""; 0]
    );
}

#[test]
fn a_remark_that_misses_a_figure_is_marked_once_the_record_has_one() {
    let archive = TestArchive::holding(&records());
    archive.import("wolf.toml", of_a_model());
    let (server, mark) = (archive.serve(), "now has a figure: “");
    assert_lacks(&server.page("/compare/T.1").text(), mark);
    archive.write("board.png", crate::archive::PNG);
    archive.ok(&signed(&[
        "attach",
        "T.1",
        "board.png",
        "--caption",
        "A board",
        "--credit",
        "A test",
    ]));
    assert_says(&server.page("/play/T.1").text(), mark);
    let page = server.page("/compare/T.1").text();
    assert_says(&page, mark);
    assert_eq!(
        page.matches(mark).count(),
        page.matches("record lacks").count()
    );
    assert_says(
        &server.page("/play/T.1/handout").text(),
        "Perhaps out of date",
    );
}
