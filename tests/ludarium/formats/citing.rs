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
    assert_says(
        &permanent(&server, &page),
        &format!("/evidence/{PANCHI}/revisions/2-"),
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
            "Records from Test Archive (game: Panchi)",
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
fn a_querys_citation_gives_its_conditions_and_its_sources_come_as_one_file() {
    let archive = public();
    let rows = "id,game,type,date,source,source_urls\n\
        A,Pits,Find,1850,\"Roe, Anna and Doe, Ben. 1950. Pits. Leeds: Hill.\",https://example.org/pits\n\
        B,Pits,Text,1860,\"Doe, B. 1900. Seeds. Leeds: Hill.\",\n\
        C,Pits,Text,1870,\"Doe, B. 1900. Seeds. Leeds: Hill.\",\n";
    archive.import("pits.csv", rows);
    let server = archive.serve();
    let query = "q=pits&type=Find&type=Text&from=1800&to=1900";
    assert_says(
        &server
            .page(&format!("/cite/dataset?{query}"))
            .texts(".citation")[0],
        "(words: pits; type: Find or Text; dated between 1800 and 1900)",
    );
    let page = server.page(&format!("/bibliography?{query}"));
    assert_says(&page.text(), "2 works, cited by 3 records");
    let files = page.attributes("a[download]", "href");
    for (file, format) in files.iter().zip(["bibtex", "ris", "csl-json"]) {
        let written = archive.ok(&["bibliography", "--query", query, "--format", format]);
        assert_eq!(server.page(file).body(), written);
    }
    let items = server.json(&files[2]);
    assert_eq!(items.as_array().unwrap().len(), 2);
    assert_eq!(
        [&items[0]["title"], &items[1]["URL"]],
        ["Seeds", "https://example.org/pits"]
    );

    // Version 0.1.0 counted three authors here, and its address of the source says so.
    let slug = items[1]["id"].as_str().unwrap();
    let earlier = slug.replace("roe-and-doe", "roe-et-al");
    assert_eq!(
        server
            .get(&format!("/sources/{earlier}"))
            .header("location"),
        format!("/sources/{slug}")
    );
    assert_eq!(
        server.json(&format!("/evidence.json?source={earlier}"))[0]["id"],
        "A"
    );
    assert_says(
        &server.page(&format!("/cite/sources/{earlier}.bib")).body(),
        "Pits",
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
    assert_says(
        linked["url"].as_str().unwrap(),
        &format!("{BASE}/evidence/{PANCHI}/revisions/1-"),
    );
    assert_eq!(linked["spatialCoverage"][0]["geo"]["latitude"], 12.295811);
}

#[test]
fn without_a_base_url_no_citation_holds_the_address_that_the_visitor_used() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    assert_says(&server.page("/cite/dataset").text(), "no public address");
    let paths = "/ /evidence/ID /cite/evidence/ID /cite/evidence/ID.bib /cite/play/ID.ris \
                 /cite/dataset.csl.json?game=panchi /map.svg /evidence.xlsx /evidence.zip";
    for path in paths.replace("ID", PANCHI).split(' ') {
        let reply = server.send(
            "GET",
            path,
            &[("x-forwarded-host", "elsewhere.example")],
            b"",
        );
        assert_eq!(reply.status, 200, "{path}");
        let mut text = reply.body();
        if let Ok(mut zip) = zip::ZipArchive::new(std::io::Cursor::new(reply.bytes)) {
            for index in 0..zip.len() {
                text += &std::io::read_to_string(zip.by_index(index).unwrap()).unwrap();
            }
        }
        assert_lacks(&text, "127.0.0.1");
        assert_lacks(&text, "elsewhere.example");
    }
}

fn correct(archive: &TestArchive, field: &str) {
    archive.ok(&[
        "correct", PANCHI, field, "--by", "Tester A", "--why", "A test",
    ]);
}

#[test]
fn an_old_revision_keeps_its_links_its_tabs_and_its_citation_files() {
    let archive = public();
    let server = archive.serve();
    let cite = server.page(&format!("/cite/evidence/{PANCHI}"));
    let files = cite.attributes("a[download]", "href");
    let cite_source = cite.attributes(".bibliography a", "href").remove(0);
    let source = permanent(&server, &cite_source);
    correct(&archive, "game=Test Game");
    correct(&archive, "source=Tester, A. 1900. A Test. Place: Press.");

    assert_says(&server.page(&files[0]).body(), "Revision 1");
    assert_says(&server.page(&cite_source).text(), "Maharaja's Games");
    for (path, revision) in [(source.as_str(), 2), ("/games/panchi", 1)] {
        let links = server.page(path).attributes("main li a", "href");
        assert_eq!(links[0], format!("/evidence/{PANCHI}/revisions/{revision}"));
        assert_eq!(server.get(&format!("{path}.csv")).status, 410);
    }
    assert_eq!(server.get("/sources/nobody-00000000").status, 404);

    let old = server.page(&format!("/evidence/{PANCHI}/revisions/1"));
    assert_says(&old.texts(".tabs a")[1], "latest revision");
    let tab = old.attributes(".tabs a", "href").pop().unwrap();
    assert_says(&server.page(&tab).texts(".citation")[0], "revision 1");
}

#[test]
fn after_a_restore_a_cited_address_never_gives_another_state_of_the_same_number() {
    let archive = public();
    archive.ok(&["backup", "backup.db"]);
    let cited = |server: &Server| {
        ["/cite/dataset", &format!("/cite/evidence/{PANCHI}")].map(|page| permanent(server, page))
    };
    let kept = cited(&archive.serve());
    correct(&archive, "confidence=50");
    let lost = cited(&archive.serve());

    let restored = TestArchive::of_file(&std::fs::read(archive.path("backup.db")).unwrap());
    correct(&restored, "confidence=60");
    let server = restored.serve();
    for (kept, lost) in kept.iter().zip(&lost) {
        server.page(kept);
        let refusal = server.get(lost);
        assert_eq!(refusal.status, 404);
        assert_says(&refusal.text(), "does not have the state");
        server.page(lost.rsplit_once('-').unwrap().0);
    }
    assert_says(
        &restored.fails(&["export", "--query", &lost[0]]),
        "does not have the state",
    );
}

#[test]
fn a_curator_sets_in_the_browser_what_citations_say_of_the_archive() {
    let archive = TestArchive::holding(&serde_json::json!([{"id": "T.1", "game": "Test"}]));
    let server = archive.curate();
    assert_says(&server.page("/edit").body(), "/edit/settings");
    let form = |address| {
        [
            ("title", "Test games"),
            ("keeper", "Test Keeper"),
            ("base-url", address),
            ("by", "Tester A"),
        ]
    };
    let refused = server.post("/edit/settings", &form("no address"));
    assert_eq!(refused.status, 400);
    assert_says(&refused.body(), "Test Keeper");
    let stored = server.post("/edit/settings", &form("https://games.example/"));
    assert_eq!(stored.status, 303);
    let shown = server
        .page("/edit/settings")
        .attributes("[name=keeper]", "value");
    assert_eq!(shown, ["Test Keeper"]);
    let cited = server.page("/cite/evidence/T.1").text();
    for words in [
        "Test games",
        "Test Keeper",
        "https://games.example/evidence",
    ] {
        assert_says(&cited, words);
    }
}
