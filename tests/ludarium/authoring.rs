//! Writing a ruleset: the starter, the checker, anchors, and the manual's own example.

use serde_json::json;

use crate::support::{SHER_BAKAR, TestArchive, assert_lacks, assert_says};

fn tutorial() -> String {
    let page = include_str!("../../docs/rulesets.md").replace("\r\n", "\n");
    page.split_once("```toml\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0
        .to_owned()
}

#[test]
fn the_tutorials_ruleset_passes_imports_and_plays_the_known_game() {
    let archive = TestArchive::bundled();
    archive.write("mine.toml", tutorial());
    assert_says(
        &archive.ok(&["ruleset", "check", "mine.toml"]),
        "Its words are all in the record.",
    );
    archive.ok(&["import", "mine.toml"]);
    assert_eq!(
        archive.json(&["perft", "DLP.Evidence.1449-mine", "3"]),
        json!([28, 272, 5196])
    );
}

#[test]
fn the_manuals_reference_is_the_one_that_the_code_gives() {
    let archive = TestArchive::absent();
    for family in [
        "hunt",
        "leaping",
        "race",
        "tables",
        "alignment",
        "sowing",
        "pieces",
        "custom",
    ] {
        let path = format!("{}/docs/rules/{family}.md", env!("CARGO_MANIFEST_DIR"));
        let page = std::fs::read_to_string(&path)
            .unwrap()
            .replace("\r\n", "\n");
        assert!(
            page == archive.ok(&["ruleset", "reference", family]),
            "make {path} again"
        );
    }
}

#[test]
fn the_checker_points_at_the_line_and_suggests_what_was_meant() {
    let archive = TestArchive::bundled();
    for (right, wrong, advice) in [
        (
            "[rules.hunters]",
            "[rules.huntres]",
            "did you mean `hunters`?",
        ),
        (
            "\"hop\", words = \"capture",
            "\"hopp\", words = \"capture",
            "did you mean `hop`?",
        ),
        (
            "\"The goats move first\"",
            "\"The goat moves first\"",
            "did you mean “The goats move first.”?",
        ),
        (
            "\"two tiger pieces\"",
            "\"the tiger-pieces\"",
            "though the quotation does",
        ),
    ] {
        let file = tutorial().replace(right, wrong);
        let line = file.lines().position(|line| line.contains(wrong)).unwrap() + 1;
        archive.write("mine.toml", file);
        let said = archive.fails(&["ruleset", "check", "mine.toml"]);
        assert_says(&said, &format!("mine.toml, line {line},"));
        assert_says(&said, advice);
    }
    archive.write("mine.toml", tutorial().replace("\"c5\"]", "\"z9\"]"));
    assert_says(&archive.fails(&["ruleset", "check", "mine.toml"]), "z9");
}

#[test]
fn an_anchored_ruleset_copies_no_words_and_notices_a_changed_record() {
    let archive = TestArchive::bundled();
    archive.write(
        "mine.toml",
        format!("#> The description: nineteen goats\n{}", tutorial()),
    );
    archive.ok(&["ruleset", "anchor", "mine.toml", "--output", "bare.toml"]);
    let bare = std::fs::read_to_string(archive.path("bare.toml")).unwrap();
    assert_lacks(&bare, "words");
    assert_lacks(&bare, "nineteen");
    assert_says(&bare, "at = \"0-34\"");
    assert_says(
        &archive.ok(&["ruleset", "check", "bare.toml"]),
        "all in the record",
    );

    archive.ok(&[
        "correct",
        SHER_BAKAR,
        "rules=Other words.",
        "--by",
        "Tester A",
        "--why",
        "A test",
    ]);
    assert_says(
        &archive.fails(&["ruleset", "check", "bare.toml"]),
        "description has changed",
    );
}

#[test]
fn a_new_file_holds_what_each_text_claims_and_leaves_the_rest_open() {
    let archive = TestArchive::holding(&json!([{
        "id": "T.1",
        "game": "Test \"Sowing\"",
        "rules": "2x5 board. Three test counters in each hole. Testers sow clockwise.",
        "content": "\"In this mock game we sow anticlockwise, with seven seeds in each hole.\" Tester 2001: 1.",
    }]));
    archive.ok(&["ruleset", "new", "T.1", "--output", "new.toml"]);
    let text = std::fs::read_to_string(archive.path("new.toml")).unwrap();
    let file: toml::Table = text.parse().unwrap();
    let values = |rule: &str| {
        ["described", "quoted"].map(|text| {
            file["rules"][rule]
                .get(text)
                .map(|said| said["value"].to_string())
        })
    };
    assert_eq!(file["family"].as_str(), Some("sowing"));
    assert_eq!(values("counters"), [Some("3".into()), Some("7".into())]);
    assert_eq!(
        values("direction"),
        [
            Some("\"clockwise\"".into()),
            Some("\"anticlockwise\"".into())
        ]
    );
    assert_eq!(values("win"), [Some("\"?\"".into()), None]);
    assert_says(
        &archive.fails(&["ruleset", "check", "new.toml"]),
        "is not a value of `win`",
    );
    assert_says(
        &archive.fails(&["ruleset", "new", "T.1", "--output", "new.toml"]),
        "may hold your work",
    );
    assert_eq!(archive.serve().page("/evidence/T.1.toml").body(), text);
}

#[test]
fn the_checker_points_out_an_unplayed_rule_that_the_engine_has() {
    let archive = TestArchive::absent();
    let file = include_str!("../rulesets/bagh-chal.toml");
    let unplayed =
        "title = 'Chains'\ntopic = 'capture'\nwhy = 'A test'\ndescribed.says = 'Hops go on'";
    archive.write(
        "old.toml",
        format!("{file}[unplayed.chained-captures]\n{unplayed}"),
    );
    let run = archive.run(&["ruleset", "check", "old.toml"], b"");
    assert!(run.succeeded, "{}", run.stderr);
    assert_says(&run.stderr, "the engine has a rule `chained-captures`");
}

#[test]
fn a_new_file_of_pieces_has_the_listed_kinds_and_plays_once_its_gaps_are_filled() {
    let archive = TestArchive::holding(&json!([{
        "id": "T.1",
        "game": "Test Chess",
        "rules": "5x5 board. 1 x Chief (king): one cell in any direction. 1 x Tower (rook): moves like a rook. \
            1 x Rider: moves like the knight. 2 x Page: one cell diagonally. \
            A man that lands on an enemy removes it. Whoever checkmates the other wins. No castling.",
    }]));
    archive.ok(&["ruleset", "new", "T.1", "--output", "new.toml"]);
    let text = std::fs::read_to_string(archive.path("new.toml")).unwrap();
    let start = "[rules.start]\nassumed = { value = { rows = ['page tower chief rider page'] }, why = 'A test' }";
    let blank = "[rules.start]\ndescribed = { value = \"?\", words = \"?\" }";
    std::fs::write(archive.path("new.toml"), text.replace(blank, start)).unwrap();
    archive.ok(&["import", "new.toml"]);
    assert_eq!(archive.json(&["perft", "T.1", "1"]), json!([11]));
    let server = archive.serve();
    assert_says(&server.page("/play/T.1").body(), "Rider on d1");
}
