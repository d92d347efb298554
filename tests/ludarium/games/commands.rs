//! `perft` and `simulate`, against the known figures of the two founding games.

use serde_json::{Value, json};

use crate::support::{PANCHI, SHER_BAKAR, TestArchive, assert_says};

fn simulate(ruleset: &str, options: &[&str]) -> Value {
    TestArchive::absent().json(&[&["simulate", ruleset], options].concat())
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() < tolerance,
        "{found} is not near {expected}"
    );
}

#[test]
fn perft_gives_the_known_counts_of_sher_bakar() {
    for (options, counts) in [
        (
            ["--reading", "described"],
            [28, 272, 5196, 42468, 816_104, 6_476_231],
        ),
        (
            ["--set", "hop-back=false"],
            [28, 272, 7668, 60628, 1_395_024, 11_059_238],
        ),
        (
            ["--reading", "quoted"],
            [28, 272, 8292, 65116, 2_090_318, 16_077_763],
        ),
    ] {
        assert_eq!(
            TestArchive::absent().json(&[&["perft", SHER_BAKAR, "6"], &options[..]].concat()),
            json!(counts)
        );
    }
}

#[test]
fn random_games_of_sher_bakar_have_their_known_length() {
    for (option, mean) in [
        ("--reading=described", 222.7),
        ("--set=hop-back=false", 239.8),
        ("--reading=quoted", 285.0),
    ] {
        let result = simulate(
            SHER_BAKAR,
            &[option, "--set", "second-block=any-time", "--games", "5000"],
        );
        assert_near(&result["mean_actions"], mean, 5.0);
        assert!(result["wins"]["tigers"].as_u64().unwrap() >= 4995);
    }
}

#[test]
fn random_games_of_panchi_have_their_known_length_and_balance() {
    for (reading, mean) in [("described", 248.2), ("emended", 249.1)] {
        let result = simulate(PANCHI, &["--reading", reading, "--games", "4000"]);
        assert_near(&result["mean_actions"], mean, 2.5);
        assert_near(&result["wins"]["red"], 0.505 * 4000.0, 120.0);
        assert_eq!(
            (&result["draws"], &result["unfinished"]),
            (&json!(0), &json!(0))
        );
    }
}

#[test]
fn a_ruleset_is_found_as_a_file_in_the_archive_or_among_the_bundled() {
    let archive = TestArchive::absent();
    let file = include_str!("../../../evidence/rulesets/sher-bakar.toml");
    archive.write(
        "mine.toml",
        format!(
            "id = \"mine\"\n{}",
            file.replace("value = \"prey\"", "value = \"hunters\"")
        ),
    );
    assert_eq!(archive.json(&["perft", "mine.toml", "1"]), json!([10]));
    assert_eq!(archive.json(&["perft", SHER_BAKAR, "1"]), json!([28]));
    assert!(!archive.db().exists());
    archive.ok(&["import", "mine.toml"]);
    assert_eq!(archive.json(&["perft", "mine", "1"]), json!([10]));
}

#[test]
fn partners_win_together() {
    let result = simulate("DLP.Evidence.1193", &["--games", "4"]);
    let teams: Vec<&String> = result["wins"].as_object().unwrap().keys().collect();
    assert_eq!(teams, ["red and yellow", "green and black"]);
}

#[test]
fn a_wrong_choice_is_refused_with_what_was_meant() {
    let archive = TestArchive::absent();
    for (arguments, message) in [
        (
            &["perft", "nothing", "1"][..],
            "neither a ruleset file nor the id",
        ),
        (
            &["perft", SHER_BAKAR, "1", "--reading", "qouted"],
            "did you mean `quoted`?",
        ),
        (
            &["perft", SHER_BAKAR, "1", "--set", "secondblock=any-time"],
            "did you mean `second-block`?",
        ),
        (
            &["perft", SHER_BAKAR, "1", "--set", "second-block=never"],
            "\"next-turn\" or \"any-time\"",
        ),
        (
            &["perft", SHER_BAKAR, "1", "--set", "prey=3"],
            "cannot be played",
        ),
        (
            &["simulate", PANCHI, "--players", "weak,weak,weak"],
            "has 2 sides",
        ),
        (
            &["simulate", PANCHI, "--players", "clever"],
            "there is no player `clever`",
        ),
    ] {
        assert_says(&archive.fails(arguments), message);
    }
}
