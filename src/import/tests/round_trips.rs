use itertools::Itertools;
use proptest::prelude::*;

use super::dumps::DUMP;
use super::{clean, read, warned};
use crate::export::{self, Dataset, Entry, Format, Provenance};
use crate::import::Exported;
use crate::record::seeded;
use crate::record::{Field, Fields, Record};

const AT: &str = "2001-02-03T04:05:06Z";

fn exported(format: Format, records: &[Record]) -> Vec<u8> {
    let extra_columns = records
        .iter()
        .flat_map(|record| record.extra.keys().cloned())
        .unique()
        .collect();
    let entries = records.iter().map(|record| {
        Ok(Entry {
            record: record.clone(),
            provenance: Provenance {
                revision: 3,
                change: 7,
                at: AT.into(),
                ..Provenance::default()
            },
        })
    });
    let mut bytes = Vec::new();
    export::write(
        format,
        entries,
        std::iter::empty(),
        &Dataset {
            extra_columns,
            ..Dataset::default()
        },
        &mut bytes,
    )
    .unwrap();
    bytes
}

fn named(number: usize, mut fields: Fields) -> Record {
    for field in [Field::Id, Field::Game] {
        let text = fields.entry(field).or_default();
        *text = format!("{}#{number}", text.replace(char::is_control, ""));
    }
    Record::from_fields(&fields)
}

#[test]
fn a_text_too_long_for_a_cell_comes_back_from_a_workbook() {
    let records = [0, 1].map(|number| {
        named(
            number,
            [
                (Field::Rules, "é ".repeat(30_000)),
                (Field::Content, "六".repeat(11_000)),
            ]
            .into(),
        )
    });
    assert_eq!(clean(exported(Format::Xlsx, &records)), records);
}

#[test]
fn every_export_says_which_revision_a_record_was() {
    let expected = Exported {
        revision: 3,
        change: Some(7),
        at: Some(AT.into()),
    };
    for format in Format::ALL.into_iter().filter(|own| *own != Format::Bundle) {
        let batch = read(exported(format, &[named(0, Fields::new())]));
        assert_eq!(
            batch.given()[0].exported.as_ref(),
            Some(&expected),
            "{format}"
        );
    }
    let added = read("id,game,provenance_revision\nT1,Test,\n");
    assert_eq!(added.given()[0].exported, None);
}

#[test]
fn a_text_full_of_nulls_comes_back_from_a_sheet() {
    let records = [named(0, [(Field::Rules, "\0".repeat(500))].into())];
    assert_eq!(clean(exported(Format::Csv, &records)), records);
}

#[test]
fn the_template_imports_cleanly_in_both_forms() {
    let [csv, xlsx] =
        [Format::Csv, Format::Xlsx].map(|format| clean(export::template(format).unwrap()));
    assert_eq!(
        (
            &csv,
            csv[0].points.len(),
            csv[0].date.as_ref().unwrap().years()
        ),
        (&xlsx, 1, Some((1900, 1910)))
    );
}

#[test]
fn an_edited_export_goes_by_its_location_and_says_that_its_latitude_is_stale() {
    let csv = exported(
        Format::Csv,
        &[named(
            0,
            [(Field::Location, "1°30'N, 2°E".to_owned())].into(),
        )],
    );
    let (records, warnings) = warned(String::from_utf8(csv).unwrap().replace("1°30'N", "3°N"));
    assert_eq!(
        records[0]
            .points
            .iter()
            .map(|point| point.lat)
            .collect_vec(),
        [3.0]
    );
    assert!(warnings.contains("disagrees with the location"));
    assert_eq!(records[0].warnings, []);
}

proptest! {
    #![proptest_config(seeded::cases(24))]

    #[test]
    fn every_export_reads_back_with_no_change(all in proptest::collection::vec(seeded::fields(), 1..6)) {
        let records = all.into_iter().enumerate().map(|(number, fields)| named(number, fields)).collect_vec();
        for format in Format::ALL.into_iter().filter(|own| *own != Format::Bundle) {
            prop_assert_eq!(&warned(exported(format, &records)).0, &records, "{}", format);
        }
    }
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn a_damaged_file_gives_sound_records_or_a_message(
        sample in proptest::sample::select(vec![
            DUMP,
            "Evidence for A\n2 pieces of evidence found.\nId DLP.Evidence.1\nType A\nRules é\nContent é\nConfidence 1\nSource é\nId: 2 Type: é Source: é\n|",
            "<html><body><h1>Evidence for é</h1><b>Id</b>DLP.Evidence.1<table><tr><td>Type<td>é</table></body>",
            "id;game;lat;lon;date\n\"T\"\"1\";é;1,5;2;01/10/1922\n",
            "[{\"id\": \"é\", \"game\": \"é\", \"date\": {\"start\": \"-1\"}, \"points\": [{\"lat\": 1}]},\n{}]",
        ]),
        edits in proptest::collection::vec((any::<proptest::sample::Index>(), 0..12_usize, seeded::text()), 1..4),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, length, text) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), text.bytes());
        }
        let batch = read(bytes);
        prop_assert!(batch.given().iter().all(|given| !given.record.id.is_empty() && !given.record.game.is_empty()));
        prop_assert!(batch.format != "unknown" || !batch.messages.is_empty());
    }
}
