//! Every later version opens each release's archive whole. See `tests/compatibility/README.md`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{TestArchive, assert_lacks, assert_says};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compatibility");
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

/// The folder of each, oldest first.
fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(FOLDER).unwrap().map(|own| own.unwrap().path());
    let mut all: Vec<PathBuf> = entries.filter(|path| path.is_dir()).collect();
    all.sort();
    assert!(all.len() > 1 && all[0].ends_with("0.1.0"));
    all
}

fn copy_of(release: &Path) -> TestArchive {
    let file = fs::read(release.join("archive.db")).unwrap();
    let made = fs::read_to_string(release.join("archive.sha256")).unwrap();
    assert_eq!(sha256(&file), made.trim(), "{release:?} was altered");
    let archive = TestArchive::of_file(&file);
    if let Ok(sheet) = fs::read(release.join("later.csv")) {
        archive.write("later.csv", sheet);
    }
    archive
}

/// The README says what a line may hold.
fn assert_as_recorded(archive: &TestArchive, file: &Path) {
    let (server, lines) = (archive.curate(), fs::read_to_string(file).unwrap());
    assert!(!lines.is_empty());
    for line in lines.lines() {
        let recorded: Value = serde_json::from_str(line).unwrap();
        let asked = recorded["command"].as_str();
        let (asked, status, reply) = if let Some(command) = asked {
            let reply = archive.bytes(&Vec::from_iter(command.split(' ')));
            (command, 200, reply)
        } else {
            let address = recorded["address"].as_str().unwrap();
            let reply = match recorded["curator"] == true {
                true => server.get(address),
                false => server.send("GET", address, &[], b""),
            };
            (address, reply.status, reply.bytes)
        };
        let place = format!("{}, {asked}", file.display());
        let expected = recorded["status"].as_u64().unwrap_or(200);
        assert_eq!(u64::from(status), expected, "{place}");
        let text = String::from_utf8_lossy(&reply);
        for (key, then) in recorded.as_object().unwrap() {
            match key.as_str() {
                "holds" => assert_eq!(loss(&place, then, &text.parse().unwrap()), None),
                "says" => assert_says(&text, then.as_str().unwrap()),
                "lacks" => assert_lacks(&text, then.as_str().unwrap()),
                "sha256" => assert_eq!(sha256(&reply), *then, "{place}"),
                "address" | "command" | "curator" | "status" => {}
                _ => panic!("{place}: nothing checks {key}"),
            }
        }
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
fn each_releases_archive_opens_whole_also_when_its_indexes_are_rebuilt() {
    for release in releases() {
        // The second is as it will seem to a program with other methods of searching and comparing.
        for sql in ["", "UPDATE index_versions SET version = -1"] {
            let archive = copy_of(&release);
            archive.tamper(sql).unwrap();
            assert_says(&archive.ok(&["verify"]), "sound");
            assert_as_recorded(&archive, &release.join("answers.jsonl"));
        }
    }
}

#[test]
fn each_releases_replay_addresses_give_the_same_games() {
    for release in releases() {
        assert_as_recorded(&copy_of(&release), &release.join("replays.jsonl"));
    }
}

#[test]
fn each_releases_bundle_fills_an_empty_archive_and_is_nothing_new_to_its_own() {
    // The first release made none.
    for release in &releases()[1..] {
        let bundle = fs::read(release.join("bundle.zip")).unwrap();
        let report = copy_of(release).import("bundle.zip", &bundle);
        assert_eq!(report["change"], Value::Null, "{report}");
        let archive = TestArchive::empty();
        archive.import("bundle.zip", bundle);
        assert_says(&archive.ok(&["verify"]), "sound");
        assert_as_recorded(&archive, &release.join("bundle.jsonl"));
    }
}

#[test]
fn the_first_releases_correction_and_withdrawal_outlast_a_new_import() {
    let archive = copy_of(&releases()[0]);
    archive.import(
        "new.csv",
        "id,game,date\nT.2,New Name,1900\nT.3,New Name,1900\n",
    );
    let renamed = json!([{"id": "T.2", "date": {"text": "400 BCE - 200 BCE"}}]);
    let found = archive.json(&["export", "--game", "New Name"]);
    assert_eq!(loss("export", &renamed, &found), None);
    assert_says(&archive.ok(&["verify"]), "sound");
}
