use serde_json::{Value, json};

use crate::support::{SHER_BAKAR, TestArchive, assert_lacks, assert_says};

fn four_records() -> TestArchive {
    let record = |id: &str, year: &str, rules: &str| json!({"id": id, "game": "Test Game", "date": {"text": year}, "rules": rules});
    let mut first = record(
        "T.1",
        "1900",
        "2x7 board. Testers sow clockwise. Whoever has the most seeds wins.",
    );
    first["content"] =
        json!("\"Our mock board has two rows of nine cups, and all the testers sow clockwise.\"");
    TestArchive::holding(&json!([
        first,
        record("T.2", "1700", "2x6 board. Sowing is clockwise."),
        record(
            "T.3",
            "1800",
            "Two rows of six holes. Seeds are sown clockwise."
        ),
        record("T.4", "1600", "Testers like it."),
    ]))
}

#[test]
fn each_record_has_a_row_in_which_equal_values_look_equal() {
    let archive = four_records();
    let server = archive.serve();
    let page = server.page("/games/test-game");
    assert_eq!(
        page.texts(".accounts tbody th > b"),
        ["1600", "1700", "1800", "1900"]
    );
    assert_eq!(
        page.texts(".accounts thead th")[1..],
        ["Board", "Direction", "Winning"]
    );
    assert_eq!(
        page.texts(".accounts td:nth-child(2) .value"),
        ["2×6", "2×6", "2×7"]
    );
    assert_eq!(page.texts(".accounts td:nth-child(2) .letter"), ["A", "A"]);
    assert_eq!(
        page.texts(".accounts .unfound"),
        ["No rule was found", "not found", "not found"]
    );
    assert_eq!(
        page.texts(".accounts td .known"),
        ["≠ The quotation may differ: 2×9"]
    );
    assert_eq!(
        page.texts(".accounts details b")[2],
        "Two rows of six holes"
    );

    let link = page.attributes(".accounts td a", "href").remove(0);
    let (address, anchor) = link.split_at(link.find('#').unwrap());
    assert_says(&server.page(address).texts(anchor).concat(), "2x6 board");

    let accounts = &server.json("/games/test-game.json")["accounts"];
    assert_eq!(accounts[0]["records"], json!(["T.2"]));
    assert_eq!(accounts[0]["statements"][0]["topic"], "board");
    assert_eq!(accounts[0]["statements"][0]["value"], "2×6");
}

#[test]
fn a_row_keeps_an_open_date_open_and_names_the_country_of_a_point() {
    let record = json!({"id": "T.1", "game": "Mock", "date": "after 1850", "location": "12.5, 76.5", "rules": "2x6 board."});
    let page = TestArchive::holding(&json!([record]))
        .serve()
        .page("/games/mock");
    assert_eq!(
        page.texts(".accounts th > b"),
        page.texts(".records td:nth-child(2)")
    );
    assert_eq!(
        page.texts(".accounts th > bdi"),
        ["Today’s Karnataka, India"]
    );
}

#[test]
fn the_table_is_a_file_that_tells_what_was_not_found() {
    let archive = four_records();
    let server = archive.serve();
    let file = server.page("/games/test-game/across-sources.csv").body();
    let lines: Vec<&str> = file.lines().collect();
    assert_says(
        lines[0],
        "id,date,place,family,board,board: words,board: basis,direction",
    );
    assert_says(lines[1], "T.4,1600,,not known,,,nothing was found");
    assert_says(lines[4], "the quotation differs (suggestion): 2×9");
    assert_lacks(&file, "silent");
}

#[test]
fn a_suppressed_text_is_not_said_to_have_no_rule() {
    let archive = four_records();
    archive.ok(&[
        "suppress", "T.2", "rules", "--by", "Tester A", "--why", "A test",
    ]);
    let page = archive.serve().page("/games/test-game");
    assert_says(&page.texts(".accounts .unfound")[1], "Suppressed");
}

#[test]
fn a_comparison_has_the_claims_of_both_texts() {
    let archive = four_records();
    let comparison = archive.json(&["compare", "T.1"]);
    assert_eq!(comparison["family"], "sowing");
    let boards: Vec<_> = (comparison["claims"].as_array().unwrap().iter())
        .filter(|claim| claim["rule"] == "board")
        .map(|claim| {
            json!([
                claim["text"],
                claim["value"]["columns"],
                claim["words"],
                claim["origin"]
            ])
        })
        .collect();
    assert_eq!(
        boards,
        [
            json!(["description", 7, ["2x7 board"], "suggestion"]),
            json!(["quotation", 9, ["two rows of nine cups"], "suggestion"])
        ]
    );
    assert_says(
        &archive.ok(&["compare", "T.1", "--format", "csv"]),
        "claim,direction,Direction,",
    );
    assert_says(
        &archive.ok(&["compare", "T.1"]),
        "Direction: Sowing goes clockwise",
    );
}

#[test]
fn a_ruleset_outranks_the_program_and_its_differences_are_marked() {
    let archive = TestArchive::bundled();
    let comparison = archive.json(&["compare", SHER_BAKAR]);
    let origins = |list: &str| -> Vec<Value> {
        let claims = comparison[list].as_array().unwrap().iter();
        claims
            .filter(|claim| claim["rule"] == "prey" && claim["text"] == "description")
            .map(|claim| claim["origin"].clone())
            .collect()
    };
    assert_eq!(origins("claims"), ["ruleset"]);
    assert_eq!(origins("outranked_claims"), ["suggestion"]);

    let page = archive.serve().page("/games/panchi");
    assert_says(
        &page.texts(".accounts td .known").concat(),
        "The quotation differs",
    );
}

#[test]
fn a_game_like_chess_is_filed_under_pieces() {
    let rules = "A 9x9 board. Testers move like a knight. Stalemate is a draw.";
    let archive = TestArchive::holding(&json!([{"id": "T.1", "game": "Test", "rules": rules}]));
    assert_says(
        &archive.ok(&["ruleset", "new", "T.1"]),
        r#"family = "pieces""#,
    );
}
