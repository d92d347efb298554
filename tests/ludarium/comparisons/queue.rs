//! The audit as a queue that a curator works through.

use serde_json::{Value, json};

use super::{COUNT, press, record, rows};
use crate::support::{PANCHI, Response, Server, TestArchive, assert_lacks, assert_says, ids};

fn slips(count: usize) -> TestArchive {
    let records = (1..=count).map(|number| record(&format!("T.{number}"), "Test Game"));
    TestArchive::holding(&Value::from_iter(records))
}

/// The page that a reply leads to, and the selector of the row that it lands on.
fn follow(server: &Server, reply: &Response) -> (Response, String) {
    let (address, row) = reply.header("location").split_once('#').unwrap();
    (server.page(address), format!("#{row}"))
}

fn record_at((page, row): &(Response, String)) -> String {
    page.texts(&format!("{row} .whose bdi.quiet")).concat()
}

#[test]
fn a_row_has_both_passages_and_a_link_that_lands_on_its_finding() {
    let archive = slips(1);
    let server = archive.serve();
    let page = server.page("/audit");
    let passages = page.texts(".findings li:first-child .pair p:not(.label)");
    assert_eq!(passages[0], COUNT);
    assert_says(&passages[1], "fifteen pieces");
    assert!(page.texts(".findings form").is_empty());
    assert_says(&page.text(), "To confirm or dismiss");
    for link in page.attributes(".whose a", "href") {
        let (address, row) = link.split_at(link.find('#').unwrap());
        assert_eq!(server.page(address).texts(row).len(), 1, "{link}");
    }
    assert_says(
        &rows(&server.page("/audit.csv").bytes)[0]["support"],
        "fifteen pieces",
    );
}

#[test]
fn each_verdict_leads_to_the_next_finding_and_can_be_undone() {
    let archive = slips(21);
    let server = archive.curate();
    let first = server.page("/audit?kind=differs");
    let at = follow(
        &server,
        &press(&server, &first, ".findings li:nth-child(19)", "Confirm"),
    );
    assert_eq!(record_at(&at), "T.20");
    let at = follow(&server, &press(&server, &at.0, &at.1, "Confirm"));
    assert_eq!(
        (record_at(&at), at.0.texts(".findings li").len()),
        ("T.21".into(), 1)
    );

    let first = server.page("/audit?kind=differs");
    let at = follow(
        &server,
        &press(&server, &first, ".findings li:nth-child(4)", "Dismiss"),
    );
    assert_eq!(record_at(&at), "T.3");
    assert_says(&at.0.texts(".stored").concat(), "T.2: × dismissed");
    let at = follow(&server, &press(&server, &at.0, ".stored", "Retract"));
    assert_eq!(record_at(&at), "T.2");
    assert_eq!(
        ids(&server.json("/audit.json?standing=confirmed")),
        ["T.19", "T.20"]
    );
    assert_eq!(server.json("/audit.json?standing=dismissed"), json!([]));
}

#[test]
fn the_last_finding_leaves_an_empty_queue() {
    let archive = slips(1);
    let server = archive.curate();
    let page = server.page("/audit?kind=differs&standing=unreviewed");
    let form = server.page(&page.attributes("a.reasoned", "href")[0]);
    let (page, _) = follow(&server, &press(&server, &form, "main", "Confirm"));
    assert_says(&page.text(), "Nothing was found");
    assert_says(&page.texts(".stored").concat(), "differs");
}

#[test]
fn a_row_whose_passage_has_changed_is_not_ruled_on() {
    let archive = slips(1);
    let server = archive.curate();
    let page = server.page("/audit");
    super::correct(
        &archive,
        "T.1",
        &format!("content={}", super::CONTENT.replace("fifteen", "sixteen")),
    );
    assert_eq!(press(&server, &page, ".findings", "Confirm").status, 409);
}

#[test]
fn what_a_model_found_is_called_so_and_can_be_left_out() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let audit = server.json("/audit.json");
    assert_eq!(audit[0]["found_by"], json!(["ruleset", "model"]));
    assert_eq!(server.json("/audit.json?origin=model")[0], audit[0]);
    assert_eq!(audit[0]["labelled"], "model-labelled");
    for row in rows(&server.page("/audit.csv").bytes) {
        assert_eq!(
            row["labelled"] == "model-labelled",
            row["origin"] != "suggestion"
        );
    }

    let alone = archive.json(&["audit", PANCHI, "--suggestions-only"]);
    assert_lacks(&alone.to_string(), "model-labelled");
    let compared = server.json(&format!("/compare/{PANCHI}.json?suggestions_only=yes"));
    let mut findings = alone.as_array().unwrap().clone();
    for finding in &mut findings {
        (finding.as_object_mut().unwrap()).retain(|name, _| name != "id" && name != "game");
    }
    assert!(!findings.is_empty());
    assert_eq!(json!(findings), compared["findings"]);
    let link = &server
        .page("/audit?suggestions_only=yes")
        .attributes(".whose a", "href")[0];
    let (address, row) = link.split_at(link.find('#').unwrap());
    assert_says(&server.page(address).texts(row).concat(), "suggestion");
}

#[test]
fn the_audit_takes_a_source_and_an_order() {
    let (mut first, second) = (record("T.1", "Zebra Game"), record("T.2", "Ant Game"));
    first["sources"] = json!([{"text": "Tester, B. 1900. Other Tests. Testville."}]);
    let archive = TestArchive::holding(&json!([first, second]));
    let differing = |more: &[&str]| archive.json(&[&["audit", "--kind", "differs"], more].concat());
    assert_eq!(
        ids(&differing(&[
            "--source",
            "Tester, B. 1900. Other Tests. Testville."
        ])),
        ["T.1"]
    );
    assert_eq!(ids(&differing(&["--sort", "game"])), ["T.2", "T.1"]);
    assert_says(
        &archive.fails(&["audit", "--source", "Nobody"]),
        "Check the spelling",
    );
}
