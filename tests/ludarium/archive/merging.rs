//! An import never puts back a value that has since been replaced.

use serde_json::{Value, json};

use super::signed;
use crate::support::{TestArchive, assert_lacks, assert_says};

const SHEET: &str = "id,game,date,type\nT.1,Test Game,1900,Artifact\nT.2,Test Game,1901,\n";

fn started() -> TestArchive {
    let archive = TestArchive::empty();
    archive.import("master.csv", SHEET);
    archive
}

fn date(archive: &TestArchive, id: &str) -> Value {
    archive.json(&["export", "--id", id])[0]["date"]["text"].clone()
}

fn redate(archive: &TestArchive, id: &str, year: u32) {
    archive.import("fix.csv", format!("id,game,date\n{id},Test Game,{year}\n"));
}

fn exported(archive: &TestArchive, format: &str) -> String {
    archive.ok(&["export", "--format", format])
}

/// Edits the text of a date, and not the ends that were worked out from it.
fn edited(export: &str, old: &str, new: &str) -> String {
    let (cell, key) = (format!(",{old},"), format!("\"text\":\"{old}\""));
    assert!(export.contains(&cell) || export.contains(&key));
    export
        .replacen(&cell, &format!(",{new},"), 1)
        .replacen(&key, &format!("\"text\":\"{new}\""), 1)
}

#[test]
fn the_same_file_again_undoes_no_edit_that_another_sheet_made() {
    let archive = started();
    archive.import(
        "fix.csv",
        "id,game,date,type\nT.1,Test Game,1950,\nT.2,Test Game,1901,Ethnography\n",
    );
    let before = exported(&archive, "csv");
    let report = archive.import("renamed.csv", SHEET);
    assert_eq!(
        (&report["change"], &report["corrections_kept"]),
        (&json!(null), &json!(3))
    );
    assert_eq!(
        report["kept"][1],
        json!({"id": "T.1", "field": "date", "kept": "1950", "upstream": "1900"})
    );
    assert_eq!(exported(&archive, "csv"), before);
}

#[test]
fn an_earlier_text_comes_back_when_it_is_asked_for_and_then_follows_its_file() {
    let archive = started();
    archive.ok(&signed(&["correct", "T.1", "date=1950"]));
    archive.ok(&["import", "master.csv", "--prefer-file"]);
    assert_eq!(date(&archive, "T.1"), "1900");
    archive.import("master.csv", SHEET.replace("1900", "1910"));
    assert_eq!(date(&archive, "T.1"), "1910");
}

#[test]
fn a_file_that_changes_what_another_has_edited_is_a_conflict_until_either_text_is_taken() {
    for chosen in ["1950", "1910"] {
        let archive = started();
        redate(&archive, "T.1", 1950);
        let newer = SHEET.replace("1900", "1910");
        assert_eq!(
            archive.import("master.csv", &newer)["conflicts"],
            json!([{"id": "T.1", "field": "date", "kept": "1950", "upstream": "1910"}])
        );
        let server = archive.serve();
        assert_says(&server.page("/evidence/T.1").text(), "The file says: 1910");

        archive.ok(&signed(&["correct", "T.1", &format!("date={chosen}")]));
        assert_lacks(&server.page("/evidence/T.1").text(), "Conflict");
        assert_eq!(archive.import("master.csv", &newer)["conflicts"], json!([]));
        assert_eq!(date(&archive, "T.1"), chosen);
    }
}

#[test]
fn later_versions_of_one_file_are_no_conflict() {
    let archive = started();
    for year in [1950, 1951, 1952] {
        redate(&archive, "T.1", year);
        assert_eq!(date(&archive, "T.1"), year.to_string());
    }
}

#[test]
fn a_conflict_leaves_the_page_when_its_file_gives_way_but_not_for_our_own_export() {
    for giving_way in ["1900", "1950"] {
        let archive = started();
        archive.ok(&signed(&["correct", "T.1", "date=1950"]));
        archive.import("master.csv", SHEET.replace("1900", "1910"));
        archive.import("own.csv", exported(&archive, "csv"));
        let server = archive.serve();
        assert_says(&server.page("/evidence/T.1").text(), "Conflict");
        archive.import("master.csv", SHEET.replace("1900", giving_way));
        assert_lacks(&server.page("/evidence/T.1").text(), "Conflict");
        assert_eq!(date(&archive, "T.1"), "1950");
    }
}

#[test]
fn an_export_that_comes_back_brings_its_own_edits_and_undoes_none_made_since() {
    for format in ["csv", "excel-csv", "jsonl"] {
        let archive = started();
        let returned = edited(&exported(&archive, format), "1901", "1961");
        redate(&archive, "T.1", 1950);
        let report = archive.import("back", &returned);
        assert_eq!(report["conflicts"], json!([]), "{format}");
        assert_eq!(
            [date(&archive, "T.1"), date(&archive, "T.2")],
            ["1950", "1961"]
        );

        redate(&archive, "T.2", 1970);
        assert_eq!(archive.import("back", &returned)["change"], json!(null));
        assert_eq!(date(&archive, "T.2"), "1970");
    }
}

