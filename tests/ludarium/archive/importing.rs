use serde_json::json;

use super::signed;
use crate::support::{PANCHI, SHER_BAKAR, TestArchive, assert_says, ids};

const SHEET: &str = "id,game,date,rules\nT.1,Test Game,1900,Two test pieces.\nT.2,Test Game,1901,Three test pieces.\n";

#[test]
fn a_new_archive_holds_the_founding_records_with_every_field_parsed() {
    let records = TestArchive::bundled().json(&["export"]);
    assert_eq!(ids(&records), [SHER_BAKAR, PANCHI]);
    let panchi = &records[1];
    assert_eq!(panchi["type"], "Rules text");
    assert!((panchi["points"][0]["lat"].as_f64().unwrap() - 12.295811).abs() < 1e-6);
    assert!((panchi["points"][0]["lon"].as_f64().unwrap() - 76.639381).abs() < 1e-6);
    assert_eq!(
        (&panchi["date"]["start"], &panchi["date"]["end"]),
        (&json!("1794-01-01"), &json!("1868-12-31"))
    );
    assert_eq!(panchi["confidence"], 100);
    assert_eq!(panchi["social_status"], json!(["Elite", "Royalty"]));
    assert_eq!(
        (&panchi["ages"], &panchi["genders"], &panchi["spaces"]),
        (&json!(["Adult"]), &json!(["Male"]), &json!([]))
    );
    assert_says(
        panchi["sources"][0]["text"].as_str().unwrap(),
        "Vasantha, R. 2006.",
    );
}

#[test]
fn records_that_are_stored_in_several_batches_are_all_indexed() {
    let archive = TestArchive::empty();
    let rows = (0..600).map(|number| format!("T.{number},Test Game,Word{number}x.\n"));
    archive.import(
        "many.csv",
        format!("id,game,rules\n{}", String::from_iter(rows)),
    );
    assert_says(&archive.ok(&["verify"]), "sound");
    let found = archive.json(&["export", "-q", "word0x OR word300x OR word599x"]);
    assert_eq!(ids(&found), ["T.0", "T.300", "T.599"]);
}

#[test]
fn loading_the_same_files_again_changes_nothing() {
    let archive = TestArchive::bundled();
    let before = archive.json(&["changes"]);
    let report = archive.json(&["import", concat!(env!("CARGO_MANIFEST_DIR"), "/evidence")]);
    assert_eq!(
        (&report["unchanged"], &report["change"]),
        (&json!(2), &json!(null))
    );
    assert_eq!(archive.json(&["changes"]), before);
}

#[test]
fn a_dry_run_tells_new_from_changed_and_unchanged_and_stores_nothing() {
    let archive = TestArchive::empty();
    archive.import("a.csv", SHEET);
    let before = archive.ok(&["export"]);
    archive.write("b.csv", SHEET.replace("1901", "1902") + "T.3,Test Game,,\n");
    let said = archive.ok(&["import", "b.csv", "--dry-run"]);
    assert_says(
        &said,
        "new      T.3\nchanged  T.2 (date)\n         date: “1901” → “1902”\n3 records (1 new, 1 changed, 1 unchanged)",
    );
    assert_eq!(archive.ok(&["export"]), before);
}

#[test]
fn one_faulty_file_stops_the_whole_import_and_every_fault_is_named() {
    let archive = TestArchive::empty();
    archive.write("in/a.csv", SHEET);
    archive.write("in/b.csv", "id,game\nT.9,Other\nT.2,Other\n");
    let said = archive.fails(&["import", "in", "missing.csv"]);
    assert_says(&said, "“T.2” is also in");
    assert_says(&said, "missing.csv");
    assert_eq!(archive.json(&["export"]), json!([]));
}

#[test]
fn a_folder_is_read_whole_and_says_what_it_skipped() {
    let archive = TestArchive::empty();
    archive.write("in/deep/a.csv", SHEET);
    archive.write("in/scan.pdf", "%PDF");
    let run = archive.run(&["import", "in"], b"");
    assert!(run.succeeded);
    assert_says(&run.stderr, "scan.pdf");
    assert_eq!(ids(&archive.json(&["export"])), ["T.1", "T.2"]);
    assert!(!archive.json(&["export"]).to_string().contains("deep"));

    archive.write("in/README.txt", "Hello");
    archive.write("in/__MACOSX/a.csv", "\0");
    let run = archive.run(&["import", "in"], b"");
    assert_says(&run.stderr, "2 files hold no records");
    assert_says(&archive.fails(&["import", "in/README.txt"]), "No record");
    archive.write("in/broken.csv", "Hello");
    assert_says(&archive.fails(&["import", "in"]), "broken.csv");
}

