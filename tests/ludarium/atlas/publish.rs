use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use super::site::Site;
use super::{files_in, panchi, scattered};
use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says, ids};

fn records(ids: &[&str]) -> Value {
    ids.iter()
        .map(|id| json!({ "id": id, "game": "Test Holes" }))
        .collect()
}

#[test]
fn a_site_has_every_page_of_its_rulesets() {
    let archive = panchi();
    let file = include_str!("../../../evidence/rulesets/panchi.toml");
    std::fs::create_dir(archive.path("copies")).unwrap();
    for number in 0..19 {
        let copy = format!("id = \"page-{number}\"\n{file}");
        archive.write(&format!("copies/{number}.toml"), copy);
    }
    archive.ok(&["import", "copies"]);
    let site = Site::publish(&archive, &[]);
    site.assert_whole();
    let (mut next, mut listed) = (Some("play.html".to_owned()), 0);
    while let Some(file) = next {
        listed += site.texts(&file, ".shelf b").len();
        next = site.links(&file, "[rel=next]").pop().map(|(file, _)| file);
    }
    let all = archive.json(&["ruleset", "list"]);
    assert_eq!(listed, all.as_array().unwrap().len());
    assert_says(&site.texts("play/page-2.html", "h1").concat(), "Panchi");
}

#[test]
fn a_site_has_all_its_parts_and_no_broken_link() {
    let archive = panchi();
    archive.import("records.json", scattered().to_string());
    archive.ok(&[
        "correct",
        "north",
        "date=1851",
        "--by",
        "Tester A",
        "--why",
        "A test",
    ]);
    archive.ok(&["withdraw", "nowhere", "--by", "Tester A", "--why", "A test"]);
    let site = Site::publish(&archive, &[]);
    site.assert_whole();

    for (file, words) in [
        (
            format!("evidence/{PANCHI}.html"),
            "Seven cowries used as dice",
        ),
        (
            format!("evidence/{PANCHI}.csv"),
            "Seven cowries used as dice",
        ),
        (format!("compare/{PANCHI}.html"), "requiring 1, 5, or 7"),
        (format!("play/{PANCHI}.svg"), "<svg"),
        ("evidence/north/revisions/1.html".into(), "1850"),
        ("games/panchi.html".into(), PANCHI),
        ("sources.html".into(), "Vasantha"),
        ("map.html".into(), "evidence/well-1.html"),
        ("map.svg".into(), "Natural Earth"),
        ("timeline.html".into(), "3100–2900 BCE"),
        ("static/vendor/world-atlas/LICENSE".into(), "Copyright"),
    ] {
        assert_says(&site.read(&file), words);
    }
    for page in ["index.html".to_owned(), format!("play/{PANCHI}.html")] {
        assert_says(
            &site.texts(&page, ".needs-program:not([hidden])").concat(),
            "needs the Ludarium program",
        );
    }
    let exported: Value = serde_json::from_str(&site.read("evidence.json")).unwrap();
    assert_eq!(exported, archive.json(&["export", "--format", "json"]));
    assert!(
        !ids(&exported).contains(&"nowhere")
            && !site.files.keys().any(|file| file.contains("nowhere"))
    );
    for (file, _) in site
        .files
        .iter()
        .filter(|(file, _)| !file.starts_with("static/"))
    {
        for unwanted in ["localhost", "http:///", "data-live", "type=\"module\""] {
            assert!(!site.read(file).contains(unwanted), "{file} has {unwanted}");
        }
    }
}

