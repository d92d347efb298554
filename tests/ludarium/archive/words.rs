//! Words and years in a search, and citations that hold their records.

use serde_json::json;

use crate::support::{TestArchive, assert_lacks, assert_says, ids};

fn hunters() -> TestArchive {
    TestArchive::holding(&json!([
        {"id": "T.1", "game": "Mock Men's Morris", "date": "1880 - 1890", "rules": "Two tigers go anti-clockwise."},
        {"id": "T.2", "game": "Mock Hunt", "game_aliases": ["Sham Chase", "Feint"], "date": "1870 - 1885", "rules": "A leopard, tab[ul]a."},
        {"id": "T.3", "game": "O'Tester", "date": "after 1885", "game_description": "It has a tiger."},
    ]))
}

#[test]
fn words_and_years_find_the_same_in_the_table_and_on_the_command_line() {
    let archive = hunters();
    let server = archive.serve();
    for (query, expected) in [
        ("q=tiger", &["T.1", "T.3"][..]),
        ("q=%22tiger%22", &["T.3"]),
        ("q=tigers+OR+leopard", &["T.1", "T.2", "T.3"]),
        ("q=-anti", &["T.2", "T.3"]),
        ("q=tiger+OR+leopards+-anti", &["T.2", "T.3"]),
        ("q=%22Mock+Mens+Morris%22", &["T.1"]),
        ("game=mock+mens+morris", &["T.1"]),
        ("q=otester", &["T.3"]),
        ("q=tabula", &["T.2"]),
        ("from=1880s&to=1890s", &["T.1", "T.2", "T.3"]),
        ("from=1880s&to=1890s&dates=within", &["T.1"]),
        ("from=1860-1875", &["T.2"]),
        ("from=1860-1875&to=1880", &["T.1", "T.2"]),
        ("from=1860s", &["T.1", "T.2", "T.3"]),
        ("to=before+1875", &["T.2"]),
        ("to=1889&dates=within", &["T.2"]),
        ("from=1875&dates=within", &["T.1", "T.3"]),
    ] {
        let page = server.page(&format!("/evidence?{query}"));
        assert_eq!(page.texts(".records .id"), expected, "{query}");
        let found = archive.json(&["find", "--query", query]);
        assert_eq!(ids(&found), expected, "{query}");
    }
    let found = archive.json(&["find", "tiger", "-anti", "--from", "-500"]);
    assert_eq!(ids(&found), ["T.3"]);
}

#[test]
fn when_nothing_is_found_the_nearest_name_is_offered() {
    let archive = hunters();
    let server = archive.serve();
    for (query, offered) in [
        ("q=mock+hnut", "/evidence?q=Mock+Hunt"),
        ("q=sham+chsae", "/evidence?q=Sham+Chase"),
        ("q=moris+tiger", "/evidence?q=Morris+tiger"),
        ("game=Mock+Hunte", "/evidence?game=mock-hunt"),
    ] {
        let page = server.page(&format!("/evidence?{query}"));
        assert_eq!(page.attributes(".notice a", "href"), [offered]);
    }
    assert_lacks(&server.page("/evidence?q=zebra").text(), "Did you mean");
}

#[test]
fn a_refused_search_comes_back_whole() {
    let refusal = (hunters().serve()).get("/map?q=tiger&game=mock-hunt&from=soon&sort=size");
    assert_eq!(refusal.status, 400);
    assert_eq!(refusal.attributes("form", "action"), ["/map"]);
    let shown = refusal.attributes("input[type=text]", "value");
    assert_eq!(shown, ["tiger", "soon", "", "size"]);
    assert_eq!(
        refusal.attributes("input[type=hidden]", "value"),
        ["mock-hunt"]
    );
}

#[test]
fn a_cited_search_gives_its_members_whatever_the_search_now_finds() {
    let archive = hunters();
    let server = archive.serve();
    let cited = &server
        .page("/cite/dataset?q=tiger")
        .attributes("a.hash", "href")[0];
    let listed = |address: &str| server.page(address).texts(".records .id");
    assert_eq!(listed(&format!("{cited}&to=1884")), ["T.1"]);
    // As a later version might, the index now finds other records.
    let other = "INSERT INTO search (search) VALUES ('delete-all');
        INSERT INTO search (rowid, names, texts) SELECT id, '', 'tiger' FROM revisions WHERE record = 'T.2'";
    archive.tamper(other).unwrap();
    assert_eq!(listed(cited), ["T.1", "T.3"]);
    assert_lacks(&server.page(cited).text(), "may now find more");
    assert_eq!(
        ids(&archive.json(&["export", "--query", cited])),
        ["T.1", "T.3"]
    );

    let older = server.page("/evidence?q=tiger&as_of=2");
    assert_eq!(older.texts(".records .id"), ["T.2"]);
    assert_says(&older.text(), "may now find more");
    let cut = server.get(&cited.replace("members=", "members=A"));
    assert_eq!(cut.status, 400);
}

#[test]
fn a_records_contemporaries_are_first_those_of_its_own_year() {
    let record = |n| json!({"id": format!("T.{n}"), "game": "Mock", "date": if n < 7 { "1900" } else { "1899 - 1901" }});
    let archive = TestArchive::holding(&(1..=9).map(record).collect());
    let page = archive.serve().page("/evidence/T.1").text();
    assert_says(&page, "T.6");
    assert_lacks(&page, "T.7");
}

#[test]
fn years_say_what_they_leave_out_and_are_offered_for_a_date_among_the_words() {
    let archive = TestArchive::holding(&json!([
        {"id": "T.1", "game": "Mock", "date": "1900"},
        {"id": "T.2", "game": "Mock"},
        {"id": "T.3", "game": "Other"},
    ]));
    let server = archive.serve();
    let page = server.page("/evidence?q=mock+1880-1930");
    let dated = &page.attributes("a.dated", "href")[0];
    assert_eq!(dated, "/evidence?q=mock&from=1880&to=1930");
    let page = server.page(dated);
    assert_eq!(page.texts(".records .id"), ["T.1"]);
    let undated = server.page(&page.attributes("a.undated", "href")[0]);
    assert_eq!(undated.texts(".records .id"), ["T.2"]);
    assert_lacks(&server.page("/evidence?q=1822").text(), "those years");
    assert_says(&server.get("/evidence?from=before+1500").text(), "Until");
}

#[test]
fn a_country_or_an_area_is_found_by_its_other_names() {
    let archive = TestArchive::holding(&json!([
        {"id": "T.1", "game": "Mock", "location": "52.2, -1.5"},
        {"id": "T.2", "game": "Mock", "location": "7.5, -1.0"},
    ]));
    for (query, expected) in [
        ("q=Britain", "T.1"),
        ("country=great+britain", "T.1"),
        ("q=West+Africa", "T.2"),
    ] {
        assert_eq!(ids(&archive.json(&["find", "--query", query])), [expected]);
    }
}
