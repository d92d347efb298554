use itertools::Itertools;
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};

use super::zips::zip;
use super::{assert_refused, clean, read, warned};
use crate::record::{Field, Point, Record, Source};

macro_rules! input {
    ($name:literal) => {
        include_bytes!(concat!("../../../tests/inputs/", $name, ".xlsx"))
    };
}

/// A sheet with these headings after `id` and `game`, and the records T1 and T2 in rows 2 and 3.
fn workbook(headings: &[&str], fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row_matrix(0, 0, [["id", "game"], ["T1", "Test"], ["T2", "Test"]])
        .unwrap();
    sheet.write_row(0, 2, headings.iter().copied()).unwrap();
    fill(sheet);
    workbook.save_to_buffer().unwrap()
}

/// A workbook as other programs write it, whose record T1 has the given cell in the column `note`.
fn written(properties: &str, code: &str, cell: &str) -> Vec<u8> {
    let row = |texts: &[&str]| {
        texts
            .iter()
            .map(|text| format!("<x:c t='inlineStr'><x:is><x:t>{text}</x:t></x:is></x:c>"))
            .join("")
    };
    let sheet = format!(
        "<x:worksheet><x:sheetData><x:row>{}</x:row><x:row>{}{cell}</x:row></x:sheetData></x:worksheet>",
        row(&["id", "game", "note"]),
        row(&["T1", "Test"])
    );
    let book = format!(
        "\u{feff}<workbook><workbookPr {properties}/><sheets><sheet name='A' r:id='1'/></sheets></workbook>"
    );
    let code = quick_xml::escape::escape(code);
    let styles = format!(
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='{code}'/></numFmts><cellStyleXfs><xf numFmtId='9'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='164'/></cellXfs></styleSheet>"
    );
    zip(&[
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", b"<Relationships><Relationship Id='1' Type='a/worksheet' Target='../XL/one.xml'/></Relationships>"),
        ("xl/styles.xml", styles.as_bytes()),
        ("xl/one.xml", sheet.as_bytes()),
    ])
}

fn number(properties: &str, code: &str, stored: &str) -> Vec<u8> {
    written(
        properties,
        code,
        &format!("<x:c s='1'><x:v>{stored}</x:v></x:c>"),
    )
}

fn years(record: &Record) -> Option<(i32, i32)> {
    record.date.as_ref()?.years()
}

fn ids(records: &[Record]) -> String {
    records.iter().map(|record| &record.id).join(" ")
}

#[test]
fn numbers_are_read_as_their_cells_show_them() {
    let (records, warnings) = warned(input!("number-formats"));
    assert_eq!(ids(&records), "007 A2 A3 A4 A5 A6 A7 A8 1.10 A10");
    assert_eq!(records[0].confidence, Some(80.0));
    assert_eq!(
        records[5].points,
        [Point {
            lat: 12.5,
            lon: 76.25
        }]
    );
    let start = |index: usize| records[index].date.clone().unwrap().start.unwrap();
    assert_eq!(
        [2, 3, 4, 6, 7, 9].map(start),
        [
            "1922-10",
            "1922",
            "-1499",
            "1850-10-25",
            "1922-10-25",
            "-0499"
        ]
    );
    assert!(
        warnings.contains("row 3, column C (date): In “A2”, the cell shows the date 1905-04-05"),
        "{warnings}"
    );
    assert!(records[1].warnings[0].message.contains("the number 1922"));
    assert_eq!(warnings.lines().count(), 1);
}

