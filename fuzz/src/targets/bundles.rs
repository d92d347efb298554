//! The history in a bundle. A changed one fails its checksum, so the input is the history alone, and is packed here.

use libfuzzer_sys::Corpus;
use sha2::{Digest, Sha256};

use super::files::packed;
use crate::import::bundle::{self, Entry};
use crate::import::{self, Severity};

pub fn check(history: &[u8]) -> Corpus {
    let hash = format!("sha256:{}", hex::encode(Sha256::digest(history)));
    let resources = serde_json::json!([{"path": bundle::HISTORY, "hash": hash}]);
    let descriptor =
        serde_json::json!({"ludarium_bundle": bundle::VERSION, "resources": resources}).to_string();
    let zip = packed([
        ("datapackage.json", descriptor.as_bytes()),
        ("changes.csv", b""),
        (bundle::HISTORY, history),
    ]);
    let batch = import::read("input", &zip, &Default::default());
    let mut messages = batch.messages.iter();
    let is_refused = messages.any(|own| own.severity == Severity::Error);
    assert_eq!(is_refused, batch.bundle.is_none());
    for entry in (batch.bundle.iter()).flat_map(|own| own.subjects.values().flatten()) {
        assert!(!entry.deed().is_empty());
        // An archive keeps each entry as text, and must be able to read it again.
        let kept = serde_json::to_string(entry).expect("JSON");
        let read: Entry = serde_json::from_str(&kept).expect("an entry");
        assert_eq!(serde_json::to_string(&read).expect("JSON"), kept);
    }
    Corpus::Keep
}