#[test]
fn standard_input_is_imported_and_its_exact_bytes_come_back() {
    let archive = TestArchive::empty();
    let bytes = format!("\u{FEFF}{}", SHEET.replace('\n', "\r\n"));
    assert!(archive.run(&["import", "-"], bytes.as_bytes()).succeeded);
    let hash = archive.json(&["files"])[0]["sha256"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(archive.bytes(&["files", &hash[..12]]), bytes.as_bytes());
}

#[test]
fn a_file_without_a_column_leaves_that_field_alone() {
    let archive = TestArchive::empty();
    archive.import("a.csv", SHEET);
    archive.import("b.csv", "id,game,date\nT.1,Test Game,1950\n");
    let record = &archive.json(&["export", "T.1"])[0];
    assert_eq!(
        (&record["date"]["start"], &record["rules"]),
        (&json!("1950"), &json!("Two test pieces."))
    );
}

#[test]
fn a_later_import_keeps_a_correction_and_takes_the_other_changes() {
    let archive = TestArchive::empty();
    archive.import("a.csv", SHEET);
    archive.ok(&signed(&["correct", "T.1", "date=1899"]));
    let report = archive.import("b.csv", SHEET.replace("Two", "Four"));
    assert_eq!(
        (&report["corrections_kept"], &report["conflicts"]),
        (&json!(1), &json!([]))
    );
    let record = &archive.json(&["export", "T.1"])[0];
    assert_eq!(
        (&record["date"]["text"], &record["rules"]),
        (&json!("1899"), &json!("Four test pieces."))
    );
}

#[test]
fn importing_our_own_export_does_not_loosen_a_correction() {
    let archive = TestArchive::empty();
    archive.import("a.csv", SHEET);
    archive.ok(&signed(&["correct", "T.1", "date=1899"]));
    archive.import("own.csv", archive.ok(&["export"]));
    archive.import("a.csv", SHEET);
    assert_eq!(archive.json(&["export", "T.1"])[0]["date"]["text"], "1899");
}

#[test]
fn a_conflict_is_reported_and_shown_until_someone_rules_on_it() {
    let archive = TestArchive::empty();
    archive.import("a.csv", SHEET);
    archive.ok(&signed(&["correct", "T.1", "date=1899"]));
    let newer = SHEET.replace("1900", "1910");
    let conflict = json!([{"id": "T.1", "field": "date", "kept": "1899", "upstream": "1910"}]);
    assert_eq!(archive.import("b.csv", &newer)["conflicts"], conflict);
    let again = archive.import("b.csv", &newer);
    assert_eq!(
        (&again["conflicts"], &again["change"]),
        (&conflict, &json!(null))
    );
    assert_says(
        &archive.serve().page("/evidence/T.1").text(),
        "The file says: 1910",
    );

    archive.ok(&signed(&["correct", "T.1", "date=1899"]));
    assert_eq!(archive.import("b.csv", &newer)["conflicts"], json!([]));
}

#[test]
fn a_field_corrected_back_to_its_file_follows_imports_again() {
    let archive = TestArchive::empty();
    archive.import("a.csv", SHEET);
    archive.ok(&signed(&["correct", "T.1", "date=1899"]));
    archive.ok(&signed(&["correct", "T.1", "date=1900"]));
    assert_eq!(
        archive.import("b.csv", SHEET.replace("1900", "1910"))["changed"],
        json!([{"id": "T.1", "fields": ["date"]}])
    );
}

#[test]
fn a_withdrawn_record_stays_withdrawn_through_an_import() {
    let archive = TestArchive::empty();
    archive.import("a.csv", SHEET);
    archive.ok(&signed(&["withdraw", "T.1"]));
    assert_eq!(
        archive.import("b.csv", SHEET.replace("Two", "Four"))["withdrawn"],
        json!(["T.1"])
    );
    assert_eq!(ids(&archive.json(&["export"])), ["T.2"]);
}
