//! Writing a ruleset: the checker, anchors, and the manual's own example.

use serde_json::json;

use crate::support::{SHER_BAKAR, TestArchive, assert_lacks, assert_says};

fn tutorial() -> String {
    let page = include_str!("../../docs/reference/rulesets.md").replace("\r\n", "\n");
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
        let path = format!(
            "{}/docs/reference/rules/{family}.md",
            env!("CARGO_MANIFEST_DIR")
        );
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
