//! A name as one part of an address.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// Ids contain dots, so only these endings ask for data. A longer one stands before its own ending.
const SUFFIXES: [&str; 13] = [
    "csl.json",
    "json",
    "jsonl",
    "geojson",
    "excel.csv",
    "csv",
    "xlsx",
    "bundle.zip",
    "zip",
    "bib",
    "ris",
    "svg",
    "toml",
];
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

pub fn split_suffix(text: &str) -> Option<(&str, &'static str)> {
    SUFFIXES
        .iter()
        .find_map(|&suffix| Some((text.strip_suffix(suffix)?.strip_suffix('.')?, suffix)))
}

pub fn suffix(path: &str) -> Option<&'static str> {
    split_suffix(path).map(|(_, suffix)| suffix)
}

/// Any text as one part of a path. A closing `~` protects a name that would be misread:
/// one that ends like a suffix or like the start of one, or is all dots.
pub fn segment(name: &str) -> String {
    let mut segment: String = utf8_percent_encode(name, RESERVED).collect();
    let reads_otherwise =
        suffix(name).is_some() || name.ends_with(".excel") || name.ends_with(".csl");
    if reads_otherwise || name.bytes().all(|byte| byte == b'.') {
        segment.push('~');
    }
    segment
}
