//! No text of a CSV runs as a formula, and every text comes back as it was.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::support::{TestArchive, assert_says};

fn formulas() -> TestArchive {
    TestArchive::holding(&json!([{
        "id": "=1+1", "game": "@Test", "ruleset": "'=own", "location": "-33.5, -70.25",
        "rules": "-2+3 pieces are used. Each player has five pieces.",
        "content": "'Quoted' words: \"+Each player has four pieces.\" Tester 1900: 1.",
        "date": "2435-03-01 BCE", "extra": {"+Shelf": "-4", "'-odd": "'-4"},
    }]))
}

fn rows(csv: &[u8]) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_reader(csv);
    reader.deserialize().map(Result::unwrap).collect()
}

fn only_record(archive: &TestArchive) -> Value {
    let mut record = archive.json(&["export"])[0].take();
    record["provenance"].take();
    record
}

#[test]
fn texts_are_guarded_and_numbers_and_our_dates_are_not() {
    let archive = formulas();
    for (format, quoted) in [("csv", "'Quoted'"), ("excel-csv", "''Quoted'")] {
        let csv = archive.bytes(&["export", "--format", format]);
        let row = rows(&csv).remove(0);
        assert_eq!(
            ["id", "game", "ruleset", "'+Shelf", "latitude", "date_start"].map(|name| &row[name]),
            ["'=1+1", "'@Test", "''=own", "-4", "-33.5", "-2434-03-01"]
        );
        assert!(row["content"].starts_with(quoted), "{format}");
    }
}

#[test]
fn every_text_comes_back_from_every_table() {
    let archive = formulas();
    for format in ["csv", "excel-csv", "xlsx", "datapackage"] {
        let copy = TestArchive::empty();
        copy.import("export", archive.bytes(&["export", "--format", format]));
        assert_eq!(only_record(&copy), only_record(&archive), "{format}");
    }
}

#[test]
fn no_table_that_is_served_holds_a_formula() {
    let server = formulas().serve();
    let mut tables = Vec::from(
        [
            "/evidence.csv",
            "/evidence/%3D1%2B1.csv",
            "/compare/%3D1%2B1.csv",
            "/compare/%3D1%2B1/review-file.csv",
            "/audit.csv",
        ]
        .map(|path| server.page(path).bytes),
    );
    let mut package =
        zip::ZipArchive::new(Cursor::new(server.page("/evidence.zip").bytes)).unwrap();
    for name in ["records.csv", "verdicts.csv"] {
        let (mut table, mut member) = (Vec::new(), package.by_name(name).unwrap());
        member.read_to_end(&mut table).unwrap();
        tables.push(table);
    }
    for table in tables {
        assert_says(&String::from_utf8_lossy(&table), "'=1+1");
        for (heading, cell) in rows(&table).into_iter().flatten() {
            let is_ours = heading.starts_with("date_") || cell.parse::<f64>().is_ok();
            assert!(is_ours || !cell.starts_with(['=', '+', '-', '@']), "{cell}");
        }
    }
}

#[test]
fn an_apostrophe_stays_unless_the_sheet_shows_that_it_is_our_guard() {
    for (sheet, rules) in [
        ("id,game,rules\nT.1,Test,'=own\n", "'=own"),
        (
            "id,game,rules,provenance_revision\nT.1,Test,''Tis,1\n",
            "''Tis",
        ),
        ("id,game,rules,provenance_revision\nT.1,Test,'=1,1\n", "=1"),
        // Never guarded, as its bare formula shows.
        (
            "id,game,rules,provenance_revision\nT.1,@Test,'=own,1\n",
            "'=own",
        ),
        // Guarded, and then given one more text.
        (
            "id,game,rules,note,provenance_revision\nT.1,'@Test,'=1,- typed,1\n",
            "=1",
        ),
    ] {
        let archive = TestArchive::empty();
        let report = archive.run(&["import", "-"], sheet.as_bytes()).stderr;
        assert_eq!(only_record(&archive)["rules"], rules, "{sheet}");
        assert_eq!(
            report.contains("apostrophe"),
            sheet.contains('@'),
            "{report}"
        );
    }
}
