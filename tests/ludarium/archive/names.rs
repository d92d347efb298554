//! Joining spellings, parting games, and works that only a quotation cites.

use serde_json::{Value, json};

use crate::support::{TestArchive, assert_lacks, assert_says, ids};

const BOOK: &str = "Tester, A. 1901. A Book of Mock Games. Nowhere: No Press.";
const MISTYPED: &str = "Tester, A. 1901. A Book of Mock Gamse. Nowhere: No Press.";

fn records() -> Value {
    json!([
        {"id": "T.1", "game": "Mockery", "source": BOOK},
        {"id": "T.2", "game": "Mockery", "source": BOOK, "content": "\"Words.\" Prober 1902: 3."},
        {"id": "T.3", "game": "mockery", "source": MISTYPED},
        {"id": "T.4", "game": "Mockerie", "source": "Prober, B. 1902. Not Real. Nowhere: No Press."},
        {"id": "T.5", "game": "Other", "content": "\"Words.\" Tester 1901: 4; Other and Prober 1902: 5."},
    ])
}

fn signed(archive: &TestArchive, command: &[&str]) -> Value {
    archive.json(&[command, &["--by", "Tester A", "--why", "A test"]].concat())
}

fn found(archive: &TestArchive, query: &str) -> String {
    ids(&archive.json(&["find", "--query", query])).join(" ")
}

#[test]
fn joined_spellings_have_one_page_until_that_is_undone() {
    let archive = TestArchive::holding(&records());
    let (server, alike) = (archive.serve(), archive.json(&["names"]));
    let offered = alike.as_array().unwrap().iter().map(|own| &own["spelling"]);
    assert_eq!(Vec::from_iter(offered), ["mockery", MISTYPED]);
    let old = &server.page("/evidence/T.3").attributes("h1 a", "href")[0];

    let change = signed(&archive, &["join", "game", "mockery", "Mockery"]);
    signed(&archive, &["join", "game", "Mockerie", "Mockery"]);
    assert_eq!(found(&archive, "game=mockery"), "T.1 T.2 T.3 T.4");
    assert_eq!(found(&archive, "q=mockerie&sort=id"), "T.1 T.2 T.3 T.4");
    assert_eq!(found(&archive, "game=mockery&as_of=2"), "T.1 T.2");
    let moved = server.get(old);
    assert_eq!(
        (moved.status, moved.header("location")),
        (301, "/games/mockery")
    );
    assert_eq!(server.json("/evidence/T.3.json")["game"], "mockery");
    archive.ok(&["publish", "site"]);
    let published = std::fs::read_to_string(archive.path("site/evidence/T.4.html")).unwrap();
    assert_says(&published, "games/mockery.html");

    signed(&archive, &["undo", &change["number"].to_string()]);
    assert_eq!(server.page(old).texts(".records .id"), ["T.3"]);
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn a_join_shows_no_name_that_was_suppressed() {
    let archive = TestArchive::holding(&records());
    signed(&archive, &["join", "game", "Other", "Mockerie"]);
    archive.ok(&["suppress", "T.4", "--by", "Tester A", "--why", "A test"]);
    let server = archive.curate();
    for page in ["/games", "/changes", "/edit/names", "/games/other"] {
        assert_lacks(&server.page(page).text(), "Mockerie");
    }
}

#[test]
fn a_cited_work_is_linked_only_if_no_other_has_its_author_and_year() {
    let archive = TestArchive::holding(&records());
    let server = archive.curate();
    assert_eq!(found(&archive, "source=Prober+1902"), "T.2 T.4");
    assert_eq!(found(&archive, "missing=source"), "T.5");
    let page = server.page("/evidence/T.5");
    assert_lacks(&page.text(), "names no source");
    let works = page.attributes(".unlisted a", "href");
    let headings = works.iter().flat_map(|own| server.page(own).texts("h1"));
    let headings = Vec::from_iter(headings);
    assert!(
        headings.len() == 2 && headings[0] != headings[1],
        "{headings:?}"
    );

    let signature = [("by", "Tester A"), ("why", "A test")];
    let fields = [&[("spelling", MISTYPED), ("name", BOOK)], &signature[..]].concat();
    assert_eq!(server.post("/edit/names/source", &fields).status, 303);
    assert_eq!(found(&archive, "source=Tester+1901"), "T.1 T.2 T.3 T.5");
    assert_says(&server.page("/edit/names").text(), "Part them again");
}

#[test]
fn a_parted_game_stays_so_after_an_import_and_can_be_undone() {
    let archive = TestArchive::holding(&records());
    let server = archive.curate();
    let form = server.page("/edit/games/mockery/part");
    assert_eq!(form.attributes("[name=id]", "value"), ["T.1", "T.2"]);
    let part = |ids: [&str; 2], name| {
        let fields = [
            ("id", ids[0]),
            ("id", ids[1]),
            ("name", name),
            ("by", "A"),
            ("why", "A test"),
        ];
        server.post("/edit/games/mockery/part", &fields)
    };
    assert_says(&part(["T.2", "T.5"], "New").text(), "not all of one game");
    assert_says(&part(["T.2"; 2], "Mockery").text(), "a name of its own");
    assert_eq!(part(["T.2"; 2], "New").header("location"), "/games/new");
    archive.import("again.json", records().to_string() + "\n");
    assert_eq!(found(&archive, "game=New"), "T.2");
    signed(&archive, &["undo", "3"]);
    assert_eq!(found(&archive, "game=Mockery"), "T.1 T.2");
}
