use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::dumps::DUMP;
use super::{assert_refused, clean, read};

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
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
            .drafts
            .iter()
            .map(|draft| draft.record.clone())
            .collect::<Vec<_>>(),
        clean(DUMP)
    );
    assert_eq!(batch.drafts[0].place, "db/games.sql, line 9");
    assert_eq!(
        batch
            .messages
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        ["warning: test, guide.pdf: This is a PDF. It was passed over."]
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
fn a_zip_that_would_unpack_past_the_limit_is_refused_unread() {
    let mut bytes = zip(&[("games.sql", DUMP.as_bytes())]);
    let directory = bytes
        .windows(4)
        .position(|window| window == b"PK\x01\x02")
        .unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert_refused(bytes, &["past the limit of 256 MiB"]);
}
