//! A site of some records only, and a site of very many.

use std::io::{Cursor, Read};

use serde_json::{Value, json};

use super::panchi;
use super::quotations::{all_text, files_with, ruleset};
use super::site::Site;
use crate::archive::PNG;
use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says, ids};

const BASE: &str = "https://games.example/paper";
const RULES: &str = "The cats move first. Each side has fourteen dogs, and they are put on the points of the two outer rows before play begins.";

fn record(id: &str, game: &str, kind: &str) -> Value {
    json!({
        "id": id, "game": game, "type": kind, "rules": RULES, "location": "30, 31", "date": "1900",
        "content": format!("\"The mice move first, as {id} says. Each side has 15 dogs.\""),
        "sources": [format!("Tester, A. 1900. On {game}. Place: Press.")],
    })
}

fn signed(archive: &TestArchive, words: &[&str], why: &str) {
    archive.ok(&[words, &["--by", "Tester A", "--why", why]].concat());
}

/// Seven records of the type Chosen, each with its own game, source and ruleset. All that is another's has “zq” in it.
fn paper() -> TestArchive {
    let archive = panchi();
    let chosen = (1..=7).map(|n| record(&format!("r{n}"), &format!("Hunt {n}"), "Chosen"));
    let others = [
        record("zqsame", "Hunt 1", "Other"),
        record("zqother", "Zqgame", "Other"),
    ];
    let all: Value = chosen.chain(others).collect();
    archive.import("records.json", all.to_string());
    let words = "The mice move first";
    for id in (1..=7).map(|n| format!("r{n}")).chain(["zqother".into()]) {
        let text = ruleset(&id, words).replace("zq", "");
        archive.write(
            &format!("rules/{id}.toml"),
            text.replace("\"other\"", "\"zqother\""),
        );
    }
    archive.ok(&["import", "rules"]);
    signed(&archive, &["correct", "r1", "date=1901"], "A test");
    archive.write("figure.png", PNG);
    for (id, caption) in [("r2", "A board"), ("zqother", "Zqcaption")] {
        let words = [
            "attach",
            id,
            "figure.png",
            "--caption",
            caption,
            "--credit",
            "Tester A",
        ];
        signed(&archive, &words, caption);
    }
    archive.ok(&["settings", &format!("base-url={BASE}")]);
    signed(&archive, &["correct", "zqsame", "date=1902"], "Zqreason");
    archive
}

fn assert_no_other_record(site: &Site) {
    let texts = all_text(site);
    for marker in [
        "zqsame",
        "zqother",
        "Zqgame",
        "Zqcaption",
        "Zqreason",
        PANCHI,
        "Vasantha",
    ] {
        assert_eq!(files_with(&texts, marker), [""; 0], "{marker}");
    }
}

/// The page that a plain host gives for the permanent address on a page to cite from.
fn at_cited_address(site: &Site, page: &str) -> String {
    let address = site.texts(page, "a.hash").remove(0);
    let path = address
        .strip_prefix(BASE)
        .unwrap()
        .split('?')
        .next()
        .unwrap();
    format!("{}/index.html", &path[1..])
}

#[test]
fn a_supplement_has_its_records_with_all_that_is_theirs_and_nothing_of_any_other() {
    let archive = paper();
    let site = Site::publish(&archive, &["--query", "type=Chosen"]);
    site.assert_whole();
    assert_no_other_record(&site);
    assert!(site.files.len() < 300, "{} files", site.files.len());

    let exported: Value = serde_json::from_str(&site.read("evidence.json")).unwrap();
    assert_eq!(exported, archive.json(&["export", "--type", "Chosen"]));
    assert_eq!(site.files["figures/1.png"], PNG);
    assert_says(&site.read("compare/r3.html"), "differs");
    assert_says(&site.read("games/hunt-1.html"), "1 record");
    assert_eq!(site.read("bibliography.bib").matches("@book").count(), 7);
    archive.write("again.toml", site.read("play/r3.toml"));
    archive.ok(&["ruleset", "check", "again.toml"]);

    let coauthor = TestArchive::empty();
    coauthor.import("paper.bundle.zip", &site.files["evidence.bundle.zip"]);
    assert_eq!(ids(&coauthor.json(&["export"])), ids(&exported));

    let cited = site.texts("cite/dataset.html", ".citation").remove(0);
    assert_says(&cited, "(type: Chosen)");
    let address = cited.rsplit(' ').next().unwrap();
    assert_eq!(ids(&archive.json(&["export", "--query", address])).len(), 7);

    let source = site
        .links("cite/evidence/r1.html", ".bibliography a")
        .remove(0)
        .0;
    for (page, words) in [
        ("cite/evidence/r1.html", "1901"),
        (
            "cite/evidence/r1/revision-1.html",
            "This is revision 1 of 2",
        ),
        ("cite/play/r1.html", "Playing needs"),
        ("cite/dataset.html", "7 records"),
        (&source, "On Hunt 1"),
    ] {
        assert_says(&site.read(&at_cited_address(&site, page)), words);
    }

    let bare = Site::publish(&archive, &["--type", "Chosen", "--without-quotations"]);
    bare.assert_whole();
    assert_no_other_record(&bare);
    assert_eq!(files_with(&all_text(&bare), "Each side has 15"), [""; 0]);
}

