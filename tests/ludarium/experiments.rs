//! "Does it matter?" on the command line and on the server.

use serde_json::{Value, json};

use crate::support::{SHER_BAKAR, TestArchive, assert_says};

/// Small enough for the server's whole design to run in a debug build.
pub const TINY: &str = r#"
id = "tiny"
game = "Test Hunt"
family = "hunt"
sides = [{ name = "=Cats" }, { name = "Mice" }]
rules.board.assumed = { value = { shape = "grid", columns = 4, rows = 2 }, why = "A test." }
rules.hunters.described.value = 1
rules.hunters.quoted.value = 1
rules.prey.assumed = { value = 1, why = "A test." }
rules.hunter-start.assumed = { value = ["a1"], why = "A test." }
rules.prey-start.assumed = { value = ["b1"], why = "A test." }
rules.first.described.value = "hunters"
rules.first.quoted.value = "prey"
rules.step.described.value = "adjacent"
rules.step.quoted.value = "adjacent"
rules.capture.described.value = "hop"
rules.capture.quoted.value = "hop"
rules.hunters-win.assumed = { value = "all", why = "A test." }
rules.blocked-hunters.described.value = "lose"
rules.blocked-hunters.quoted.value = "lose"
rules.action-limit.assumed = { value = 3, why = "A test." }
"#;

fn trial<'a>(report: &'a Value, rule: &str) -> &'a Value {
    report["trials"]
        .as_array()
        .unwrap()
        .iter()
        .find(|trial| trial["rule"] == rule)
        .unwrap()
}

#[test]
fn chained_captures_clearly_shorten_random_games_on_any_number_of_threads() {
    let archive = TestArchive::absent();
    let run = |threads| {
        let design = [
            "--rule",
            "chained-captures",
            "--random-games",
            "600",
            "--search-games",
            "0",
            "--threads",
            threads,
        ];
        archive.json(&[&["experiment", SHER_BAKAR][..], &design].concat())
    };
    let report = run("1");
    assert_eq!(run("3"), report);
    assert_eq!(
        (
            &report["seed"],
            &report["engine_version"],
            &report["comparisons"]
        ),
        (&json!(1), &json!(1), &json!(6))
    );
    let unchained = trial(&report, "chained-captures");
    assert_eq!(unchained["judgement"], "clear");
    assert_says(
        unchained["runs"][0]["finding"].as_str().unwrap(),
        "moves a game rise from 2",
    );
}

#[test]
fn a_rule_that_changes_nothing_is_said_to_show_no_difference() {
    let design = [
        "--rule",
        "blocked-prey",
        "--random-games",
        "40",
        "--search-games",
        "0",
    ];
    let said = TestArchive::absent().ok(&[&["experiment", SHER_BAKAR][..], &design].concat());
    assert_says(
        &said,
        "No clear difference was found in the 1 alternative tried.",
    );
}

#[test]
fn a_design_that_cannot_be_run_is_refused() {
    let archive = TestArchive::absent();
    assert_says(
        &archive.fails(&["experiment", SHER_BAKAR, "--rule", "hop-bak"]),
        "did you mean `hop-back`?",
    );
    assert_says(
        &archive.fails(&["experiment", SHER_BAKAR, "--search-games", "5"]),
        "at least 30 games",
    );
}

#[test]
fn the_server_gives_the_commands_result_and_then_shows_it_on_the_comparison_page() {
    let archive = TestArchive::empty();
    archive.import("tiny.toml", TINY);
    let server = archive.serve();
    assert_eq!(
        server
            .page("/compare/tiny")
            .texts(".experiment [data-start]")
            .len(),
        1
    );

    let report = server.json("/experiments/tiny.json");
    assert_eq!(report, archive.json(&["experiment", "tiny"]));
    let searching = &trial(&report, "first")["runs"][1];
    assert_says(
        searching["finding"].as_str().unwrap(),
        "wins for =Cats fall from 100.0%",
    );
    assert_eq!(report["untried"][0]["rule"], "board");

    let table = server.page("/experiments/tiny.csv").body();
    assert_eq!(
        table,
        archive.ok(&["experiment", "tiny", "--format", "csv"])
    );
    assert_says(&table, ",wins,'=Cats,");
    assert_says(
        &server.page("/experiments/tiny.svg").body(),
        "Wins for =Cats",
    );
    assert_says(
        &server.page("/compare/tiny").text(),
        report["summary"].as_str().unwrap(),
    );
}

#[test]
fn too_many_experiments_at_once_get_503_while_pages_go_on() {
    let archive = TestArchive::bundled();
    let slow = include_str!("../../evidence/rulesets/sher-bakar.toml");
    for copy in 0..4 {
        archive.import("copy.toml", format!("id = \"copy{copy}\"\n{slow}"));
    }
    let server = archive.serve();
    for copy in 0..3 {
        assert_eq!(
            server
                .page(&format!("/experiments/copy{copy}"))
                .header("refresh"),
            "2"
        );
    }
    let refused = server.get("/experiments/copy3");
    assert_eq!((refused.status, refused.header("retry-after")), (503, "3"));
    server.page(&format!("/evidence/{SHER_BAKAR}"));
}
