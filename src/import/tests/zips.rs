use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::dumps::DUMP;
use super::{assert_refused, clean, read, warned};
use crate::archive::{File, Origin};

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zipped_dump_is_read_and_what_lies_beside_it_is_passed_over() {
    let batch = read(zip(&[
        ("guide.pdf", b"%PDF-1.4"),
        ("db/games.sql", DUMP.as_bytes()),
        ("__MACOSX/db/._games.sql", b"\0"),
    ]));
    assert_eq!(
        batch
            .given()
            .iter()
            .map(|given| given.record.clone())
            .collect::<Vec<_>>(),
        clean(DUMP)
    );
    assert_eq!(batch.given()[0].place, "games.sql, line 9");
    assert_eq!(
        batch
            .messages
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        ["warning: test: 1 file holds no records, and was passed over: guide.pdf."]
    );
}

#[test]
fn a_zip_that_is_cut_off_nested_or_without_records_is_refused() {
    let whole = zip(&[("games.sql", DUMP.as_bytes())]);
    assert_refused(&whole[..whole.len() / 2], &["cut off"]);
    assert_refused(zip(&[("inner.zip", &whole)]), &["a zip inside a zip"]);
    assert_refused(
        zip(&[("notes.txt", b"Hello")]),
        &["No record was found in this zip"],
    );
}

#[test]
fn files_without_records_are_counted_in_one_line_and_against_no_limit() {
    let names: Vec<String> = (0..10_001)
        .map(|number| format!("lud/{number}.lud"))
        .collect();
    let mut members: Vec<(&str, &[u8])> =
        names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    members.extend([
        ("README.txt", &b"Hello"[..]),
        ("help.html", b"<html><p>Help</p></html>"),
        ("concepts.csv", b"concept,weight\nHop,1\n"),
        (".DS_Store", b"\0"),
        ("games.sql", DUMP.as_bytes()),
    ]);
    assert_eq!(
        warned(zip(&members)).1,
        "warning: test: 10004 files hold no records, and were passed over: concepts.csv, help.html, README.txt, 10001 .lud files."
    );
}

#[test]
fn a_place_names_a_member_without_its_folders() {
    let windows = zip(&[("C:\\Users\\tester\\f.csv", b"id,game\nT1,Test\n")]);
    for bytes in [
        &include_bytes!("../../../tests/inputs/zip-with-folders.zip")[..],
        &windows,
    ] {
        assert_eq!(read(bytes).given()[0].place, "f.csv, line 2");
    }
}

#[test]
fn a_place_that_was_stored_with_its_folders_is_shown_without_them() {
    let file = File {
        id: 1,
        change: 1,
        name: "finds.zip".into(),
        format: "CSV".into(),
        size: 1,
        sha256: String::new(),
    };
    let place = "Users/tester/f.csv, line 2".into();
    let origin = Origin {
        file,
        place,
        credit: None,
    };
    assert_eq!(origin.shown_place(), "f.csv, line 2");
    assert_eq!(serde_json::json!(origin)["place"], "f.csv, line 2");
}

#[test]
fn a_data_package_says_that_its_reviews_stay_behind() {
    let (records, warnings) = warned(zip(&[
        ("data/datapackage.json", b"{}"),
        ("data/records.csv", b"id,game\nT1,Test\n"),
        ("data/sources.csv", b"id,text\nroe,Roe\n"),
        (
            "data/verdicts.csv",
            b"id,origin\nT1,suggestion\nT1,review\nT1,review\n",
        ),
    ]));
    assert_eq!((records.len(), warnings.lines().count()), (1, 1));
    assert!(warnings.contains("Its reviews (2 in verdicts.csv) were passed over"));
}

#[test]
fn a_zip_that_would_unpack_past_the_limit_is_refused_unread() {
    let mut bytes = zip(&[("finds.csv", b"id,game\n")]);
    let directory = bytes
        .windows(4)
        .position(|window| window == b"PK\x01\x02")
        .unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert_refused(bytes, &["past the limit of 256 MiB"]);
}
