use std::io::{Cursor, Read};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{TestArchive, assert_says};

fn awkward() -> TestArchive {
    let archive = TestArchive::bundled();
    let records = json!([
        {"id": "=1+1", "game": "@Test", "rules": "-2+3", "content": "'Quoted', \"twice\"\nover", "ruleset": "'=own", "location": "-33.5, -70.25; 1.5, 2.5",
         "date": "2435-525 BCE", "extra": {"+Shelf": "-4", "latitude": "high"}},
        {"id": "007", "game": "Test", "location": "Testland", "confidence": "unsure"},
    ]);
    archive.import("awkward.json", records.to_string());
    archive
}

fn records(archive: &TestArchive) -> Value {
    let mut records: Value =
        serde_json::from_str(&archive.ok(&["export", "--format", "json"])).unwrap();
    let list = records.as_array_mut().unwrap();
    list.iter_mut()
        .for_each(|record| drop(record["provenance"].take()));
    list.sort_by_key(|record| record["id"].to_string());
    records
}

#[test]
fn every_format_brings_the_same_records_to_an_empty_archive() {
    let archive = awkward();
    for format in [
        "csv",
        "excel-csv",
        "xlsx",
        "json",
        "jsonl",
        "geojson",
        "datapackage",
    ] {
        let copy = TestArchive::empty();
        copy.import("export", archive.bytes(&["export", "--format", format]));
        assert_eq!(records(&copy), records(&archive), "{format}");
    }
}

#[test]
fn the_same_records_give_the_same_bytes() {
    let archive = awkward();
    for format in ["xlsx", "datapackage"] {
        let export = || archive.bytes(&["export", "--format", format]);
        assert!(export() == export(), "{format}");
    }
}

#[test]
fn a_workbook_has_no_formula_and_its_coordinates_are_numbers() {
    let sheet = member(
        &awkward().bytes(&["export", "--format", "xlsx"]),
        "xl/worksheets/sheet1.xml",
    );
    assert_says(&sheet, "<t>=1+1</t>");
    assert_says(&sheet, "<v>-33.5</v>");
    assert!(!sheet.contains("<f>"));
}

#[test]
fn geojson_puts_longitude_first_and_keeps_records_that_have_no_point() {
    let collection: Value =
        serde_json::from_str(&awkward().ok(&["export", "--format", "geojson"])).unwrap();
    let geometry = |id: &str| {
        collection["features"]
            .as_array()
            .unwrap()
            .iter()
            .find(|feature| feature["id"] == id)
            .unwrap()["geometry"]
            .clone()
    };
    assert_eq!(collection["type"], "FeatureCollection");
    assert_eq!(
        geometry("=1+1"),
        json!({"type": "MultiPoint", "coordinates": [[-70.25, -33.5], [2.5, 1.5]]})
    );
    assert_eq!(geometry("007"), Value::Null);
}

#[test]
fn a_data_package_has_linked_tables_with_true_checksums() {
    let package = awkward().bytes(&["export", "--format", "datapackage"]);
    let descriptor: Value = serde_json::from_str(&member(&package, "datapackage.json")).unwrap();
    for resource in descriptor["resources"].as_array().unwrap() {
        let table = member(&package, resource["path"].as_str().unwrap());
        assert_eq!(
            resource["hash"],
            format!("sha256:{}", hex::encode(Sha256::digest(&table)))
        );
    }
    assert_says(
        &member(&package, "record_sources.csv"),
        "DLP.Evidence.1822,vasantha-2006-",
    );
    assert_says(&member(&package, "rules.csv"), "entry-throws");
    assert_says(&member(&package, "verdicts.csv"), "suggestion");
    assert_says(&descriptor["sources"].to_string(), "awkward.json");
}

fn member(zip: &[u8], name: &str) -> String {
    let mut text = String::new();
    zip::ZipArchive::new(Cursor::new(zip))
        .unwrap()
        .by_name(name)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}
