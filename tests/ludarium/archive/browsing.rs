use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says, ids};

#[test]
fn the_home_page_leads_to_a_comparison_and_a_game_in_one_click() {
    let links = TestArchive::bundled()
        .serve()
        .page("/")
        .attributes("main a", "href");
    for link in [
        format!("/compare/{PANCHI}"),
        format!("/play/{PANCHI}"),
        "/evidence.csv".into(),
    ] {
        assert!(links.contains(&link), "{link} is not among {links:?}");
    }
}

#[test]
fn the_home_page_leads_to_what_is_new_with_no_more_entries_than_the_first_release() {
    let archive = TestArchive::bundled();
    archive.import("more.csv", "id,game\nT.1,Mock\nT.2,Mock\n");
    let page = archive.curate().page("/");
    assert!(page.texts("main :is(a, button, input, select)").len() <= 28);
    assert_eq!(page.texts(".masthead nav a").len(), 9);
    let links = page.attributes("main a", "href");
    for link in ["/table", "/selections", "/edit/editor"] {
        assert!(links.contains(&link.to_owned()), "{link}");
    }
}

#[test]
fn a_refused_year_is_called_by_its_box() {
    let refused = TestArchive::bundled().serve().get("/evidence?from=soon");
    assert_says(&refused.text(), "“From year” cannot be “soon”");
}

#[test]
fn a_record_shows_where_it_came_from_and_its_original_text() {
    let page = TestArchive::bundled()
        .serve()
        .page(&format!("/evidence/{PANCHI}"));
    assert_says(&page.text(), "panchi.txt, line");
    assert_says(&page.texts("pre").concat(), "Social status Elite, Royalty");
}

#[test]
fn every_link_on_the_browsing_pages_leads_somewhere() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let record = format!("/evidence/{PANCHI}");
    let source = server
        .page(&record)
        .attributes(".bibliography a", "href")
        .remove(0);
    let pages = [
        "/",
        "/about",
        "/evidence",
        &record,
        "/games",
        "/games/panchi",
        "/sources",
        &source,
        "/changes",
    ];
    let links: BTreeSet<String> = pages
        .iter()
        .flat_map(|path| server.page(path).attributes("[href^='/']", "href"))
        .collect();
    for expected in [
        "/games/panchi",
        "/evidence?status=Royalty",
        "/evidence?type=Rules+text",
        &record,
    ] {
        assert!(links.contains(expected), "{expected}");
    }
    for link in links {
        let status = server.get(link.split('#').next().unwrap()).status;
        assert!(matches!(status, 200 | 303), "{link} gives {status}");
    }
}

#[test]
fn any_id_and_any_game_name_has_an_address_of_its_own() {
    let names = [
        "a/b", "x", "x.json", "x.excel", "..", "50% ?#", "~", "象棋", "Go", "GO", "Gó", "<b>&\"'",
    ];
    let archive = TestArchive::holding(
        &names
            .iter()
            .map(|name| json!({"id": name, "game": name}))
            .collect(),
    );
    let server = archive.serve();
    let mut seen = BTreeSet::new();
    for link in server.page("/evidence").attributes(".records a", "href") {
        let record = server.json(&format!("{link}.json"));
        let page = server.page(&link);
        assert_eq!(page.texts("h1"), [record["game"].as_str().unwrap()]);
        let game = server.json(&format!("{}.json", page.attributes("h1 a", "href")[0]));
        assert_eq!(game["records"], json!([record["id"]]));
        assert_eq!(
            server.page(&format!("{link}.csv")).header("content-type"),
            "text/csv; charset=utf-8"
        );
        server.page(&format!("{link}/history"));
        seen.insert(record["id"].as_str().unwrap().to_owned());
    }
    assert_eq!(seen, names.map(str::to_owned).into());
}