#[test]
fn a_format_adds_to_a_number_but_takes_no_digit_or_sign_from_it() {
    for (code, stored, shown) in [
        ("0.00", "12.345678", "12.345678"),
        ("0", "-76.25", "-76.25"),
        ("#,##0.0", "1922", "1922.0"),
        ("0.0%", "0.07", "7.0%"),
        ("General", "0.30000000000000004", "0.3"),
        (
            "General",
            "12345678901234567890123",
            "12345678901234567890123",
        ),
        ("@", "1.5E-3", "0.0015"),
        ("\"BM \"000-00", "1234", "BM 012-34"),
        ("00°00\\'00\\\"\\N", "123045", "12°30'45\"N"),
        ("0.00;[Red]0.00", "-13.5", "-13.50"),
        ("0.0_);\\(0.0\\)", "-13.5", "-13.5"),
        ("+0.0;-0.0", "-13.5", "-13.5"),
        ("0.0\"°N\";0.0\"°S\"", "-13.5", "13.5°S"),
        ("0\" m\";0\" m\"", "-2", "-2 m"),
        ("[<0]0\" BC\";\"AD \"0", "-44", "44 BC"),
        ("[<=100]0.0;0", "-5", "-5.0"),
        ("General\" BCE\"", "300", "300 BCE"),
        ("0;-0;\"unknown\"", "0", "unknown"),
        (
            "_(* #,##0_);_(* \\(#,##0\\);_(* \"-\"??_);_(@_)",
            "12",
            "12",
        ),
        ("0.00E+00", "12345.678", "12345.678"),
        ("# ?/?", "1.37", "1.37"),
        ("0.0,\"k\"", "1234", "1234"),
        ("[$€-407] 0.00", "5", "€ 5.00"),
        ("[h]°mm\\'ss\\\"", "0.52135706018518524", "12°30'45.25\""),
        ("[h]°mm\\'", "0.52135416666666667", "12°30.75'"),
        ("h:mm AM/PM", "0.75", "18:00"),
        ("DD/MM/YYYY", "8334", "1922-10-25"),
        (
            "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy;@",
            "8334.5",
            "1922-10-25 12:00:00",
        ),
        ("[$-411]ggge\"年\"m\"月\"d\"日\"", "8334", "1922-10-25"),
        ("mmmm yyyy", "8334", "October 1922"),
        ("\"c. \"yyyy", "8334", "c. 1922"),
        // As LibreOffice stores a day before 1900.
        ("yyyy\\-mm\\-dd", "-17963", "1850-10-25"),
    ] {
        assert_eq!(
            clean(number("", code, stored))[0].extra["note"],
            shown,
            "{code}"
        );
    }
    assert_eq!(
        clean(number("date1904='true'", "d/m/yy", "6872"))[0].extra["note"],
        "1922-10-25"
    );
}

