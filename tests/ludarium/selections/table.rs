use super::privacy::contents;
use super::{NAME, QUERY, archive};
use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says};

fn lines(archive: &TestArchive, arguments: &[&str]) -> Vec<String> {
    let table = archive.ok(&[&["table"], arguments].concat());
    table.lines().map(str::to_owned).collect()
}

#[test]
fn each_cell_says_whose_word_it_is_and_nothing_found_is_not_silence() {
    let archive = archive();
    let columns = ["--selection", NAME, "--columns", "game,source,direction"];
    let table = lines(&archive, &columns);
    assert_eq!(
        table[0],
        "id,game,source,direction,direction: basis,direction: words"
    );
    assert_says(&table[1], "T.1,Test sowing,Tester 1901: 4-5,");
    assert_says(&table[1], "\"description, suggestion\",");
    assert_eq!(
        table[2],
        "T.2,'=1+1 <b>,not recorded,not found,nothing was found,"
    );
    let html = lines(&archive, &[&columns[..], &["-f", "html"]].concat()).concat();
    assert_says(&html, "<sup>*</sup>");
    assert_says(&html, "* Suggested by the program, and not checked.");
    assert_says(&html, "not that the record is silent");
    assert_lacks(&html, "<b>");
    let book = contents(&archive.bytes(&[&["table", "-f", "xlsx"], &columns[..]].concat()));
    assert_says(&book, "=1+1");
    assert_lacks(&book, "<f>");
}

#[test]
fn a_source_gets_no_pages_that_were_cited_of_another_work() {
    let table = lines(&archive(), &["T.3", "--column", "source"]);
    assert_eq!(table[1], "T.3,Tester 1901; its text cites “Other 1950: 9”");
}

#[test]
fn a_models_reading_is_marked_as_one() {
    let html = lines(&TestArchive::bundled(), &[PANCHI, "-f", "html"]).concat();
    assert_says(&html, "§ As a model-labelled ruleset");
}

#[test]
fn an_overruled_cell_and_kept_columns_belong_to_their_selection_alone() {
    let archive = archive();
    let server = archive.curate();
    let form = "/edit/selections/Quagga%20paper";
    let table = || server.page(&format!("/table?{QUERY}"));
    let query = format!("?{QUERY}&column=direction");
    assert_eq!(
        server
            .post(form, &[("act", "columns"), ("query", &query)])
            .status,
        303
    );
    assert_eq!(table().texts("thead th").len(), 2);
    let page = server.page(&table().attributes("a.overrule", "href")[0]);
    assert_says(&page.text(), "said old Zenobie");
    let cell = [
        ("id", "T.1"),
        ("column", "direction"),
        ("cell", "Sunwise"),
        ("why", "See the plate"),
    ];
    assert_eq!(server.post(&format!("{form}/cell"), &cell).status, 303);
    assert_eq!(table().texts("td summary"), ["Sunwise‡"]);
    let line = &lines(&archive, &["--selection", NAME])[1];
    assert_says(line, "Sunwise,\"overruled (Tester A, ");
    assert_says(line, "See the plate. In place of");
    assert_says(line, "which rested on");
    assert!(line.ends_with(','), "the new value has words: {line}");
    let html = lines(&archive, &["--selection", NAME, "-f", "html"]).concat();
    assert_says(&html, "(Selected records)");
    assert_lacks(&server.page("/table").body(), "Sunwise");
    archive.ok(&["selection", "overrule", NAME, "T.1", "direction", ""]);
    assert_lacks(&table().body(), "Sunwise");
}

#[test]
fn letters_follow_overruled_cells_and_no_cell_repeats_its_heading() {
    let hunt = |id, tigers| {
        let rules = format!(
            "One player has {tigers} tigers, the other has twenty goats. A tiger captures a goat by hopping over it."
        );
        serde_json::json!({"id": id, "game": "Test hunt", "rules": rules})
    };
    let records = [hunt("T.1", "two"), hunt("T.2", "two"), hunt("T.3", "four")];
    let archive = TestArchive::holding(&records.into_iter().collect());
    archive.ok(&["selection", "add", NAME, "T.1", "T.2", "T.3"]);
    let server = archive.curate();
    let cells = || {
        let page = server.page(&format!("/table?{QUERY}&column=hunters"));
        page.texts("td summary")
    };
    assert_eq!(cells(), ["A 2*", "A 2*", "4*"]);
    archive.ok(&["selection", "overrule", NAME, "T.2", "hunters", "4"]);
    assert_eq!(cells(), ["2*", "A 4‡", "A 4*"]);
}

#[test]
fn columns_are_no_condition_of_a_site() {
    let archive = archive();
    archive.ok(&["publish", "site", "--query", "column=game"]);
    let home = std::fs::read_to_string(archive.path("site/index.html")).unwrap();
    assert_says(&home, "published copy of the archive");
}

#[test]
fn a_place_is_printed_in_words_and_an_assumed_rule_is_not_called_silence() {
    let archive = archive();
    archive.ok(&[
        "selection",
        "add",
        NAME,
        "T.1",
        "--place",
        "Testville; 12.3, 76.6",
    ]);
    let table = lines(&archive, &["--selection", NAME]);
    assert_says(&table[1], "Testville (12.3, 76.6)");
    let map = archive
        .curate()
        .page(&format!("/map/figure?{QUERY}"))
        .text();
    assert_says(&map, "Testville (approx.)");

    let all = lines(&TestArchive::bundled(), &["--column", "first"]).concat();
    assert_says(&all, "no value read from the texts");
    assert_lacks(&all, "texts are silent");
}
