use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::{assert_refused, clean, read, warned};
use crate::record::Point;

const PLAIN: &str = "id,game,latitude,longitude,date,content,Museum\n007,Jeu é,1.5,-2.25,1922-10-01,\"Say \"\"two\"\",\nthen go\",Room 1\n";

#[test]
fn any_separator_title_and_spelling_of_headings_gives_the_same_record() {
    for text in [
        "\u{feff}My finds, \"2020\r\n\r\nID;GAME; Lat ;Long;Date;Quotation;Museum;\r\n;;;;;;;\r\n007;Jeu é;1,5;-2,25;1922-10-01;\"Say \"\"two\"\",\r\nthen go\";Room 1;\r\n",
        "Museum\tGame name\tId\tLongitude (°E)\tLatitude (decimal degrees)\tdate\tcontent\nRoom 1\tJeu é\t007\t-2.25\t1.5\t1922-10-01\t\"Say \"\"two\"\",\nthen go\"",
        "sep=!\nid!game!location!date!content!Museum\n007!Jeu é!1.5, -2.25!1922-10-01! \"Say \"\"two\"\",\nthen go\" !Room 1\n",
    ] {
        assert_eq!(clean(text), clean(PLAIN));
    }
    let record = &clean(PLAIN)[0];
    assert_eq!(
        [
            &record.id,
            record.content.as_ref().unwrap(),
            &record.extra["Museum"]
        ],
        ["007", "Say \"two\",\nthen go", "Room 1"]
    );
    assert_eq!(
        record.points,
        [Point {
            lat: 1.5,
            lon: -2.25
        }]
    );
}

#[test]
fn any_usual_encoding_gives_the_same_record() {
    let units = format!("\u{feff}{PLAIN}")
        .encode_utf16()
        .collect::<Vec<_>>();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = units.iter().copied().flat_map(order).collect();
        assert_eq!(clean(bytes), clean(PLAIN));
    }
    for (encoding, game) in [
        (encoding_rs::WINDOWS_1252, "Jeu des échecs à deux"),
        (encoding_rs::WINDOWS_1251, "Русские шашки и другие игры"),
        (encoding_rs::SHIFT_JIS, "すごろくという遊び"),
    ] {
        let (records, warnings) = warned(encoding.encode(&format!("id,game\nT1,{game}\n")).0);
        assert_eq!(records[0].game, game);
        assert!(
            warnings.contains("line 2: The file is not UTF-8")
                && warnings.contains(encoding.name())
        );
    }
    assert_refused(
        b"\xef\xbb\xbfid,game\nT1,\xc3\xa9\nT2,\xe9\n",
        &["line 3: The file is UTF-8, but"],
    );
}

#[test]
fn one_run_reports_every_fault_with_its_line_and_column() {
    let sheet = "id,game,rules\nT1,A,\"open\nT2,A,\"fine\"\nT2,A,\nT3,,x\nT4,A,one, two\nT5,A";
    assert_refused(
        sheet,
        &[
            "line 2, column C (rules): The quotation mark that opens “\"open”",
            "line 6, column D: “two” lies past the last column",
            "line 7: The file ends in the row “T5,A”",
            "line 4, column A (id): The id “T2” is repeated: it is also at line 3",
            "line 5, column B (game): The record “T3” has no game",
        ],
    );
}

#[test]
fn a_header_that_leaves_identity_in_doubt_is_refused() {
    assert_refused("id,date,rules\nT1,1900,x\n", &["has no column “game”"]);
    assert_refused(
        "id,game,Game\nT1,A,B\n",
        &["column C: Two columns are headed"],
    );
}

#[test]
fn no_column_is_lost() {
    let record = &clean("id,game,Description,rules,,note,note\nT1,A,one,two,three,four,five\n")[0];
    let own: Vec<String> = record
        .extra
        .iter()
        .map(|(heading, text)| format!("{heading}={text}"))
        .collect();
    assert_eq!(
        (record.rules.as_deref(), own.join(" ").as_str()),
        (
            Some("two"),
            "Description=one column E=three note=four note (G)=five"
        )
    );
}

