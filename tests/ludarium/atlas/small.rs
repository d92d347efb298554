use serde_json::json;

use super::{scattered, serve};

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
