use serde_json::{Value, json};

use super::{RULES, correct, having, record, rows};
use crate::support::{TestArchive, assert_says, ids};

fn mixed() -> TestArchive {
    let mut copy = record("T.2", "Other Game");
    copy["content"] =
        json!("\"They play with stones, and nobody wrote down how.\" Tester 1900: 2.");
    let long = format!("{RULES} The player who captures all of the other pieces wins the game.");
    let mut first = record("T.1", "Test Game");
    (first["rules"], copy["rules"]) = (json!(long), json!(long));
    let sound = json!({"id": "T.4", "game": "Other Game", "sources": first["sources"]});
    TestArchive::holding(
        &json!([first, copy, {"id": "T.3", "game": "Test Game", "date": {"text": "1900 - 1800"}}, sound]),
    )
}

#[test]
fn the_audit_holds_just_the_findings_of_the_comparisons_likeliest_first() {
    let archive = mixed();
    archive.import("panchi.txt", include_str!("../../../evidence/panchi.txt"));
    archive.import(
        "panchi.toml",
        include_str!("../../../evidence/rulesets/panchi.toml"),
    );
    let audit = archive.json(&["audit"]);
    let lines = audit.as_array().unwrap();
    assert!(
        lines
            .iter()
            .map(|line| line["rank"].as_u64())
            .rev()
            .is_sorted()
    );
    for kind in ["differs", "citation", "copied", "date", "source"] {
        assert!(!having(&audit, "kind", kind).is_empty(), "no {kind}");
    }
    let described = |id: &Value, finding: &Value| {
        format!(
            "{id}{:?}",
            ["kind", "text", "message", "origin"].map(|field| &finding[field])
        )
    };
    let mut listed: Vec<String> = lines
        .iter()
        .map(|line| described(&line["id"], line))
        .collect();
    let mut found = Vec::new();
    for comparison in archive.json(&["compare", "--all"]).as_array().unwrap() {
        found.extend(
            comparison["findings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|finding| described(&comparison["id"], finding)),
        );
    }
    listed.sort();
    found.sort();
    assert_eq!(listed, found);
    archive.ok(&["reindex"]);
    assert_eq!(archive.json(&["audit"]), audit);
}

#[test]
fn the_page_the_files_and_the_command_take_the_same_filters() {
    let archive = mixed();
    let server = archive.serve();
    let filtered = archive.json(&["audit", "--kind", "copied", "--game", "Other Game"]);
    assert_eq!(ids(&filtered), ["T.2"]);
    assert_eq!(
        server.json("/audit.json?kind=copied&game=other-game"),
        filtered
    );
    assert_eq!(
        rows(&server.page("/audit.csv?kind=copied&game=other-game").bytes).len(),
        1
    );
    let page = server.page("/audit?kind=copied&game=other-game&origin=");
    assert_eq!(page.texts(".whose bdi.quiet"), ["T.2"]);
    assert_eq!(server.json("/audit.json?origin=review"), json!([]));
    assert_eq!(server.get("/audit?kind=odd").status, 400);
    assert_says(
        &archive.fails(&["audit", "--kind", "odd"]),
        "Choose from: differs",
    );
}

#[test]
fn an_account_copied_over_a_mere_note_is_found_but_like_objects_are_not() {
    let rules = "Each tester has six test pieces, moves one of them to a free point beside it, and takes another by hopping over it.";
    let record = |id, kind, content| json!({"id": id, "game": "Test Game", "type": kind, "rules": rules, "content": content});
    let archive = TestArchive::holding(&json!([
        record(
            "T.1",
            "Ethnography",
            "\"Testers have six pieces each, and hop to take.\" Tester 2001: 1."
        ),
        record("T.2", "Ethnography", "Mentioned in Tester 2002: 5."),
        record(
            "T.3",
            "Artifact",
            "A mock board from a mock temple. Tester 2003: 9."
        ),
    ]));
    assert_eq!(
        ids(&archive.json(&["audit", "--kind", "copied"])),
        ["T.1", "T.2"]
    );
}

#[test]
fn a_copy_ends_when_the_other_record_is_corrected() {
    let archive = mixed();
    assert_eq!(
        ids(&archive.json(&["audit", "--kind", "copied"])),
        ["T.1", "T.2"]
    );
    correct(&archive, "T.2", "rules=Played with stones.");
    assert_eq!(archive.json(&["audit", "--kind", "copied"]), json!([]));
    assert!(
        having(
            &archive.json(&["compare", "T.1"])["findings"],
            "kind",
            "copied"
        )
        .is_empty()
    );
}

#[test]
fn the_list_of_records_knows_which_have_findings() {
    let archive = mixed();
    let server = archive.serve();
    assert_eq!(
        ids(&server.json("/evidence.json?findings=yes&sort=id")),
        ["T.1", "T.2", "T.3"]
    );
    assert_eq!(ids(&server.json("/evidence.json?findings=no")), ["T.4"]);
}

#[test]
fn paging_shows_each_finding_once() {
    let records: Vec<Value> = (1..=25)
        .map(|number| record(&format!("T.{number}"), "Test Game"))
        .collect();
    let archive = TestArchive::holding(&json!(records));
    let server = archive.serve();
    let shown = [1, 2]
        .map(|page| {
            server
                .page(&format!("/audit?kind=differs&page={page}"))
                .texts(".whose bdi.quiet")
        })
        .concat();
    assert_eq!(
        shown,
        (1..=25)
            .map(|number| format!("T.{number}"))
            .collect::<Vec<_>>()
    );
    assert_eq!(server.get("/audit?kind=differs&page=3").status, 404);
}
