use serde_json::Value;

use crate::support::{PANCHI, SHER_BAKAR, Server, TestArchive, assert_lacks, assert_says};

const BASE: &str = "https://games.example.org";

fn public() -> TestArchive {
    let archive = TestArchive::bundled();
    archive.ok(&[
        "settings",
        &format!("base-url={BASE}"),
        "title=Test Archive",
        "keeper=Tester A",
    ]);
    archive
}

/// The path of the permanent address that a page to cite from gives.
fn permanent(server: &Server, path: &str) -> String {
    server.page(path).attributes("main a.hash", "href")[0]
        .strip_prefix(BASE)
        .unwrap()
        .to_owned()
}

#[test]
fn a_records_citation_names_a_revision_that_outlasts_corrections() {
    let archive = public();
    let server = archive.serve();
    let page = format!("/cite/evidence/{PANCHI}");
    let first = permanent(&server, &page);
    assert_lacks(&server.page(&page).text(), "no public address");
    archive.ok(&[
        "correct",
        PANCHI,
        "confidence=50",
        "--by",
        "Tester A",
        "--why",
        "A test",
    ]);
    assert_eq!(server.json(&format!("{first}.json"))["confidence"], 100);
    assert_eq!(
        permanent(&server, &page),
        format!("/evidence/{PANCHI}/revisions/2")
    );
    assert_eq!(permanent(&server, &format!("{page}?revision=1")), first);
    assert_says(
        &server.page(&page).text(),
        "With corrections made in this archive",
    );
}

#[test]
fn a_datasets_citation_gives_the_same_records_after_an_import() {
    let archive = public();
    let server = archive.serve();
    let address = permanent(&server, "/cite/dataset").replace("/evidence", "/evidence.json");
    archive.import("more.csv", "id,game\nT1,Test\n");
    assert_eq!(server.json(&address).as_array().unwrap().len(), 2);
}

#[test]
fn each_thing_can_be_cited_in_each_format() {
    let archive = public();
    let server = archive.serve();
    let source = server
        .page(&format!("/cite/evidence/{PANCHI}"))
        .attributes(".bibliography a", "href")
        .remove(0);
    for (page, title) in [
        (
            format!("/cite/evidence/{PANCHI}?revision=1"),
            "Evidence for Panchi",
        ),
        (source, "Maharaja's Games and Puzzles"),
        (format!("/cite/play/{PANCHI}"), "Ruleset for Panchi"),
        (
            "/cite/dataset?game=panchi".to_owned(),
            "A selection of records from Test Archive",
        ),
    ] {
        let files = server.page(&page).attributes("a[download]", "href");
        assert_eq!(files.len(), 3);
        files
            .iter()
            .for_each(|file| assert_says(&server.page(file).body(), title));
    }
    assert_eq!(server.get("/cite/dataset.xlsx").status, 404);
    assert_eq!(
        server
            .get(&format!("/cite/play/{PANCHI}?revision=0"))
            .status,
        404
    );
}

#[test]
fn a_replay_is_cited_by_an_address_that_replays_it_and_only_if_it_is_legal() {
    let archive = public();
    let server = archive.serve();
    let address = permanent(
        &server,
        &format!("/cite/play/{SHER_BAKAR}?reading=quoted&moves=b2-c3&human=1"),
    );
    for part in [
        "revision=",
        "engine=",
        "reading=quoted",
        "seed=",
        "moves=b2-c3",
    ] {
        assert_says(&address, part);
    }
    assert_lacks(&address, "human");
    assert_eq!(server.get(&address).status, 200);
    assert_eq!(
        server
            .get(&format!("/cite/play/{SHER_BAKAR}?moves=a1-e5"))
            .status,
        400
    );
}

#[test]
fn a_records_page_tells_reference_managers_what_it_is() {
    let archive = public();
    let page = archive.serve().page(&format!("/evidence/{PANCHI}"));
    assert_eq!(
        page.attributes("meta[name=citation_title]", "content"),
        [format!("Evidence for Panchi ({PANCHI})")]
    );
    let linked: Value =
        serde_json::from_str(&page.texts("script[type='application/ld+json']")[0]).unwrap();
    assert_eq!(
        linked["url"],
        format!("{BASE}/evidence/{PANCHI}/revisions/1")
    );
    assert_eq!(linked["spatialCoverage"][0]["geo"]["latitude"], 12.295811);
}

#[test]
fn without_a_base_url_the_page_says_that_its_address_is_not_public() {
    let archive = TestArchive::bundled();
    assert_says(
        &archive.serve().page("/cite/dataset").text(),
        "no public address",
    );
}
