//! Any change can be reversed by a new one, which loses nothing that was done since.

use serde_json::{Value, json};

use super::{PNG, signed};
use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says, ids};

const SHEET: &str = "id,game,date,type\nT.1,Test Game,1900,Artifact\nT.2,Test Game,1901,\n";
const LATER: &str = "id,game,date,type,notes\nT.1,Test Game,1950,,A note\nT.3,Test Game,1903,,\n";

fn started() -> TestArchive {
    let archive = TestArchive::empty();
    archive.import("first.csv", SHEET);
    archive
}

fn records(archive: &TestArchive) -> Value {
    let mut records = archive.json(&["export"]);
    for record in records.as_array_mut().unwrap() {
        record["provenance"].take();
    }
    records
}

fn latest(archive: &TestArchive) -> String {
    archive.json(&["changes"])[0]["number"].to_string()
}

fn undo_latest(archive: &TestArchive) -> Value {
    archive.json(&signed(&["undo", &latest(archive)]))
}

#[test]
fn undoing_an_import_puts_back_what_it_changed_and_can_itself_be_undone() {
    let archive = started();
    let before = records(&archive);
    archive.import("later.csv", LATER);
    let (after, cited) = (records(&archive), archive.ok(&["export", "--as-of", "3"]));

    let report = undo_latest(&archive);
    assert_eq!(
        (&report["reverted"], &report["withdrawn"]),
        (&json!(["T.1"]), &json!(["T.3"]))
    );
    assert_eq!(records(&archive), before);
    assert_eq!(archive.ok(&["export", "--as-of", "3"]), cited);
    assert_says(
        &archive.fails(&signed(&["undo", "3"])),
        "undone already, by change 4",
    );

    undo_latest(&archive);
    assert_eq!(records(&archive), after);
    archive.ok(&signed(&["undo", "3"]));
    assert_eq!(records(&archive), before);
    archive.ok(&["verify"]);
}

#[test]
fn edits_made_since_stay_and_are_named() {
    let archive = started();
    archive.import("later.csv", LATER);
    archive.ok(&signed(&["correct", "T.1", "date=1960"]));
    archive.ok(&signed(&["correct", "T.3", "date=1963"]));
    assert_eq!(
        archive.json(&signed(&["undo", "3"]))["left"],
        json!([{"id": "T.1", "field": "date"}, {"id": "T.3", "field": null}])
    );
    let now = records(&archive);
    assert_eq!(ids(&now), ["T.1", "T.2", "T.3"]);
    assert_eq!(
        (&now[0]["date"]["text"], &now[0]["type"]),
        (&json!("1960"), &json!("Artifact"))
    );
}

#[test]
fn an_edit_that_was_wholly_replaced_cannot_be_undone() {
    let archive = started();
    archive.ok(&signed(&["correct", "T.1", "date=1950"]));
    archive.ok(&signed(&["correct", "T.1", "date=1960"]));
    assert_says(
        &archive.fails(&signed(&["undo", "3"])),
        "Undo the later change first",
    );
    assert_says(&archive.fails(&signed(&["undo", "99"])), "no change 99");
    assert_eq!(latest(&archive), "4");
}

#[test]
fn a_correction_that_was_undone_no_longer_holds_against_imports() {
    let archive = started();
    archive.ok(&signed(&["correct", "T.1", "date=1950"]));
    undo_latest(&archive);
    let report = archive.import("first.csv", SHEET.replace("1900", "1910"));
    assert_eq!(
        report["changed"],
        json!([{"id": "T.1", "fields": ["date"]}])
    );
}

#[test]
fn records_that_an_undoing_took_away_come_anew_with_the_next_import() {
    let archive = TestArchive::empty();
    archive.import("first.csv", LATER);
    undo_latest(&archive);
    assert_eq!(
        archive.import("first.csv", SHEET)["new"],
        json!(["T.1", "T.2"])
    );
    assert_eq!(records(&archive), records(&started()));
    undo_latest(&archive);
    assert_eq!(records(&archive), json!([]));
}