#[test]
fn an_export_that_comes_back_with_another_edit_of_the_same_field_is_a_conflict() {
    let archive = started();
    let returned = edited(&exported(&archive, "csv"), "1900", "1960");
    redate(&archive, "T.1", 1950);
    assert_eq!(
        archive.import("back.csv", returned)["conflicts"][0]["upstream"],
        "1960"
    );
    // The first file cannot speak for the one who sent that sheet.
    archive.import("master.csv", SHEET);
    assert_says(
        &archive.serve().page("/evidence/T.1").text(),
        "The file says: 1960",
    );
}

#[test]
fn an_export_may_set_a_field_that_it_saw_corrected_back_to_an_earlier_text() {
    let archive = started();
    archive.ok(&signed(&["correct", "T.1", "date=1950"]));
    archive.import(
        "back.csv",
        edited(&exported(&archive, "csv"), "1950", "1900"),
    );
    assert_eq!(date(&archive, "T.1"), "1900");
}

#[test]
fn a_source_that_was_edited_keeps_its_link_when_the_file_comes_again() {
    let archive = TestArchive::empty();
    let sheet =
        "id,game,source,source_urls\nT.1,Test Game,Test Book 1900,https://example.org/book\n";
    archive.import("master.csv", sheet);
    archive.ok(&signed(&[
        "correct",
        "T.1",
        "source=Other Work 1800\nTest Book 1900",
    ]));
    archive.import("master.csv", sheet);
    assert_eq!(
        archive.json(&["export"])[0]["sources"],
        json!([
            {"text": "Other Work 1800", "url": null},
            {"text": "Test Book 1900", "url": "https://example.org/book"}
        ])
    );
}

#[test]
fn a_report_names_emptied_fields_and_records_that_have_gone_from_their_file() {
    let archive = started();
    archive.write("master.csv", "id,game,date\nT.1,Test Game,\n");
    let run = archive.run(&["import", "master.csv", "--dry-run"], b"");
    assert_says(
        &String::from_utf8_lossy(&run.stdout),
        "date: “1900” → (empty)",
    );
    assert_says(&run.stderr, "Nothing is withdrawn for that: T.2");
    assert_eq!(
        archive.import("other.csv", "id,game\nT.3,Test Game\n")["gone"],
        json!([])
    );
}

#[test]
fn a_report_names_the_rules_that_go_stale() {
    let archive = TestArchive::bundled();
    let report = archive.import(
        "new.csv",
        "id,game,rules\nDLP.Evidence.1822,Panchi,Other words.\n",
    );
    assert_eq!(report["stale"][0]["id"], "DLP.Evidence.1822");
    assert!(report["stale"][0]["rules"].as_array().unwrap().len() > 3);
    let report = archive.import("new.csv", "id,game,ages\nDLP.Evidence.1822,Panchi,Child\n");
    assert_eq!(report["stale"], json!([]));
}

#[test]
fn a_preview_shows_both_texts_and_takes_only_those_that_are_ticked() {
    let archive = started();
    redate(&archive, "T.1", 1950);
    redate(&archive, "T.2", 1951);
    let server = archive.curate();
    let preview = server.upload("/edit/upload", &[], "master.csv", SHEET.as_bytes());
    assert_eq!(
        preview.texts(".two-texts dd"),
        ["1950", "1900", "1951", "1901"]
    );
    let value = |name: &str| {
        preview
            .attributes(&format!("[name={name}]"), "value")
            .pop()
            .unwrap()
    };
    let (ticket, seen, take) = (value("ticket"), value("seen"), value("take"));
    let stored = server.post(
        "/edit/upload/confirm",
        &[("ticket", &ticket), ("seen", &seen), ("take", &take)],
    );
    assert_says(&stored.body(), "/evidence/T.2/history#difference");
    assert_eq!(
        [date(&archive, "T.1"), date(&archive, "T.2")],
        ["1950", "1901"]
    );
}

#[test]
fn no_way_in_lets_through_what_an_export_could_not_bring_back() {
    let archive = started();
    let long = format!("game={}", "g".repeat(301));
    assert_says(
        &archive.fails(&signed(&["correct", "T.1", &long])),
        "limit of 300",
    );
    let added = archive.curate().post(
        "/edit/new",
        &[
            ("field:id", "T.\n9"),
            ("field:game", "Test Game"),
            ("by", "Tester A"),
            ("why", "A test"),
        ],
    );
    assert_says(&added.text(), "line break");

    let wide = |id: &str| {
        let headings: String = (0..500).map(|own| format!(",{id} note {own}")).collect();
        format!("id,game{headings}\n{id},Test Game{}\n", ",x".repeat(500))
    };
    archive.import("one.csv", wide("T.3"));
    archive.write("two.csv", wide("T.4"));
    assert_says(
        &archive.fails(&["import", "two.csv"]),
        "1000 columns of your own",
    );
    assert_eq!(
        TestArchive::empty().import("own.csv", exported(&archive, "csv"))["new"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn a_sheet_that_may_only_share_ids_with_another_is_warned_of() {
    let archive = started();
    let renamed = SHEET.replace("T.1,Test Game", "T.1,Renamed");
    assert_eq!(
        archive.import("master.csv", renamed)["other_game"],
        json!([])
    );
    let report = archive.import("other.csv", "id,game\nT.2,Other Game\n");
    assert_eq!(report["other_game"], json!(["T.2"]));
}