#[test]
fn any_id_gets_a_file_of_its_own_that_is_safe_on_any_system() {
    let long = "long".repeat(45);
    let odd = [
        "a", "A", "a.html", "a.json", "a.", "..", "../up", "CON", "lpt1.txt", "_x", "a b?#%",
        "c:\\d", "象棋", "é", "e", "<i>", "index", &long,
    ];
    let archive = TestArchive::holding(&records(&odd));
    let site = Site::publish(&archive, &[]);
    site.assert_whole();

    let safe = Regex::new("^[a-z0-9]([a-z0-9._-]{0,98}[a-z0-9])?$").unwrap();
    let device = Regex::new(r"^(con|prn|aux|nul|com\d|lpt\d)(\.|$)").unwrap();
    let names = site
        .files
        .keys()
        .map(|file| file.to_lowercase())
        .collect_vec();
    assert!(names.iter().all_unique());
    assert_eq!(
        names
            .iter()
            .flat_map(|file| file.split('/'))
            .find(|name| !safe.is_match(name) || device.is_match(name)),
        None
    );

    let pages = site.links("evidence.html", ".records a");
    let shown = pages
        .iter()
        .flat_map(|(file, _)| site.texts(file, ".kicker bdi"));
    assert_eq!(
        shown.sorted().collect_vec(),
        odd.into_iter().sorted().collect_vec()
    );
}

#[test]
fn long_lists_keep_their_pages_and_citations_come_with_a_base_url() {
    let many = (1..=26).map(|number| format!("r{number}")).collect_vec();
    let archive = TestArchive::holding(&records(&many.iter().map(String::as_str).collect_vec()));
    archive.ok(&["settings", "base-url=https://games.example"]);
    let site = Site::publish(&archive, &[]);
    site.assert_whole();
    assert_eq!(
        site.links("games/test-holes/page-2.html", ".records a")[0].0,
        "evidence/r26.html"
    );
    let (bibtex, _) = &site.links("cite/evidence/r1.html", "a[download]")[0];
    assert_says(
        &site.read(bibtex),
        "https://games.example/evidence/r1/revisions/1",
    );
    assert_says(&site.read("evidence/r1/revisions/1.html"), "r1");
    let (cited, _) = &site.links("evidence/r1.html", "link[rel=cite-as]")[0];
    assert_says(&site.read(bibtex), cited.trim_end_matches("/index.html"));
    assert_says(&site.read(cited), "r1");
}

#[test]
fn a_folder_of_someone_elses_is_refused_and_left_as_it_is() {
    let archive = TestArchive::holding(&records(&["a"]));
    archive.write("site/index.html", "my own");
    assert_says(&archive.fails(&["publish", "site"]), "did not write");
    archive.write("site/ludarium-files.txt", "index.html\n");
    assert_says(&archive.fails(&["publish", "site"]), "did not write");
    assert_eq!(
        files_in(&archive.path("site")).into_values().collect_vec(),
        [&b"my own"[..], b"index.html\n"]
    );
    assert_says(
        &archive.fails(&["publish", "site/index.html"]),
        "Cannot write site/index.html",
    );
}

#[test]
fn publishing_again_replaces_the_earlier_site_and_keeps_what_the_keeper_added() {
    let archive = TestArchive::holding(&records(&["kept", "dropped"]));
    let first = Site::publish(&archive, &[]);
    assert!(
        first.files == Site::publish(&archive, &[]).files,
        "the same archive gives the same site"
    );

    archive.write("site/CNAME", "games.example");
    archive.write("site/evidence/new.html", "my own");
    archive.ok(&["withdraw", "dropped", "--by", "Tester A", "--why", "A test"]);
    archive.import("more.json", records(&["new"]).to_string());
    assert_says(
        &archive.fails(&["publish", "site"]),
        "new.html was not written by",
    );
    assert!(archive.path("site/evidence/dropped.html").exists());

    std::fs::remove_file(archive.path("site/evidence/new.html")).unwrap();
    let site = Site::publish(&archive, &[]);
    assert_eq!(site.read("CNAME"), "games.example");
    assert_lacks(&site.files.keys().join(" "), "dropped");
    assert!(!archive.path("site/evidence/dropped").exists());

    archive.write(
        "site/ludarium-files.txt",
        site.read("ludarium-files.txt") + "../more.json\n",
    );
    archive.fails(&["publish", "site"]);
    assert!(archive.path("more.json").exists());
}
