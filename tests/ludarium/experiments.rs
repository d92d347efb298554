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

/// The plot's lines are short enough for its width and stand within its height, down to the method's last word.
fn assert_whole(plot: &str, report: &Value) {
    let plot = roxmltree::Document::parse(plot).unwrap();
    let frame = plot.root_element().attribute("viewBox").unwrap();
    let frame: Vec<f64> = frame.split(' ').map(|own| own.parse().unwrap()).collect();
    let mut lines = plot.descendants().filter(|node| node.has_tag_name("text"));
    for line in lines.clone() {
        let y: f64 = line.attribute("y").unwrap().parse().unwrap();
        let width = 6.5 * line.text().unwrap().chars().count() as f64;
        assert!(y + 4.0 < frame[3] && width < frame[2], "{line:?}");
    }
    let last = lines.next_back().unwrap().text().unwrap();
    assert_says(last, report["check"].as_str().unwrap());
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
    assert_says(report["summary"].as_str().unwrap(), " wins ");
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
    assert_eq!(
        searching["finding"],
        "Searching players (9 different games of 200): too few different games to judge by."
    );
    assert_eq!(report["untried"][0]["rule"], "board");

    let table = server.page("/experiments/tiny.csv").body();
    assert_eq!(
        table,
        archive.ok(&["experiment", "tiny", "--format", "csv"])
    );
    assert_says(&table, ",wins,'=Cats,");
    assert_says(&table, ",Searching players,Wins for =Cats,");
    assert!(table.starts_with(
        "ruleset,ruleset_revision,engine_version,program_version,seed,reading,rule,value,players,games,\
         measure,side,estimate,low,high,difference,difference_low,difference_high,judgement,"
    ));
    assert_whole(&server.page("/experiments/tiny.svg").body(), &report);
    assert_says(
        &server.page("/compare/tiny").text(),
        report["summary"].as_str().unwrap(),
    );
}

#[test]
fn a_cited_result_gives_the_same_figures_again_or_says_that_it_cannot() {
    let archive = TestArchive::empty();
    archive.import("tiny.toml", TINY);
    let server = archive.serve();
    let report = server.json("/experiments/tiny.json?rule=first&stage=3");
    assert_eq!(report["trials"].as_array().unwrap().len(), 2);
    let [address, options] = ["address", "options"].map(|name| report[name].as_str().unwrap());
    let command: Vec<&str> = ["experiment", "tiny"]
        .into_iter()
        .chain(options.split(' '))
        .collect();
    assert_eq!(archive.json(&command), report);

    drop(server);
    archive.import("tiny.toml", TINY.replace("value = 3", "value = 4"));
    let server = archive.serve();
    assert_eq!(server.json(&address.replace('?', ".json?")), report);
    let cite = format!("/cite{address}");
    assert!(server.page(address).attributes("a", "href").contains(&cite));
    let citation = server.page(&cite).text();
    assert_says(
        &citation,
        "An experiment on “First move” in Test Hunt (tiny), stage 3 of 10",
    );
    assert_says(&citation, "25 games between searching players");
    assert_says(&citation, address);

    let other = address.replace("check=", "check=0");
    assert_says(
        &server.page(&other).text(),
        "not the figures that were cited",
    );
    assert_eq!(server.get(&other.replace('?', ".csv?")).status, 409);
    for (query, cause) in [
        ("rule=frist", "did you mean `first`?"),
        ("stage=11", "last is 10"),
        ("reading=quote", "did you mean `quoted`?"),
    ] {
        let refusal = server.get(&format!("/experiments/tiny?{query}"));
        assert_eq!(refusal.status, 400);
        assert_says(&refusal.text(), cause);
    }
}

#[test]
fn one_rule_gets_a_first_answer_and_its_wait_while_three_long_experiments_go_on() {
    let server = TestArchive::bundled().serve();
    for number in [1193, 827, 828] {
        server.page(&format!("/experiments/DLP.Evidence.{number}"));
    }
    let question = format!("/experiments/{SHER_BAKAR}?rule=hop-back");
    server.page(&format!("{question}&stage=1").replace('?', ".json?"));
    let page = server.page(&question);
    assert_says(&page.body(), r#"<noscript><meta http-equiv="refresh""#);
    for words in [
        "the answer so far",
        "should be over in about",
        "Random players (",
    ] {
        assert_says(&page.text(), words);
    }
}
