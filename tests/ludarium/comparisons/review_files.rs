use serde_json::json;

use super::{
    CONTENT, COUNT, RULES, YOUNGEST, clause, correct, having, one_record, record, rows, statuses,
};
use crate::support::{TestArchive, assert_says};

/// The drafted file with cells filled in, each given by its clause's number and its heading, as a spreadsheet saves it.
fn filled(archive: &TestArchive, cells: &[(usize, &str, &str)]) -> Vec<u8> {
    let draft = archive.bytes(&["compare", "T.1", "--draft", "--by", "Tester A"]);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(draft.as_slice());
    let mut rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    for &(number, heading, text) in cells {
        let column = rows[0].iter().position(|own| own == heading).unwrap();
        rows[number][column] = text.to_owned();
    }
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .from_writer(Vec::new());
    rows.iter()
        .for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

const TWO_REVIEWS: [(usize, &str, &str); 4] = [
    (1, "verdict", "confirm"),
    (3, "verdict", "Partly"),
    (3, "reason", "Children played."),
    (3, "passages", "We played  it\non Sundays"),
];

#[test]
fn a_filled_in_draft_is_stored_once() {
    let archive = one_record();
    archive.write("reviews.csv", filled(&archive, &TWO_REVIEWS));
    assert_says(
        &archive.ok(&["import", "reviews.csv", "--dry-run"]),
        "2 reviews (2 new)",
    );
    assert_eq!(clause(&archive, COUNT)["origin"], "suggestion");

    archive.ok(&["import", "reviews.csv"]);
    assert_eq!(clause(&archive, COUNT)["reviews"][0]["by"], "Tester A");
    assert_eq!(clause(&archive, YOUNGEST)["verdict"], "partly");
    assert_eq!(
        clause(&archive, YOUNGEST)["support"],
        json!(["We played it", "on Sundays"])
    );

    assert_eq!(
        archive.json(&["import", "reviews.csv"])["change"],
        json!(null)
    );
    correct(&archive, "T.1", "rules=Quite other words.");
    assert_eq!(
        archive.json(&["import", "reviews.csv"])["change"],
        json!(null)
    );
}

#[test]
fn one_run_locates_every_fault_and_stores_nothing() {
    let archive = one_record();
    let sheet = format!(
        "id,clause,verdict,reason,passages,reviewer\n\
         T.1,{COUNT},differs,Sound.,,Tester A\n\
         T.1,{COUNT},attested,Again.,,Tester A\n\
         T.9,{COUNT},differs,Why.,,Tester A\n\
         T.1,Other words.,differs,Why.,,Tester A\n\
         T.1,{YOUNGEST},wrong,Why.,,Tester A\n\
         T.1,{YOUNGEST},partly,,,Tester A\n\
         T.1,{YOUNGEST},partly,Why.,Invented words,Tester A\n\
         T.1,{YOUNGEST},partly,Why.,,\n\
         T.1,player,partly,Why.,,Tester A\n"
    );
    archive.write("reviews.csv", sheet.replace('\n', ",game\n"));
    let said = archive.fails(&["import", "reviews.csv"]);
    for place in [
        "3, column B",
        "4, column A",
        "5, column B",
        "6, column C",
        "7, column D",
        "8, column E",
        "9, column F",
        "10: “player” stands 2 times",
    ] {
        assert_says(&said, &format!("reviews.csv, line {place}"));
    }
    assert_eq!(archive.json(&["compare", "T.1"])["reviews"], json!([]));
}

#[test]
fn a_draft_that_the_record_has_outrun_is_a_review_of_the_old_words() {
    let archive = one_record();
    let file = filled(&archive, &[(3, "verdict", "confirm")]);
    correct(
        &archive,
        "T.1",
        &format!(
            "content={}",
            CONTENT.replace("on Sundays", "with the youngest first")
        ),
    );
    archive.import("reviews.csv", file);
    let review = &archive.json(&["compare", "T.1"])["reviews"][0];
    assert_eq!(
        (&review["status"], &review["revision"]),
        (&json!("stale"), &json!(1))
    );
}

#[test]
fn a_file_retracts_ones_own_review_and_clears_a_stale_one_once() {
    let archive = one_record();
    archive.import("first.csv", filled(&archive, &TWO_REVIEWS));
    correct(
        &archive,
        "T.1",
        &format!("rules={}", RULES.replace("youngest", "oldest")),
    );
    let drafted = rows(&archive.bytes(&["compare", "T.1", "--draft"]));
    let stale = 1 + drafted
        .iter()
        .position(|row| row["words"] == YOUNGEST)
        .unwrap();
    for (cells, fault) in [
        (
            [(1, "verdict", "clear"), (1, "reviewer", "Tester B")],
            "no stale review",
        ),
        (
            [(1, "verdict", "retract"), (1, "reviewer", "Tester B")],
            "Tester B has no review",
        ),
    ] {
        archive.write("refused.csv", filled(&archive, &cells));
        assert_says(&archive.fails(&["import", "refused.csv"]), fault);
    }
    let cells = [
        (1, "verdict", "retract"),
        (stale, "verdict", "clear"),
        (stale, "reviewer", "Tester B"),
    ];
    let endings = filled(&archive, &cells);
    archive.import("endings.csv", &endings);
    assert_eq!(statuses(&archive), ["retracted", "cleared"]);

    archive.import(
        "again.csv",
        filled(
            &archive,
            &[(1, "verdict", "differs"), (1, "reason", "After all.")],
        ),
    );
    assert_eq!(
        archive.import("endings.csv", endings)["change"],
        json!(null)
    );
    assert_eq!(statuses(&archive), ["retracted", "cleared", "current"]);
}

#[test]
fn reviews_can_come_with_their_records_into_another_archive() {
    let other = TestArchive::empty();
    other.write("work/a-reviews.csv", filled(&one_record(), &TWO_REVIEWS));
    other.write(
        "work/records.json",
        json!([record("T.1", "Test Game")]).to_string(),
    );
    other.ok(&["import", "work"]);
    assert_eq!(
        having(
            &other.json(&["compare", "T.1"])["reviews"],
            "status",
            "current"
        )
        .len(),
        2
    );
}

#[test]
fn a_review_of_part_of_a_clause_leaves_the_rest_a_suggestion() {
    let archive = one_record();
    archive.write(
        "reviews.csv",
        "ID,Game,Clause,Verdict\nT.1,,The youngest player,partly\n",
    );
    archive.ok(&[
        "import",
        "reviews.csv",
        "--by",
        "Tester B",
        "--why",
        "A test",
    ]);
    assert_eq!(
        clause(&archive, "The youngest player")["reviews"][0]["by"],
        "Tester B"
    );
    assert_eq!(clause(&archive, "moves first.")["origin"], "suggestion");
}

#[test]
fn a_repeated_clause_is_told_from_its_twin() {
    let archive = one_record();
    correct(&archive, "T.1", &format!("rules={RULES} {COUNT}"));
    archive.import(
        "reviews.csv",
        filled(&archive, &[(4, "verdict", "confirm")]),
    );
    let comparison = archive.json(&["compare", "T.1"]);
    let origins: Vec<_> = having(&comparison["clauses"], "text", COUNT)
        .iter()
        .map(|clause| &clause["origin"])
        .collect();
    assert_eq!(origins, ["suggestion", "review"]);
}

#[test]
fn the_browser_previews_a_review_file_under_the_curators_name() {
    let archive = one_record();
    let server = archive.curate();
    let preview = server.upload(
        "/edit/upload",
        &[],
        "reviews.csv",
        &filled(&archive, &[(1, "verdict", "ok"), (1, "reviewer", "")]),
    );
    assert_says(&preview.text(), "differs, by Tester A");
    let field = |name| {
        preview
            .attributes(&format!("[name={name}]"), "value")
            .remove(0)
    };
    server.post(
        "/edit/upload/confirm",
        &[("ticket", &field("ticket")), ("seen", &field("seen"))],
    );
    assert_eq!(clause(&archive, COUNT)["origin"], "review");

    let refused = server.upload(
        "/edit/upload",
        &[],
        "reviews.csv",
        &filled(&archive, &[(1, "verdict", "maybe")]),
    );
    assert_eq!(refused.status, 400);
    assert_says(&refused.text(), "line 2, column G (verdict)");
}

#[test]
fn a_draft_never_overwrites_a_file() {
    let archive = one_record();
    archive.write("reviews.csv", "a day's work");
    assert_says(
        &archive.fails(&["compare", "T.1", "--draft", "-o", "reviews.csv"]),
        "exists already",
    );
}

#[test]
fn a_review_file_may_be_saved_as_a_workbook() {
    let archive = one_record();
    let file = filled(&archive, &TWO_REVIEWS);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(b';')
        .from_reader(file.as_slice());
    let rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .write_row_matrix(0, 0, rows)
        .unwrap();
    archive.import("reviews.xlsx", workbook.save_to_buffer().unwrap());
    assert_eq!(archive.import("reviews.csv", file)["unchanged_reviews"], 2);
}

#[test]
fn a_difference_needs_a_passage_unless_its_file_is_of_the_older_kind() {
    let archive = one_record();
    archive.write(
        "new.csv",
        filled(&archive, &[(1, "verdict", "differs"), (1, "passages", "")]),
    );
    assert_says(&archive.fails(&["import", "new.csv"]), "needs a passage");
    let sheet = format!("id,words,verdict,reason,reviewer\nT.1,{COUNT},differs,A test,Tester A\n");
    assert_says(
        &archive.import("old.csv", sheet).to_string(),
        "names no passage",
    );
    assert_eq!(statuses(&archive), ["current"]);
}
