//! Bundles. Checksums would turn away nearly every input, so they are made to fit.

use std::io::{Cursor, Read};

use itertools::Itertools;
use libfuzzer_sys::Corpus;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use zip::ZipArchive;

use super::files::packed;
use crate::import::bundle::{self, Entry};
use crate::import::{self, Severity};

type Files = Vec<(String, Vec<u8>)>;

const DESCRIPTOR: &str = "datapackage.json";

/// The input is the history alone.
pub fn check(history: &[u8]) -> Corpus {
    let is_read = check_import(&sealed(around(history, "")));
    assert!(is_read.is_some(), "not taken for a bundle");
    Corpus::Keep
}

/// The input is the whole zip. It is read as it is, and again with its checksums mended.
pub fn check_zip(zip: &[u8]) -> Corpus {
    if !zip.starts_with(b"PK") {
        return Corpus::Reject;
    }
    check_import(zip);
    if let Some(files) = unpacked(zip) {
        check_import(&sealed(files));
    }
    Corpus::Keep
}

/// A whole bundle, at the top of its zip and in a folder.
pub fn zips() -> impl Iterator<Item = Vec<u8>> {
    let history = include_bytes!("../../seeds/bundles/others.jsonl");
    let zips = ["", "sent/"].map(|root| sealed(around(history, root)));
    assert!(zips.iter().all(|zip| check_import(zip) == Some(true)));
    zips.into_iter()
}

/// If it is taken for a bundle, whether it is read.
fn check_import(zip: &[u8]) -> Option<bool> {
    let batch = import::read("input", zip, &Default::default());
    for message in &batch.messages {
        assert!(!message.text.is_empty() && !message.to_string().contains(char::is_control));
    }
    for entry in (batch.bundle.iter()).flat_map(|own| own.subjects.values().flatten()) {
        assert!(!entry.deed().is_empty());
        // An archive keeps each entry as text, and must be able to read it again.
        let kept = serde_json::to_string(entry).expect("JSON");
        let read: Entry = serde_json::from_str(&kept).expect("an entry");
        assert_eq!(serde_json::to_string(&read).expect("JSON"), kept);
    }
    let is_refused = (batch.messages.iter()).any(|own| own.severity == Severity::Error);
    (batch.format == bundle::FORMAT).then(|| {
        assert_eq!(is_refused, batch.bundle.is_none());
        !is_refused
    })
}

/// A history with the other files that it may name.
fn around(history: &[u8], root: &str) -> Files {
    let ruleset = include_bytes!("../../../tests/rulesets/kalah.toml");
    let files: [(&str, &[u8]); 6] = [
        (bundle::HISTORY, history),
        (bundle::SELECTIONS, b"[]"),
        ("changes.csv", b"change\n"),
        ("records.csv", b"id,game\nT.1,Test\n"),
        ("rulesets/a.toml", ruleset),
        ("figures/a.png", b"picture"),
    ];
    let resources = files.map(|(path, _)| json!({"path": path}));
    let descriptor = json!({"ludarium_bundle": bundle::VERSION, "resources": resources});
    let descriptor = descriptor.to_string();
    let all = files
        .into_iter()
        .chain([(DESCRIPTOR, descriptor.as_bytes())]);
    all.map(|(path, bytes)| (format!("{root}{path}"), bytes.to_vec()))
        .collect()
}

/// Without a look at the checksums.
fn unpacked(zip: &[u8]) -> Option<Files> {
    let mut archive = ZipArchive::new(Cursor::new(zip)).ok()?;
    let count = archive.len();
    let file = |index| {
        let (name, mut bytes) = (archive.name_for_index(index)?.ok()?.into_owned(), vec![]);
        let mut raw = archive.by_index_raw(index).ok()?;
        raw.read_to_end(&mut bytes).ok()?;
        Some((name, bytes))
    };
    (0..count).map(file).collect()
}

/// A zip whose descriptor gives the hash of each file that it names.
fn sealed(mut files: Files) -> Vec<u8> {
    if let Some(at) = files.iter().position(|own| own.0.ends_with(DESCRIPTOR))
        && let Ok(mut descriptor) = serde_json::from_slice::<Value>(&files[at].1)
        && let Some(Value::Array(resources)) = descriptor.get_mut("resources")
    {
        for resource in resources.iter_mut().filter(|own| own.is_object()) {
            let path = resource["path"].as_str().unwrap_or_default();
            if let Some((_, bytes)) = files.iter().find(|own| own.0.ends_with(path)) {
                resource["hash"] = format!("sha256:{}", hex::encode(Sha256::digest(bytes))).into();
            }
        }
        files[at].1 = descriptor.to_string().into_bytes();
    }
    let files = files.iter().map(|(name, bytes)| (&**name, &**bytes));
    packed(files.unique_by(|own| own.0))
}
