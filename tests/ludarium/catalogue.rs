//! The catalogue follows changes and is saved between starts. Neither may show in what it answers.

use diesel::connection::SimpleConnection;
use diesel::{Connection, SqliteConnection};
use serde_json::{Value, json};

use crate::support::{Server, TestArchive, assert_says, ids};

/// More than may differ from a saved catalogue.
const MANY: usize = 210;
const DESCRIPTION: &str = "Each player has fourteen pieces. Pieces capture by hopping over an enemy piece. The player who captures all of the other pieces wins the game.";

fn record(number: usize) -> Value {
    json!({"id": format!("T.{number}"), "game": format!("Test Game {}", number % 12), "type": "Artifact",
           "location": format!("Testland {}", number % 3), "date": format!("{}", 1700 + number),
           "sources": [{"text": format!("Tester, A. {}. A Book of Tests.", 1900 + number % 4)}]})
}

fn holding(count: usize) -> TestArchive {
    TestArchive::holding(&(1..=count).map(record).collect())
}

fn change(archive: &TestArchive, arguments: &[&str]) {
    archive.ok(&[arguments, &["--by", "Tester A", "--why", "A test"]].concat());
}

fn tamper(archive: &TestArchive, sql: &str) {
    let mut db = SqliteConnection::establish(archive.db().to_str().unwrap()).unwrap();
    db.batch_execute(sql).unwrap();
}

/// Every facet's values with their counts, and the records in their order.
fn view(server: &Server, query: &str) -> (Vec<String>, Value) {
    let page = server.page(&format!("/evidence?all=game{query}"));
    let choices = page.texts("[id^=facet-] li");
    assert!(!choices.is_empty());
    (choices, server.json(&format!("/evidence.json?{query}")))
}

#[test]
fn a_catalogue_that_followed_changes_is_the_one_that_a_fresh_start_makes() {
    let archive = holding(12);
    let server = archive.serve();
    let mut seen = vec![view(&server, "")];
    let steps: [&dyn Fn(); 7] = [
        &|| change(&archive, &["correct", "T.3", "game=A First Game"]),
        &|| change(&archive, &["correct", "T.4", "location=10.5, 20.5"]),
        &|| change(&archive, &["withdraw", "T.5"]),
        &|| drop(archive.import("more.json", json!([record(100), record(0)]).to_string())),
        &|| change(&archive, &["restore", "T.5"]),
        &|| drop(archive.import("panchi.txt", include_str!("../../evidence/panchi.txt"))),
        &|| {
            let ruleset = include_str!("../../evidence/rulesets/panchi.toml");
            archive.import("panchi.toml", ruleset);
        },
    ];
    for step in steps {
        step();
        let followed = view(&server, "");
        assert_ne!(Some(&followed), seen.last());
        assert_eq!(followed, view(&archive.serve(), ""));
        seen.push(followed);
    }
    // The first records came with change 2.
    for (number, then) in (2..).zip(seen) {
        assert_eq!(view(&server, &format!("&as_of={number}")), then);
    }
}

#[test]
fn one_record_can_give_another_a_finding_and_take_it_away() {
    let quoting = |number, content: String| {
        let mut record = record(number);
        (record["rules"], record["content"]) = (json!(DESCRIPTION), json!(content));
        json!([record])
    };
    let archive = TestArchive::holding(&quoting(4, format!("\"{DESCRIPTION}\" Tester 1900: 1.")));
    let server = archive.serve();
    let found = || server.json("/evidence.json?findings=yes");
    assert_eq!(found(), json!([]));
    let other = "\"They play with stones, and nobody wrote down how.\" Tester 1900: 2.";
    archive.import("copy.json", quoting(8, other.into()).to_string());
    assert_eq!(ids(&found()), ["T.4", "T.8"]);
    change(&archive, &["withdraw", "T.8"]);
    assert_eq!(found(), json!([]));
}

#[test]
fn a_saved_catalogue_is_brought_up_to_date_and_a_damaged_one_is_passed_over() {
    let archive = holding(MANY);
    let server = archive.serve();
    view(&server, "");
    let moved = (1..=MANY).map(|number| json!({"id": format!("T.{number}"), "game": "Moved"}));
    archive.import("moved.json", Value::from_iter(moved).to_string());
    change(&archive, &["withdraw", "T.1"]);
    let followed = view(&server, "");
    assert_eq!(ids(&followed.1).len(), MANY - 1);
    assert_eq!(view(&archive.serve(), ""), followed);
    assert_says(&archive.ok(&["verify"]), "sound");

    tamper(&archive, "UPDATE catalogue SET bytes = substr(bytes, 2)");
    assert_eq!(view(&archive.serve(), ""), followed);
    let run = archive.run(&["verify"], b"");
    assert!(!run.succeeded);
    assert_says(&String::from_utf8(run.stdout).unwrap(), "saved catalogue");
    archive.ok(&["reindex"]);
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn verify_takes_a_word_that_is_longer_than_the_index_keeps() {
    let word = format!("x{}", "ж".repeat(20_000));
    let archive =
        TestArchive::holding(&json!([{"id": "T.1", "game": "Test Game", "content": word}]));
    assert_says(&archive.ok(&["verify"]), "sound");
}
