mod blow_ups;
mod columns;
mod dumps;
mod json;
mod large_files;
mod pages;
mod round_trips;
mod sheets;
mod workbooks;
mod zips;

use itertools::Itertools;

use super::{Batch, Choices, FileRecord, Severity};
use crate::record::Record;

impl Batch {
    fn given(&self) -> Vec<FileRecord> {
        let stubs = self.records.stubs.iter();
        stubs.map(|stub| self.records.load(stub).unwrap()).collect()
    }
}

fn read(bytes: impl AsRef<[u8]>) -> Batch {
    super::read("test", bytes.as_ref(), &Choices::default())
}

fn said(batch: &Batch, severity: Severity) -> Vec<String> {
    batch
        .messages
        .iter()
        .filter(|message| message.severity == severity)
        .map(ToString::to_string)
        .collect()
}

/// The records of a file that has no error, and its warnings.
#[track_caller]
fn warned(bytes: impl AsRef<[u8]>) -> (Vec<Record>, String) {
    let batch = read(bytes);
    assert_eq!(said(&batch, Severity::Error), [""; 0]);
    let warnings = said(&batch, Severity::Warning).join("\n");
    (
        batch
            .given()
            .into_iter()
            .map(|given| given.record)
            .collect(),
        warnings,
    )
}

/// The records of a file that gives no message at all.
#[track_caller]
fn clean(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    let (records, warnings) = warned(bytes);
    assert_eq!(warnings, "");
    records
}

/// The file has just these errors, each known by some of its words.
#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, expected: &[&str]) {
    let errors = said(&read(bytes), Severity::Error);
    let all_match = errors.len() == expected.len()
        && errors
            .iter()
            .zip(expected)
            .all(|(error, words)| error.contains(words));
    assert!(
        all_match,
        "expected {expected:?} in:\n{}",
        errors.iter().join("\n")
    );
}

#[test]
fn a_file_of_no_known_form_is_refused_with_the_forms_that_are_read() {
    assert_refused("", &["is empty"]);
    assert_refused(
        "Dear colleague,\nhere are my notes.",
        &["Ludarium reads pages"],
    );
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", &["not text"]);
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1", &["save it as XLSX"]);
}

#[test]
fn a_ruleset_file_is_known_by_its_content_and_its_faults_have_their_lines() {
    assert_refused(
        "# Mine\ngame = \"Test\"\nfamily = = 3\n",
        &["line 3, column"],
    );
}

#[test]
fn a_message_cannot_steer_the_terminal() {
    let batch = read("id,game\nT1,\u{1b}[2JTest\n");
    assert!(!batch.messages[0].to_string().contains('\u{1b}'));
}