#[test]
fn a_query_that_finds_nothing_or_asks_for_the_past_publishes_nothing() {
    let archive = panchi();
    for (query, words) in [
        ("q=zebra", "nothing to publish"),
        ("game=Panchy", "Check the spelling"),
        ("as_of=2", "as it is now"),
    ] {
        assert_says(
            &archive.fails(&["publish", "site", "--query", query]),
            words,
        );
    }
    assert!(!archive.path("site").exists());
}

#[test]
fn only_a_curator_gets_the_same_supplement_as_a_zip() {
    let archive = panchi();
    archive.import(
        "other.json",
        json!([record("zqother", "Zqgame", "Other")]).to_string(),
    );
    let server = archive.curate();
    let button = server
        .page("/evidence?game=panchi")
        .attributes("a[href^='/edit/supplement']", "href");
    assert_says(&server.page(&button[0]).text(), "1 record");
    let address = "/edit/supplement.zip?game=panchi";
    let mut zip = zip::ZipArchive::new(Cursor::new(server.page(address).bytes)).unwrap();
    let mut site = Site::publish(&archive, &["--game", "panchi"]);
    site.files.remove("ludarium-files.txt");
    assert_eq!(zip.len(), site.files.len());
    for (file, bytes) in site
        .files
        .iter()
        .filter(|(_, bytes)| !bytes.starts_with(b"PK"))
    {
        let mut zipped = Vec::new();
        let mut member = zip.by_name(&format!("supplement/{file}")).unwrap();
        member.read_to_end(&mut zipped).unwrap();
        assert!(zipped == *bytes, "{file}");
    }
    assert_lacks(&server.log(), "/static/");
    assert_eq!(server.get("/edit/supplement.zip?q=zebra").status, 400);
    assert_eq!(server.send("GET", address, &[], b"").status, 403);
}

#[test]
fn a_site_of_many_records_is_lean_and_still_citable() {
    let archive = panchi();
    let find = |n| json!({"id": format!("r{n}"), "game": "Test Holes", "type": "Artifact", "rules": "Two rows."});
    archive.import(
        "finds.json",
        (1..=100).map(find).collect::<Value>().to_string(),
    );
    signed(&archive, &["correct", "r2", "date=1901"], "A test");
    archive.ok(&["settings", &format!("base-url={BASE}")]);
    let site = Site::publish(&archive, &[]);
    site.assert_whole();

    for file in [
        "evidence/r1.csv",
        "evidence/r1/history.html",
        "cite/evidence/r1.html",
    ] {
        assert!(!site.files.contains_key(file), "{file}");
    }
    let cited = site
        .texts("evidence/r1.html", "#cite + .citation")
        .remove(0);
    let forward = format!(
        "{}/index.html",
        cited.split_once(&format!("{BASE}/")).unwrap().1
    );
    assert_eq!(site.links(&forward, "a")[0].0, "evidence/r1.html");
    assert_says(
        &site.texts("evidence/r2/revisions/1.html", ".citation")[0],
        "revision 1",
    );
    assert_says(&site.read("evidence/r2/history.html"), "A test");
    assert_says(
        &site.read(&format!("compare/{PANCHI}.html")),
        "requiring 1, 5, or 7",
    );
    assert_says(&site.read(&format!("play/{PANCHI}.toml")), "family");
}

#[test]
fn the_supplement_of_a_private_selection_has_neither_its_name_nor_its_notes() {
    let archive = panchi();
    archive.import(
        "other.json",
        json!([record("zqother", "Zqgame", "Other")]).to_string(),
    );
    archive.ok(&["selection", "add", "zqpaper", PANCHI, "--note", "A zqdoubt"]);
    let site = Site::publish(&archive, &["--query", "selection=zqpaper"]);
    site.assert_whole();
    let texts = all_text(&site);
    for marker in ["zqpaper", "zqdoubt", "zqother"] {
        assert_eq!(files_with(&texts, marker), [""; 0], "{marker}");
    }
    let cited = site.texts("cite/dataset.html", ".citation").remove(0);
    assert_says(&cited, "(Selected records)");
    let address = cited.rsplit(' ').next().unwrap().trim_end_matches('.');
    assert_eq!(
        ids(&archive.json(&["export", "--query", address])),
        [PANCHI]
    );
}