#[test]
fn a_date_cell_that_may_mean_something_else_warns_on_the_record() {
    for (code, stored, doubt) in [
        ("yyyy", "1850", "may be meant as a year"),
        ("d-mmm", "45355", "shows no year"),
        ("d/m/yy", "1e30", "is no day's number"),
        ("d/m/yy", "-200000", "Julian"),
    ] {
        let (records, _) = warned(number("", code, stored));
        assert!(records[0].warnings[0].message.contains(doubt), "{code}");
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_format_stops_a_workbook_from_being_read(code in r#"[0#?.,;%@"\\\[\]<=$_*/Eeymdhs°1 -]{0,14}"#, stored: f64) {
        assert_eq!(warned(number("", &code, &stored.to_string())).0.len(), 1);
    }
}

#[test]
fn texts_are_read_however_they_are_stored() {
    for (cell, shown) in [
        (
            "<x:c t='inlineStr'><x:is><x:r><x:t>A &amp; </x:t></x:r>\n<x:r><x:rPr/><x:t>B_x000A_C_x005F_x000D_</x:t></x:r><x:rPh><x:t>reading</x:t></x:rPh></x:is></x:c>",
            "A & B\nC_x000D_",
        ),
        (
            "<x:c t='str'><x:f t='shared' si='0'/><x:v>worked&#32;out</x:v></x:c>",
            "worked out",
        ),
        (
            "<x:c t='d'><x:v>1850-10-25T00:00:00Z</x:v></x:c>",
            "1850-10-25",
        ),
        ("<x:c t='b'><x:v>1</x:v></x:c>", "TRUE"),
        (
            "<x:c s='1' t='inlineStr'><x:is><x:t>7a</x:t></x:is></x:c>",
            "BM 7a",
        ),
    ] {
        assert_eq!(clean(written("", "\"BM \"@", cell))[0].extra["note"], shown);
    }
    assert_eq!(ids(&clean(input!("other-layout"))), "A1");
    assert_refused(
        written("", "", "<x:c t='s'><x:v>4</x:v></x:c>"),
        &["a cell's text is missing"],
    );
    assert_refused(
        zip(&[("mimetype", b"opendocument")]),
        &["not an XLSX workbook"],
    );
}

#[test]
fn a_formula_without_a_result_is_warned_of() {
    let (records, warnings) = warned(input!("formula-no-result"));
    assert!(
        warnings.contains("column D (date): In “A1”, the formula “=1900+22” has no stored result")
    );
    assert_eq!(records[0].warnings[0].field, Field::Date);

    let (records, _) = warned(workbook(&["date"], |sheet| {
        sheet.write(1, 2, Formula::new("=1900+22")).unwrap();
        sheet
            .write(2, 2, Formula::new("=1900+22").set_result("1922"))
            .unwrap();
    }));
    assert_eq!(
        records
            .iter()
            .map(|record| (years(record), record.warnings.len()))
            .collect_vec(),
        [(None, 1), (Some((1922, 1922)), 0)]
    );
}

#[test]
fn each_row_of_a_merged_cell_has_its_value() {
    let records = clean(input!("merged"));
    assert_eq!(ids(&records), "A1 A2 A3");
    for record in &records {
        assert_eq!(
            (record.points.len(), years(record), record.sources.len()),
            (1, Some((1922, 1922)), 1)
        );
    }
    let (records, _) = warned(workbook(&["note", "start date", "end date"], |sheet| {
        sheet
            .merge_range(1, 2, 2, 2, "Both", &Format::new())
            .unwrap();
        sheet
            .merge_range(2, 3, 2, 4, "1850", &Format::new())
            .unwrap();
        sheet.set_row_hidden(1).unwrap();
    }));
    assert_eq!(
        (ids(&records).as_str(), records[0].extra["note"].as_str()),
        ("T2", "Both")
    );
    assert!(
        records[0].warnings[0]
            .message
            .contains("merged across the columns “start date” and “end date”")
    );
}

#[test]
fn a_header_of_two_rows_is_read_as_one() {
    let (records, warnings) = warned(input!("two-header"));
    assert_eq!(
        records.iter().map(years).collect_vec(),
        [Some((1850, 1900))]
    );
    assert!(
        warnings.contains(
            "Rows 1 and 2 were read as one header, with column C as “Date from”, D as “Date to”"
        ),
        "{warnings}"
    );

    for identity_row in [0, 1] {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        sheet.write_row(identity_row, 0, ["id", "game"]).unwrap();
        sheet
            .merge_range(0, 2, 0, 3, "Date", &Format::new())
            .unwrap();
        sheet
            .merge_range(0, 4, 0, 5, "Position", &Format::new())
            .unwrap();
        sheet
            .write_row(1, 2, ["from", "to", "Latitude", "Longitude"])
            .unwrap();
        sheet
            .write_row(2, 0, ["T1", "Test", "1850", "1900", "1.5", "2.5"])
            .unwrap();
        let (records, _) = warned(workbook.save_to_buffer().unwrap());
        assert_eq!(
            (years(&records[0]), &records[0].points[..]),
            (Some((1850, 1900)), &[Point { lat: 1.5, lon: 2.5 }][..])
        );
    }
}

#[test]
fn what_is_hidden_is_passed_over_and_named() {
    let (records, warnings) = warned(input!("hidden-sheet"));
    assert_eq!(ids(&records), "A1 B1");
    assert!(warnings.contains("Hidden sheets were passed over: “Old draft”"));

    let (records, warnings) = warned(input!("hidden-column"));
    assert_eq!(ids(&records), "H1");
    assert!(
        warnings.contains("rows were passed over: 3.")
            && warnings.contains("E (“informant phone”)"),
        "{warnings}"
    );
    let given = read(input!("hidden-column")).given();
    let texts = (given.iter()).flat_map(|own| own.fields.values().chain([&own.original]));
    assert!(!given.is_empty() && texts.into_iter().all(|text| !text.contains("HIDDEN")));

    let hiding = |column| workbook(&["rules"], |sheet| drop(sheet.set_column_hidden(column)));
    assert!(
        !read(hiding(2)).given()[0]
            .fields
            .contains_key(&Field::Rules)
    );
    assert_refused(hiding(0), &["The column “id” is hidden"]);
}

#[test]
fn a_link_behind_a_cell_is_kept_if_it_leads_to_the_web() {
    let (records, warnings) = warned(input!("hyperlinks"));
    let sources = records
        .into_iter()
        .flat_map(|record| record.sources)
        .collect_vec();
    assert_eq!(
        sources,
        [
            Source::whole("Roe 1900", "https://example.org/roe"),
            Source::whole("Doe 1910", "https://example.org/doe")
        ]
    );
    assert!(warnings.contains("The comments on B3 were passed over"));

    let bytes = workbook(&["source", "photo"], |sheet| {
        sheet
            .write(
                1,
                2,
                Formula::new(r#"=HYPERLINK("https://example.org/a","Roe 1900")"#),
            )
            .unwrap();
        sheet.write(2, 2, "Doe 1910").unwrap();
        sheet
            .write_url_with_text(1, 3, "https://example.org/b#top", "Front")
            .unwrap();
        sheet
            .write_url_with_text(2, 3, r"file:///C:\Users\tester\b.jpg", "Back")
            .unwrap();
    });
    let (records, warnings) = warned(&bytes);
    assert_eq!(
        records[0].sources,
        [Source::whole("Roe 1900", "https://example.org/a")]
    );
    assert_eq!(
        [&records[0].extra["photo"], &records[1].extra["photo"]],
        ["Front (https://example.org/b#top)", "Back"]
    );
    assert!(
        warnings.contains("The links behind D3 were passed over"),
        "{warnings}"
    );
    assert!(
        !read(&bytes).given()[1]
            .fields
            .contains_key(&Field::SourceUrls)
    );
}