#[test]
fn a_quotation_typed_with_its_marks_keeps_them() {
    assert_eq!(
        clean("id\tgame\tcontent\nT1\tA\t\"Two, then go.\" Tester 1900\n")[0]
            .content
            .as_deref(),
        Some("\"Two, then go.\" Tester 1900")
    );
}

#[test]
fn an_ambiguous_date_is_read_only_if_its_column_settles_it() {
    let first = |others: &str| {
        let (records, warnings) = warned(format!("id,game,date\nT1,A,01/10/1922\n{others}"));
        assert!(warnings.contains("line 2, column C (date)"));
        records[0].date.clone().unwrap().start
    };
    assert_eq!(first("T2,A,25/10/1922\n").as_deref(), Some("1922-10-01"));
    assert_eq!(first("T2,A,10/25/1922\n").as_deref(), Some("1922-01-10"));
    assert_eq!(first("T2,A,25/10/1922\nT3,A,10/25/1922\n"), None);
    assert_eq!(first(""), None);
}

#[test]
fn the_parts_of_a_place_and_a_date_are_put_together() {
    let record = &clean(
        "id,game,place,region,lat,lon,start date,end date\nT1,A,Town,Land,1.5e0,2,500 BCE,20 CE\n",
    )[0];
    assert_eq!(
        (record.regions.join("|").as_str(), &record.points[..]),
        ("Town|Land", &[Point { lat: 1.5, lon: 2.0 }][..])
    );
    assert_eq!(record.date.as_ref().unwrap().years(), Some((-499, 20)));
    let (records, warnings) = warned("id,game,lat,lon\nT1,A,n/a,2\nT2,A,95,2\n");
    assert_eq!(records[0].extra["latitude"], "n/a");
    assert!(
        warnings.contains("line 3, column C (lat): In “T2”, “95, 2” has a latitude past 90°"),
        "{warnings}"
    );
}

#[test]
fn a_field_past_the_limit_is_refused() {
    assert_refused(
        format!(
            "id,game,rules\nT1,A,{}\n",
            "x".repeat(crate::import::limits::MAX_FIELD_BYTES + 1)
        ),
        &["past the limit of 1 MiB"],
    );
}

#[test]
fn a_workbook_gives_its_date_cells_as_dates_and_names_the_sheet_and_row() {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .write(0, 0, "Notes to self")
        .unwrap();
    let sheet = workbook.add_worksheet().set_name("Finds").unwrap();
    sheet
        .write(0, 1, "My finds")
        .unwrap()
        .write_row(2, 1, ["Id", "Game", "Date"])
        .unwrap();
    sheet.write(4, 1, 7).unwrap().write(4, 2, "A").unwrap();
    sheet
        .write_with_format(
            4,
            3,
            ExcelDateTime::from_ymd(1922, 10, 1).unwrap(),
            &Format::new().set_num_format("mm/dd/yy"),
        )
        .unwrap();
    let batch = read(workbook.save_to_buffer().unwrap());
    let given = &batch.given()[0];
    assert_eq!(
        [&given.place, &given.original],
        ["sheet Finds, row 5", "Id: 7\nGame: A\nDate: 1922-10-01"]
    );
    assert_eq!(batch.messages[0].place, "sheet Sheet1");

    workbook
        .worksheet_from_index(1)
        .unwrap()
        .write(1_000_000, 16_000, "stray")
        .unwrap();
    assert_refused(workbook.save_to_buffer().unwrap(), &["past the limit"]);
}

#[test]
fn a_doubt_about_a_cell_stays_with_the_record() {
    let (records, _) = warned("id,game,lat,lon,notes\nT1,Test,north,5,#REF!\n");
    let fields = records[0].warnings.iter().map(|doubt| doubt.field.name());
    assert_eq!(Vec::from_iter(fields), ["notes", "location"]);
}
