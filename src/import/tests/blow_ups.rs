//! Small files that would take hours or gigabytes to read.

use std::io::{Cursor, Write};

use itertools::Itertools;

use super::{assert_refused, read};

const OUT_OF_PROPORTION: &str = "times the size of the file";

#[test]
fn a_page_nested_past_all_reason_is_refused_however_its_tags_are_closed() {
    for tags in [
        "<div>",
        "<div></b>",
        "<table><td></x-y>",
        "<li><section>",
        "<svg><path>",
    ] {
        assert_refused(tags.repeat(3000), &["nested elements"]);
    }
}

#[test]
fn a_tag_with_endless_attributes_is_refused_but_a_script_is_not_taken_for_one() {
    let attributes = (0..600).map(|number| format!(" a{number}='>'")).join("");
    let bodies = (0..600).map(|number| format!("<body a{number}>")).join("");
    for page in [
        format!("<p{attributes}>"),
        format!("<p></p{attributes}>"),
        bodies,
    ] {
        assert_refused(page, &["500 attributes in one tag"]);
    }
    assert_refused(
        format!("<script>a<b {attributes}</script><!-- <b {attributes} -->"),
        &["shows no evidence"],
    );
}

#[test]
fn a_page_whose_open_tags_are_copied_into_every_paragraph_is_refused() {
    let open = (0..100).map(|number| format!("<b id={number}>")).join("");
    assert_refused(
        format!("<p>{open}{}", "<p>x".repeat(3000)),
        &["elements and attributes"],
    );
}

#[test]
fn a_sheet_that_repeats_a_long_heading_in_every_record_is_refused() {
    let rows = (0..800).map(|id| format!("{id},Test,x\n")).join("");
    assert_refused(
        format!("id,game,{}\n{rows}", "h".repeat(50_000)),
        &[OUT_OF_PROPORTION],
    );
}

#[test]
fn a_sheet_of_endless_empty_cells_is_refused() {
    let sheet = format!("id,game{}\n{}", ",".repeat(998), "1,Test\n".repeat(21_000));
    assert_refused(sheet, &["cells, empty ones included"]);
}

#[test]
fn a_dump_whose_records_all_draw_on_one_long_text_is_refused() {
    let (long, rows) = (
        " ".repeat(50_000),
        (0..800).map(|id| format!("({id},1,1)")).join(","),
    );
    for (column, value) in [(long.as_str(), ""), ("Other", long.as_str())] {
        let dump = format!(
            "INSERT INTO Games (Id, Name, Other) VALUES (1, 'Test', '{value}');\n\
             INSERT INTO Evidence (Id, GameId, `{column}`) VALUES {rows};"
        );
        assert_refused(dump, &[OUT_OF_PROPORTION]);
    }
}

/// A workbook of one sheet, with one of its files changed.
fn workbook_with(file: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .write_row(0, 0, ["id", "game"])
        .unwrap();
    let mut old = zip::ZipArchive::new(Cursor::new(workbook.save_to_buffer().unwrap())).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let member = old.by_index(index).unwrap();
        if member.name_raw() == file.as_bytes() {
            new.start_file(file, zip::write::SimpleFileOptions::default())
                .unwrap();
            new.write_all(change(&std::io::read_to_string(member).unwrap()).as_bytes())
                .unwrap();
        } else {
            new.raw_copy_file(member).unwrap();
        }
    }
    new.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_whose_sheets_are_all_the_same_part_is_refused() {
    let sheet = "<sheet name=\"Again\" sheetId=\"1\" r:id=\"rId1\"/>".repeat(1000);
    let repeated = |xml: &str| xml.replace("</sheets>", &format!("{sheet}</sheets>"));
    assert_refused(
        workbook_with("xl/workbook.xml", repeated),
        &["repeat one another"],
    );
}

#[test]
fn a_long_name_of_a_sheet_is_not_copied_whole_into_every_place() {
    let renamed = |xml: &str| xml.replace("Sheet1", &"n".repeat(5000));
    assert!(
        read(workbook_with("xl/workbook.xml", renamed)).messages[0]
            .place
            .len()
            < 400
    );
}
