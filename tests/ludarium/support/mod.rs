//! An archive in a temporary folder, and a server on it.

pub mod chat;
mod folder;
mod server;

pub use folder::{PROGRAM, TestArchive};
pub use server::{Response, Server};

pub const PANCHI: &str = "DLP.Evidence.1822";
pub const SHER_BAKAR: &str = "DLP.Evidence.1449";

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected {words:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, words: &str) {
    assert!(
        !text.contains(words),
        "did not expect {words:?} in:\n{text}"
    );
}

/// The ids of an array of records.
pub fn ids(records: &serde_json::Value) -> Vec<&str> {
    records
        .as_array()
        .unwrap()
        .iter()
        .map(|record| record["id"].as_str().unwrap())
        .collect()
}
