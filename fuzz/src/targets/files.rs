//! Files of records and reviews, as an import reads them.

use std::io::{Cursor, Write};

use itertools::Itertools;
use libfuzzer_sys::Corpus;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::export::{self, Dataset, Entry, Format};
use crate::import::{self, Batch, Severity};
use crate::record::Record;

/// `forms` are the names of those that the target is for.
pub fn check(input: &[u8], forms: &[&str]) -> Corpus {
    let batch = import::read("input", input, &Default::default());
    for message in &batch.messages {
        assert!(!message.text.is_empty() && !message.to_string().contains(char::is_control));
    }
    let records = records(&batch);
    assert!(records.iter().map(|record| &record.id).all_unique());
    for record in &records {
        for name in [&record.id, &record.game] {
            assert!(!name.is_empty() && !name.contains(char::is_control));
        }
        assert_eq!(&Record::from_fields(&record.fields()), record);
    }
    if !records.is_empty() {
        let formats = [
            Format::Csv,
            Format::SpreadsheetCsv,
            Format::Json,
            Format::JsonLines,
        ];
        check_export(formats[input.len() % formats.len()], &records);
    }
    if forms.contains(&batch.format) {
        Corpus::Keep
    } else {
        Corpus::Reject
    }
}

fn records(batch: &Batch) -> Vec<Record> {
    let load = |stub| batch.records.load(stub).expect("a record").record;
    batch.records.stubs.iter().map(load).collect()
}

/// Whatever was imported comes back unchanged from an export.
fn check_export(format: Format, given: &[Record]) {
    let headings = given.iter().flat_map(|record| record.extra.keys());
    let dataset = Dataset {
        extra_columns: headings.unique().cloned().collect(),
        ..Dataset::default()
    };
    let entries = given.iter().cloned().map(|record| {
        Ok(Entry {
            record,
            ..Entry::default()
        })
    });
    let mut file = Vec::new();
    export::write(format, entries, std::iter::empty(), &dataset, &mut file).expect("an export");
    let batch = import::read("export", &file, &Default::default());
    let error = batch
        .messages
        .iter()
        .find(|message| message.severity == Severity::Error);
    assert_eq!(error, None, "{format}");
    assert_eq!(records(&batch), given, "{format}");
}

/// A changed zip fails its checksum, so the input is the XML alone, and is packed here. `|` parts the files.
pub fn check_workbook(input: &[u8]) -> Corpus {
    const FILES: [&str; 6] = [
        "xl/worksheets/sheet1.xml",
        "xl/sharedStrings.xml",
        "xl/styles.xml",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "_rels/.rels",
    ];
    let files = FILES.into_iter().zip(input.split(|&byte| byte == b'|'));
    check(&packed(files), &["XLSX"])
}

pub fn packed<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(name, stored).expect("a new member");
        zip.write_all(bytes).expect("room in memory");
    }
    zip.finish().expect("a zip").into_inner()
}
