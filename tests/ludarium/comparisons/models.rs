//! Records that are read by a language model of the user's choice.

use std::process::Command;

use serde_json::{Value, json};

use super::{COUNT, clause, correct, having, one_record, record};
use crate::support::chat::{MockChat, answer, reply};
use crate::support::{PROGRAM, TestArchive, assert_lacks, assert_says};

const KEY: &str = "made-up-key-0123456789";

fn labels(quoted: &str) -> String {
    let said = json!({"clauses": {
        "1": {"verdict": "differs", "passages": [1], "reason": format!("One more, Sundays aside. {KEY}"), "described": "fourteen", "quoted": quoted},
        "2": {"verdict": "attested", "passages": [2]},
        "3": {"verdict": "unattested"},
    }, "omitted": []});
    answer(&format!("```json\n{said}\n```"))
}

fn asking(archive: &TestArchive, mock: &MockChat) -> TestArchive {
    let address = mock.address.clone();
    archive.launched(move || {
        let mut command = Command::new(PROGRAM);
        command.env("LUDARIUM_MODEL_URL", &address);
        command.envs([("LUDARIUM_MODEL", "tiny"), ("LUDARIUM_MODEL_KEY", KEY)]);
        command
    })
}

fn signed<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [arguments, &["--by", "Tester A", "--why", "A test"]].concat()
}

fn last_change(archive: &TestArchive) -> String {
    archive.json(&["changes"])[0]["number"].to_string()
}

#[test]
fn a_run_keeps_what_it_has_read_and_goes_on_with_the_rest() {
    let ids = ["T.1", "T.2", "T.3", "T.4"];
    let archive = TestArchive::holding(&Value::from_iter(ids.map(|id| record(id, "Test Game"))));
    correct(&archive, "T.4", "rules=Nobody may see this.");
    archive.ok(&signed(&["suppress", "T.4", "rules"]));
    let (sound, invented) = (labels("fifteen"), labels("a score"));
    let mock = MockChat::giving(vec![
        reply(429, "Retry-After: 0\r\n", ""),
        sound.clone(),
        invented.clone(),
        invented,
        reply(401, "", KEY),
        sound.clone(),
        sound,
    ]);
    let archive = asking(&archive, &mock);
    assert_says(&archive.fails(&["read"]), "Say which records");
    assert_says(
        &archive.fails(&["read", "--all", "--model-url", ""]),
        "no server is set",
    );
    assert!(mock.heard().is_empty());

    let messages = archive.fails(&["read", "--all"]);
    assert_says(&messages, "T.2: On clause 1");
    assert_says(&messages, "401");
    assert_lacks(&messages, KEY);
    let outcome = archive.json(&["read", "--game", "Test Game"]);
    assert_eq!(
        [
            &outcome["read"],
            &outcome["read_before"],
            &outcome["without_texts"]
        ],
        [2, 1, 1]
    );
    assert_lacks(&mock.heard().concat(), "Nobody");

    let differing = clause(&archive, COUNT);
    assert_eq!(differing["by"], "model-labelled by tiny");
    assert_eq!(differing["reason"], "One more, Sundays aside. [key]");
    let audit = archive.json(&["audit", "--kind", "differs"]);
    assert_eq!(having(&audit, "origin", "model").len(), 3);
    assert_lacks(
        &String::from_utf8_lossy(&std::fs::read(archive.db()).unwrap()),
        KEY,
    );
    archive.ok(&["verify"]);
}

#[test]
fn labels_are_history_and_go_with_a_suppressed_text() {
    let mock = MockChat::giving(vec![labels("fifteen")]);
    let archive = asking(&one_record(), &mock);
    let before = last_change(&archive);
    archive.ok(&["read", "T.1"]);
    let earlier = archive.json(&["compare", "--all", "--as-of", &before]);
    assert_eq!(earlier[0]["models"], json!([]));

    archive.ok(&["read", "T.1", "--retract"]);
    assert_eq!(clause(&archive, COUNT)["origin"], "suggestion");
    archive.ok(&signed(&["undo", &last_change(&archive)]));
    assert_eq!(clause(&archive, COUNT)["origin"], "model");
    assert!(archive.tamper("DELETE FROM labels").is_err());

    correct(
        &archive,
        "T.1",
        "content=\"Each player has fifteen pieces.\"",
    );
    assert_eq!(clause(&archive, COUNT)["origin"], "model");
    archive.ok(&signed(&["suppress", "T.1", "content", "--earlier"]));
    assert_lacks(&archive.ok(&["compare", "T.1", "--json"]), "Sundays");
    archive.ok(&["verify"]);
}

#[test]
fn a_language_limits_the_program_and_not_a_model_that_has_read_the_record() {
    let mut own = record("T.1", "Test Game");
    own["content"] = json!(
        "\"Chaque joueur a quinze pions dans son camp. On prend le pion de l'adversaire en sautant par-dessus.\""
    );
    let mock = MockChat::giving(vec![labels("quinze")]);
    let archive = asking(&TestArchive::holding(&json!([own])), &mock);
    assert_says(&archive.ok(&["compare", "T.1"]), "is in French");
    archive.ok(&["read", "T.1"]);
    assert_eq!(archive.json(&["compare", "T.1"])["limits"], json!([]));
}

#[test]
fn a_curator_sees_where_records_will_go_and_then_sends_them() {
    let mock = MockChat::giving(vec![labels("fifteen")]);
    let mut server = asking(&one_record(), &mock).curate();
    let link = server
        .page("/compare/T.1")
        .attributes("a[href^='/edit/read']", "href");
    let form = server.page(&link[0]);
    assert_says(&form.text(), &format!("tiny at {}", mock.address));
    let [query, agreed] = ["query", "agreed"]
        .map(|name| form.attributes(&format!("[name={name}]"), "value").concat());
    assert_eq!(
        server
            .post("/edit/read", &[("query", &query), ("agreed", "9")])
            .status,
        400
    );
    assert!(mock.heard().is_empty());

    let sent = server.post("/edit/read", &[("query", &query), ("agreed", &agreed)]);
    while !server
        .page(sent.header("location"))
        .header("refresh")
        .is_empty()
    {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert_says(
        &server.page(sent.header("location")).text(),
        "tiny has read 1 of 1 record.",
    );
    for path in ["/compare/T.1", "/audit?kind=differs"] {
        let finding = server.page(path).texts(".finding .credit").remove(0);
        assert_eq!(finding, "model-labelled by tiny");
    }
    assert_says(&server.get("/audit.csv").body(), "model-labelled by tiny");
    server.cookie.clear();
    assert_eq!(server.get(&link[0]).status, 403);
}