#[test]
fn a_withdrawal_a_restoration_and_a_setting_are_undone() {
    let archive = started();
    archive.ok(&signed(&["withdraw", "T.1"]));
    undo_latest(&archive);
    assert_eq!(ids(&records(&archive)), ["T.1", "T.2"]);
    archive.ok(&signed(&["withdraw", "T.1"]));
    archive.ok(&signed(&["restore", "T.1"]));
    undo_latest(&archive);
    assert_eq!(
        archive.import("first.csv", SHEET)["withdrawn"],
        json!(["T.1"])
    );

    archive.ok(&["settings", "title=Test Title"]);
    undo_latest(&archive);
    assert_eq!(archive.json(&["settings"])["title"], "Ludarium");
}

#[test]
fn a_conflict_goes_with_the_import_that_raised_it() {
    let archive = started();
    archive.ok(&signed(&["correct", "T.1", "date=1950"]));
    archive.import("first.csv", SHEET.replace("1900", "1910"));
    undo_latest(&archive);
    let page = archive.serve().page("/evidence/T.1").text();
    assert_says(&page, "Corrected");
    assert_lacks(&page, "Conflict");
}

#[test]
fn a_ruleset_goes_back_to_its_earlier_revision_and_its_cited_games_still_open() {
    let archive = TestArchive::empty();
    let text = include_str!("../../rulesets/tic-tac-toe.toml");
    let current = || archive.json(&["ruleset", "list"])[0]["revision"].clone();
    archive.import("one.toml", text);
    let first = current();
    archive.import("two.toml", format!("{text}# A later revision.\n"));
    let second = current();
    archive.import("one.toml", text);
    assert_eq!(current(), second);

    undo_latest(&archive);
    assert_eq!(current(), first);
    archive.ok(&signed(&["undo", "2"]));
    assert_eq!(archive.json(&["ruleset", "list"]), json!([]));
    let cited = format!(
        "/play/tic-tac-toe.json?revision={}",
        second.as_str().unwrap()
    );
    assert_eq!(archive.serve().get(&cited).status, 200);
}

#[test]
fn a_review_that_was_undone_stops_counting_and_lets_the_one_before_it_count() {
    let archive = TestArchive::bundled();
    let words = archive.json(&["compare", PANCHI])["clauses"][0]["text"].clone();
    let review = |verdict: &str| {
        let words = words.as_str().unwrap().replace('"', "\"\"");
        let sheet = format!(
            "id,words,verdict,reason,reviewer\n{PANCHI},\"{words}\",{verdict},A test,Tester A\n"
        );
        archive.import("reviews.csv", sheet);
    };
    let server = archive.serve();
    let verdict =
        || server.json(&format!("/compare/{PANCHI}.json"))["clauses"][0]["verdict"].clone();
    review("unattested");
    review("partly");
    assert_eq!(verdict(), "partly");
    assert_eq!(undo_latest(&archive)["reviews"], 1);
    assert_eq!(verdict(), "unattested");
    undo_latest(&archive);
    assert_eq!(verdict(), "partly");
    archive.ok(&["verify"]);
}

#[test]
fn a_curator_undoes_a_change_from_the_log_after_a_preview() {
    let archive = started();
    let before = records(&archive);
    archive.import("later.csv", LATER);
    assert_lacks(&archive.serve().page("/changes").body(), "/undo");
    let server = archive.curate();
    let address = server
        .page("/changes")
        .attributes("#change-3 form", "action")
        .remove(0);
    assert_eq!(
        server.page(&address).texts(".two-texts dd"),
        ["Empty", "Artifact", "1950", "1900", "A note", "Empty"]
    );
    assert_eq!(latest(&archive), "3");
    let done = server.post(&address, &[("by", "Tester A"), ("why", "The wrong file")]);
    assert_says(&done.text(), "stored as change 4");
    assert_eq!(records(&archive), before);
    assert_says(&server.page("/changes").text(), "Undone by change 4");
}

