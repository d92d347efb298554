//! Every later version opens an archive of the first release whole. See `tests/compatibility/README.md`.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Server, TestArchive, assert_says};

const ARCHIVE: &[u8] = include_bytes!("../compatibility/0.1.0/archive.db");
const ARCHIVE_SHA256: &str = "7a2683c6dc6c375e00b6998462a9f7d03d93dba6beef9e876549519edd0febf9";
const FIGURE: &[u8] = include_bytes!("../compatibility/0.1.0/figure.png");
const ANSWERS: &str = include_str!("../compatibility/0.1.0/answers.jsonl");
const REPLAYS: &str = include_str!("../compatibility/0.1.0/replays.jsonl");
/// The lists whose order means nothing.
const SETS: [&str; 2] = [".pieces", ".legal"];

fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The first thing recorded that is now missing or different. An object may have gained fields.
fn loss(place: &str, then: &Value, now: &Value) -> Option<String> {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then.iter().find_map(|(key, then)| {
            let place = format!("{place}.{key}");
            match now.get(key) {
                Some(now) => loss(&place, then, now),
                None => Some(format!("{place} is gone")),
            }
        }),
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            let is_set = SETS.iter().any(|set| place.ends_with(set));
            then.iter().enumerate().find_map(|(index, then)| {
                let moved = is_set && now.iter().any(|now| loss("", then, now).is_none());
                loss(&format!("{place}[{index}]"), then, &now[index]).filter(|_| !moved)
            })
        }
        _ => (then != now).then(|| format!("{place} was {then}, and is {now}")),
    }
}

#[track_caller]
fn assert_as_recorded(server: &Server, lines: &str) {
    assert!(!lines.is_empty());
    for line in lines.lines() {
        let recorded: Value = serde_json::from_str(line).unwrap();
        let address = recorded["address"].as_str().unwrap();
        assert_eq!(
            loss(address, &recorded["holds"], &server.json(address)),
            None
        );
    }
}

#[test]
fn a_new_field_is_no_loss_but_a_missing_or_changed_one_is() {
    let then = json!([{"a": null, "b": [1, 2], "legal": [1, 2]}]);
    let is_lost = |now| loss("", &then, &now).is_some();
    assert!(!is_lost(
        json!([{"a": null, "b": [1, 2], "legal": [2, 1], "new": 0}])
    ));
    assert!(is_lost(json!([{"b": [1, 2], "legal": [1, 2]}])));
    assert!(is_lost(json!([{"a": null, "b": [2, 1], "legal": [1, 2]}])));
    assert!(is_lost(json!([{"a": null, "b": [1, 2], "legal": [1, 3]}])));
    assert!(is_lost(json!([])));
}

#[test]
fn the_first_releases_archive_is_still_the_file_that_it_made() {
    assert_eq!(sha256(ARCHIVE), ARCHIVE_SHA256);
}

#[test]
fn the_first_releases_archive_opens_whole_also_when_its_indexes_are_rebuilt() {
    // The second is as it will seem to a program with other methods of searching and comparing.
    for sql in ["", "UPDATE index_versions SET version = -1"] {
        let archive = TestArchive::of_file(ARCHIVE);
        archive.tamper(sql).unwrap();
        assert_says(&archive.ok(&["verify"]), "sound");
        let settings = json!({
            "title": "Synthetic Test Archive", "keeper": "Tester A", "licence": "CC0-1.0",
            "base_url": "https://archive.example", "bundled_rulesets": false,
        });
        assert_eq!(
            loss("settings", &settings, &archive.json(&["settings"])),
            None
        );
        let files = archive.json(&["files"]);
        assert_eq!(files.as_array().unwrap().len(), 11);
        for file in files.as_array().unwrap() {
            let hash = file["sha256"].as_str().unwrap();
            assert_eq!(sha256(&archive.bytes(&["files", hash])), hash);
        }

        let server = archive.serve();
        assert_as_recorded(&server, ANSWERS);
        assert_eq!(server.get("/evidence/T.3").status, 410);
        assert_eq!(server.page("/figures/1").bytes, FIGURE);
        let page = server.page("/evidence/T.2").text();
        assert_says(&page, "A synthetic figure");
        // What a later file said against the correction.
        assert_says(&page, "100 BCE");
    }
}

#[test]
fn the_first_releases_replay_addresses_give_the_same_games() {
    assert_as_recorded(&TestArchive::of_file(ARCHIVE).serve(), REPLAYS);
}

#[test]
fn the_first_releases_correction_and_withdrawal_outlast_a_new_import() {
    let archive = TestArchive::of_file(ARCHIVE);
    archive.import(
        "new.csv",
        "id,game,date\nT.2,New Name,1900\nT.3,New Name,1900\n",
    );
    let renamed = json!([{"id": "T.2", "date": {"text": "400 BCE - 200 BCE"}}]);
    let found = archive.json(&["export", "--game", "New Name"]);
    assert_eq!(loss("export", &renamed, &found), None);
    assert_says(&archive.ok(&["verify"]), "sound");
}
