//! Each way in which a source's words can get into an archive has a marker word of its own.

use std::io::{Cursor, Read};

use serde_json::json;

use super::panchi;
use super::site::Site;
use crate::archive::PNG;
use crate::support::{PANCHI, TestArchive, assert_says};

const MARKERS: [&str; 12] = [
    "zqfirst",
    "zqcorrected",
    "zqconflict",
    "zqreason",
    "zqobject",
    "zqcaption",
    "zqreview",
    "zqanchor",
    "zqsays",
    "zqnote",
    "zqabsent",
    "Vasanth 2006",
];

const ASSUMED: [(&str, &str); 9] = [
    ("board", "{ shape = 'grid', columns = 4, rows = 2 }"),
    ("hunters", "1"),
    ("prey", "1"),
    ("hunter-start", "['a1']"),
    ("prey-start", "['b1']"),
    ("step", "'adjacent'"),
    ("capture", "'hop'"),
    ("hunters-win", "'all'"),
    ("blocked-hunters", "'lose'"),
];

fn records(last_word: &str) -> String {
    let content = format!(
        "Tester 1900: \"The zqanchor mice move first. Each side has 15 {last_word} dogs. Pieces capture by hopping.\""
    );
    let rules = "The cats move first. Each side has 14 dogs.";
    let object =
        json!({ "id": "object", "game": "Test Hunt", "content": "A zqobject board of clay." });
    json!([{ "id": "text", "game": "Test Hunt", "rules": rules, "content": content }, object])
        .to_string()
}

pub fn ruleset(id: &str, words: &str) -> String {
    format!(
        r#"
evidence = "{id}"
game = "Test Hunt"
family = "hunt"
sides = [{{ name = "Cats" }}, {{ name = "Mice" }}]
rules.first.described = {{ value = "hunters", words = "The cats move first" }}
rules.first.quoted = {{ value = "prey", words = "{words}", says = "The zqsays mice begin" }}
rules.first.notes = [{{ text = "It has zqnote." }}]
{}"#,
        ASSUMED
            .map(|(rule, value)| format!(
                "rules.{rule}.assumed = {{ value = {value}, why = 'A test.' }}\n"
            ))
            .concat()
    )
}

fn marked_archive() -> TestArchive {
    let archive = panchi();
    archive.import("records.json", records("zqfirst"));
    let corrected = "content=\"The zqanchor mice move first. Each side has 15 zqcorrected dogs.\"";
    archive.ok(&[
        "correct",
        "text",
        corrected,
        "--by",
        "Tester A",
        "--why",
        "The book has zqreason",
    ]);
    archive.import("later.json", records("zqconflict"));
    archive.import("text.toml", ruleset("text", "The zqanchor mice move first"));
    // Without its record a ruleset comes in only with pins, but it still says what the source says.
    let record = json!({"id": "absent", "game": "Test Hunt", "rules": "The cats move first.", "content": "\"The mice go first.\""});
    let elsewhere = TestArchive::holding(&json!([record]));
    let file = ruleset("absent", "The mice go first").replace("zqsays", "zqabsent");
    elsewhere.write("absent.toml", file);
    let pinned = elsewhere.ok(&["ruleset", "anchor", "absent.toml"]);
    archive.import("absent.toml", pinned);
    archive.import("reviews.csv", "id,clause,verdict,reason,passages,reviewer,game\ntext,The cats move first.,unattested,It has zqreview,,Tester A,\n");
    archive.write("figure.png", PNG);
    archive.ok(&[
        "attach",
        "text",
        "figure.png",
        "--caption",
        "The zqcaption board",
        "--credit",
        "Tester A",
        "--by",
        "Tester A",
        "--why",
        "A test",
    ]);
    archive.ok(&["settings", "base-url=https://games.example"]);
    archive
}

/// The text of every file, and of every member of those that are zips.
pub fn all_text(site: &Site) -> Vec<(String, String)> {
    let mut texts = Vec::new();
    for (file, bytes) in &site.files {
        texts.push((file.clone(), site.read(file)));
        if bytes.starts_with(b"PK") {
            let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
            for member in 0..zip.len() {
                let mut bytes = Vec::new();
                let mut member = zip.by_index(member).unwrap();
                member.read_to_end(&mut bytes).unwrap();
                let text = String::from_utf8_lossy(&bytes).into_owned();
                texts.push((format!("{file}, unzipped"), text));
            }
        }
    }
    texts
}

pub fn files_with<'a>(texts: &'a [(String, String)], words: &str) -> Vec<&'a str> {
    texts
        .iter()
        .filter(|(_, text)| text.contains(words))
        .map(|(file, _)| file.as_str())
        .collect()
}

#[test]
fn without_quotations_no_file_has_a_word_or_figure_of_a_source_and_the_verdicts_remain() {
    let archive = marked_archive();
    let whole = Site::publish(&archive, &[]);
    let texts = all_text(&whole);
    for marker in MARKERS {
        assert!(
            !files_with(&texts, marker).is_empty(),
            "the whole site should have {marker}"
        );
    }
    assert!(files_with(&texts, "zqobject").contains(&"evidence.xlsx, unzipped"));
    assert_eq!(whole.files["figures/1.png"], PNG);
    whole.assert_whole();

    // Into the same folder, where the whole site must leave nothing behind.
    let site = Site::publish(&archive, &["--without-quotations"]);
    let texts = all_text(&site);
    for marker in MARKERS {
        assert_eq!(files_with(&texts, marker), [""; 0], "{marker}");
    }
    assert!(!site.files.values().any(|bytes| bytes == PNG));
    site.assert_whole();

    assert_says(&site.read("evidence/text.html"), "Left out of this edition");
    assert_says(&site.read("evidence/object.html"), "records.json");
    let rows = site.texts("compare/text.html", "tr").join("\n");
    assert_says(&rows, "unattested reviewThe cats move first.");
    assert_says(&rows, "differs suggestionEach side has 14 dogs.");
    let rules = site.texts(&format!("compare/{PANCHI}.html"), "tr");
    assert!(
        rules
            .iter()
            .any(|rule| rule.contains("differs") && rule.contains("1, 5 or 7")),
        "{rules:?}"
    );
    assert!(site.files.contains_key("play/absent.svg"));

    archive.ok(&["verify"]);
    assert_says(&archive.ok(&["export", "--format", "csv"]), "zqcorrected");
}