#[test]
fn a_figure_goes_and_comes_back() {
    let archive = started();
    archive.write("figure.png", PNG);
    archive.ok(&[
        "attach",
        "T.1",
        "figure.png",
        "--caption",
        "A test board",
        "--credit",
        "Tester B",
    ]);
    let server = archive.serve();
    undo_latest(&archive);
    assert_lacks(&server.page("/evidence/T.1").text(), "A test board");
    undo_latest(&archive);
    assert_says(&server.page("/evidence/T.1").text(), "A test board");
    archive.ok(&["verify"]);
}

#[test]
fn a_suppression_is_lifted_and_comes_back() {
    let archive = started();
    archive.ok(&signed(&["suppress", "T.1", "type"]));
    undo_latest(&archive);
    assert_says(&archive.ok(&["export"]), "Artifact");
    undo_latest(&archive);
    assert_lacks(&archive.ok(&["export"]), "Artifact");
    archive.ok(&["verify"]);
}

#[test]
fn neither_an_undoing_nor_a_preferred_file_shows_or_loses_what_is_suppressed() {
    let archive = started();
    archive.import(
        "later.csv",
        "id,game,type,date\nT.1,Test Game,Ethnography,1950\n",
    );
    archive.ok(&signed(&[
        "correct",
        "T.1",
        "type=Rules text",
        "--suppress",
    ]));
    archive.ok(&signed(&["suppress", "T.1", "date"]));
    for command in [
        &["import", "first.csv", "--prefer-file", "--dry-run"][..],
        &signed(&["undo", "3"]),
    ] {
        let run = archive.run(command, b"");
        assert!(run.succeeded, "{}", run.stderr);
        let said = run.stderr + &String::from_utf8_lossy(&run.stdout);
        for hidden in ["Artifact", "Ethnography", "1900", "1950"] {
            assert_lacks(&said, hidden);
        }
    }
    archive.ok(&["import", "first.csv", "--prefer-file"]);
    archive.ok(&signed(&["unsuppress", "T.1", "date"]));
    let record = &records(&archive)[0];
    assert_eq!(
        (&record["type"], &record["date"]["text"]),
        (&json!("Rules text"), &json!("1900"))
    );
}

#[test]
fn undoing_a_correction_that_suppressed_says_so_and_redoing_it_hides_every_copy() {
    let archive = started();
    archive.ok(&signed(&[
        "correct",
        "T.1",
        "type=Ethnography",
        "--suppress",
    ]));
    let preview = archive.ok(&["undo", "3", "--dry-run"]);
    assert_says(&preview, "the hidden text is public again");
    assert_lacks(&preview, "Artifact");
    assert_eq!(undo_latest(&archive)["alterations"][0]["new"], "Artifact");
    assert_lacks(&undo_latest(&archive).to_string(), "Artifact");
    assert_lacks(&archive.json(&["history", "T.1"]).to_string(), "Artifact");
}

#[test]
fn a_form_that_was_open_while_a_text_was_suppressed_does_not_bring_it_back() {
    let archive = started();
    archive.ok(&signed(&[
        "correct",
        "T.1",
        "type=Ethnography",
        "--suppress",
    ]));
    let form = [
        ("revision", "1"),
        ("field:type", "Artifact"),
        ("field:date", "1950"),
        ("by", "Tester A"),
        ("why", "A test"),
    ];
    assert!(archive.curate().post("/edit/evidence/T.1", &form).status < 400);
    let record = &records(&archive)[0];
    assert_eq!(
        (&record["type"], &record["date"]["text"]),
        (&json!("Ethnography"), &json!("1950"))
    );
}

#[test]
fn an_output_replaces_neither_a_figure_nor_a_part_of_the_archive() {
    let archive = started();
    archive.write("figure.png", PNG);
    archive.ok(&[
        "attach",
        "T.1",
        "figure.png",
        "--caption",
        "A test board",
        "--credit",
        "Tester B",
    ]);
    for (file, cause) in [
        ("figure.png", "has imported"),
        ("ludarium.db-wal", "a part of one"),
    ] {
        assert_says(
            &archive.fails(&["export", "--format", "csv", "--output", file]),
            cause,
        );
    }
}
