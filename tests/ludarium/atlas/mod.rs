//! The map, the timeline, the description of the API, and the published site.

mod api;
mod colour;
mod map;
mod places;
mod print;
mod publish;
mod quotations;
mod schema;
mod site;
mod small;
mod supplement;
mod timeline;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Server, TestArchive, ids};

/// Synthetic records: three at one point, two on either side of 180°, one with two points, and some with gaps.
fn scattered() -> Value {
    let record = |id: &str, game: &str, location: &str, date: &str| json!({ "id": id, "game": game, "location": location, "date": date });
    json!([
        record("well-1", "Test Holes", "30, 31", "3100 BCE - 2900 BCE"),
        record("well-2", "Test Holes", "30, 31", "2950 BCE - 2500 BCE"),
        record("well-3", "Test Track", "30, 31", "50 BCE - 50 CE"),
        record("north", "Test Track", "31, 31", "1850"),
        record("west-isle", "Test Shells", "-17, 179", "1840 - 1860"),
        record("east-isle", "Test Shells", "-17, -179", "2020"),
        record("twice", "Test <b>Lines</b>", "60, 10; 5, 100", ""),
        record("nowhere", "Test Track", "A region", "1900"),
    ])
}

/// One founding record with its ruleset. The other rulesets would only make a site slower to write.
fn panchi() -> TestArchive {
    let archive = TestArchive::empty();
    archive.import("panchi.txt", include_str!("../../../evidence/panchi.txt"));
    archive.import(
        "panchi.toml",
        include_str!("../../../evidence/rulesets/panchi.toml"),
    );
    archive
}

fn serve(records: &Value) -> (TestArchive, Server) {
    let archive = TestArchive::holding(records);
    let server = archive.serve();
    (archive, server)
}

/// The ids of the records that the address of any view asks for.
fn found(server: &Server, address: &str) -> Vec<String> {
    let query = address.split_once('?').map_or("", |(_, query)| query);
    ids(&server.json(&format!("/evidence.json?{query}")))
        .into_iter()
        .map(str::to_owned)
        .collect()
}

/// More points and dates than a map or timeline names one by one.
fn crowd() -> Value {
    let record = |number: i32| {
        let location = format!(
            "{}, {}",
            f64::from(1 + number % 64) * 0.7,
            f64::from(number / 64) * 1.3
        );
        json!({ "id": format!("crowd-{number}"), "game": format!("Test {}", number % 40), "location": location, "date": (1 + number % 2000).to_string() })
    };
    (0..3200).map(record).collect()
}

/// Every file under a folder, by its path from there.
pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        if path.is_dir() {
            files.extend(
                files_in(&path)
                    .into_iter()
                    .map(|(within, bytes)| (format!("{name}/{within}"), bytes)),
            );
        } else {
            files.insert(name, std::fs::read(path).unwrap());
        }
    }
    files
}