#[test]
fn imported_text_stays_text_and_only_web_links_are_links() {
    let markup = "<script>alert(1)</script>";
    let source = json!({"text": markup, "url": "javascript:alert(1)"});
    let archive = TestArchive::holding(
        &json!([{"id": "T.1", "game": markup, "rules": markup, "content": markup, "sources": [source]}]),
    );
    let server = archive.serve();
    let source = server
        .page("/sources")
        .attributes("main a", "href")
        .remove(0);
    for path in [
        "/",
        "/evidence",
        "/evidence?q=alert",
        "/evidence/T.1",
        "/games",
        "/sources",
        &source,
    ] {
        let page = server.page(path);
        assert_lacks(&page.body(), "<script>alert");
        assert!(page.attributes("[href^=javascript]", "href").is_empty());
        assert_says(page.header("content-security-policy"), "default-src 'none'");
    }
}

#[test]
fn a_game_is_exported_from_its_page_and_by_the_command() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let download = server.page("/games/panchi.csv");
    assert_says(download.header("content-disposition"), "panchi.csv");
    assert_eq!(
        download.body(),
        archive.ok(&["export", "--format", "csv", "--game", "Panchi"])
    );
    assert_eq!(ids(&server.json("/evidence.json?game=panchi")), [PANCHI]);
    assert_eq!(
        server.get("/games/Panchi").header("location"),
        "/games/panchi"
    );
}

#[test]
fn data_comes_with_etags_and_answers_head() {
    let archive = TestArchive::holding(&json!([{"id": "T.1", "game": "Test Game"}]));
    let server = archive.serve();
    let head = server.send("HEAD", "/evidence.json", &[], b"");
    assert_eq!((head.status, head.bytes.len()), (200, 0));
    let known = [("if-none-match", head.header("etag"))];
    assert_eq!(
        server.send("GET", "/evidence.json", &known, b"").status,
        304
    );
    archive.import("more.csv", "id,game\nT.2,Test Game\n");
    assert_eq!(
        server.send("GET", "/evidence.json", &known, b"").status,
        200
    );
}

#[test]
fn errors_are_pages_for_people_and_json_for_programs() {
    let archive = TestArchive::empty();
    let server = archive.serve();
    let page = server.get("/evidence/T.9");
    assert_eq!(page.status, 404);
    assert_says(&page.text(), "no record with the id “T.9”");
    for path in ["/evidence/T.9.json", "/nowhere.json"] {
        assert_eq!(server.get(path).json()["status"], 404);
    }
    assert_says(
        &server.get("/figures/one").text(),
        "no page at this address",
    );
}

#[test]
fn whoever_came_with_the_secret_may_look_around_before_giving_a_name() {
    let archive = TestArchive::bundled();
    let mut server = archive.curate();
    server.cookie.clear();
    let offered = |server: &crate::support::Server, path| {
        server
            .page(path)
            .attributes("[name=secret]", "value")
            .concat()
    };
    assert_eq!(server.page("/?secret=0123").header("set-cookie"), "");
    assert_eq!(offered(&server, "/"), "");
    let opened = server.page(&format!("/?secret={}", server.secret));
    let cookie = opened.header("set-cookie").split(';').next().unwrap();
    server.cookie = cookie.to_owned();
    for path in ["/", "/edit"] {
        assert_eq!(offered(&server, path), server.secret);
    }
    assert_eq!(server.get("/edit/new").status, 403);
}

#[test]
fn a_new_archives_home_page_takes_the_database_from_its_curator_only() {
    let archive = TestArchive::bundled();
    let upload = "#start form[action='/edit/upload']";
    let visited = archive.serve().page("/?secret=guess");
    assert_says(&visited.text(), "database.zip");
    assert!(visited.texts("form[method=post]").is_empty());
    let mut curated = archive.curate();
    assert_eq!(curated.page("/").texts(upload).len(), 1);
    let cookie = std::mem::take(&mut curated.cookie);
    let invited = curated.page(&format!("/?secret={}", curated.secret));
    let secret = &invited.attributes(&format!("{upload} [name=secret]"), "value")[0];
    let fields = [("secret", secret.as_str()), ("by", "Tester B")];
    let preview = curated.upload("/edit/upload", &fields, "more.csv", b"id,game\nT.1,Mock\n");
    assert_eq!(
        preview.attributes("#confirm [name=by]", "value"),
        ["Tester B"]
    );
    assert!(!preview.header("set-cookie").is_empty());
    curated.cookie = cookie;
    archive.import("more.csv", "id,game\nT.1,Mock\n");
    assert!(curated.page("/").texts("#start").is_empty());
}
