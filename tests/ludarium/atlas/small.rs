use serde_json::json;

use super::{found, scattered, serve};

#[test]
fn a_record_page_links_the_nearest_and_the_contemporary_evidence() {
    let (archive, server) = serve(&scattered());
    let page = server.page("/evidence/west-isle");
    assert_eq!(page.texts(".nearest li")[0], "Test Shells east-isle 213 km");
    assert_eq!(
        page.attributes(".surroundings .lane a", "href"),
        ["/evidence/north"]
    );
    assert!(
        page.bytes.len() < 14_000,
        "the coastline is not in the page"
    );

    archive.import(
        "more.json",
        json!([{ "id": "new", "game": "Test Track", "location": "-17, 179" }]).to_string(),
    );
    assert_eq!(
        server.page("/evidence/west-isle").texts(".nearest li")[0],
        "Test Track new same point"
    );
}

#[test]
fn a_game_page_shows_where_and_when_its_records_are_from() {
    let (_archive, server) = serve(&scattered());
    let page = server.page("/games/test-holes");
    assert_eq!(page.texts(".atlas-pair .marks text"), ["2"]);
    let nearby = page.attributes(".atlas-pair .links > a[href^='/map']", "href");
    assert_eq!(
        found(&server, &nearby[0]),
        ["north", "well-1", "well-2", "well-3"]
    );
}
