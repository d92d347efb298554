//! A synthetic archive in which every text tries to be more than text.

use serde_json::{Value, json};

use crate::support::TestArchive;

/// The name of the element, attribute, header or field that a text would add if it broke out.
pub const MARK: &str = "x-mark";
pub const LINK: &str = "https://example.org/\"'><x-mark>{}";
pub const FIGURE: &[u8] =
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0IEND<x-mark>";

/// For ids, names and settings, which may hold no control character.
pub fn line(word: &str) -> String {
    format!(
        "=1+1 <x-mark> \" x-mark=\"' x-mark='</script></title></textarea>]]>--><x-mark>&amp; }} \\ %41 #?/../ \u{202e}\u{ffff}{word}"
    )
}

pub fn lines(word: &str) -> String {
    format!(
        "{}\u{1b}[2J\u{7}\u{b}\u{7f}\u{9b}\u{2028}\t@A1\r\nx-mark: 1\nER  - \n}},\n-{word}",
        line(word)
    )
}

pub fn id() -> String {
    line("Id")
}

fn record(id: &str, quotation: &str) -> Value {
    let parts = line("Part").replace(['.', '"', '\''], "");
    json!({
        "id": id,
        "game": line("Game"),
        "type": lines("Type"),
        "location": format!("{}\n1.5, 2.5", lines("Region")),
        "date": if id == "plain" { lines("Date") } else { "1900".to_owned() },
        "ruleset": lines("Ruleset"),
        "rules": format!("Two rows of six holes {}. The mice move first.", lines("Rules")),
        "content": format!("“Two rows of {quotation} holes {}.” Tester 1901: 1. {}", lines("Quotation"), lines("Remark")),
        "confidence": lines("Confidence"),
        "ages": [lines("Age")],
        "genders": [lines("Gender")],
        "social_status": [lines("Status")],
        "spaces": [lines("Space")],
        "uncertainty": [lines("Doubt")],
        "sources": [
            {"text": format!("Tester, A. 1900. \"{parts}\u{1b}.\" Test}} & <x-mark> 1(<x-mark>): 1-2."), "url": LINK},
            {"text": lines("Source"), "url": "javascript://example.org/%0Aalert(1)"},
            {"text": "Test B", "url": "\u{1}javascript:alert(1)//https://"},
            {"text": "Test C", "url": "data:text/html,<x-mark>"},
            {"text": "Test D", "url": "//example.org"},
        ],
        "game_aliases": [lines("Alias")],
        "game_description": lines("About"),
        "extra": {lines("Heading"): lines("Own")},
    })
}

/// Small enough for its experiment to run in a debug build.
fn ruleset() -> String {
    // JSON leaves one character bare that TOML does not.
    let quoted = |text: String| json!(text).to_string().replace('\u{7f}', "\\u007f");
    let [id, game] = [id(), line("Game")].map(quoted);
    let [text, cats, mice] = ["Text", "Cats", "Mice"].map(|word| quoted(lines(word)));
    let words = quoted(line("Rules"));
    format!(
        r#"
evidence = {id}
game = {game}
family = "hunt"
labelled = {text}
sides = [{{ name = {cats}, piece = {cats} }}, {{ name = {mice}, piece = {mice}, pieces = {mice} }}]
notes = [{{ text = {text}, described.words = {words} }}]
rules.board.assumed = {{ value = {{ shape = "grid", columns = 4, rows = 2 }}, says = {text}, why = {text} }}
rules.hunters.described = {{ value = 1, says = {text}, words = {words} }}
rules.hunters.notes = [{{ text = {text} }}]
rules.prey.described = {{ value = 1, words = {words} }}
rules.prey.quoted = {{ says = {text}, unplayable = {text}, words = "Two rows" }}
rules.hunter-start.assumed = {{ value = ["a1"], why = {text} }}
rules.prey-start.assumed = {{ value = ["b1"], why = {text} }}
rules.first.described = {{ value = "hunters", words = {words} }}
rules.first.quoted = {{ value = "prey", words = "Two rows" }}
rules.first.emended = {{ value = "prey", why = {text} }}
rules.step.assumed = {{ value = "adjacent", why = {text} }}
rules.capture.assumed = {{ value = "hop", why = {text} }}
rules.hunters-win.assumed = {{ value = "all", why = {text} }}
rules.blocked-hunters.assumed = {{ value = "lose", why = {text} }}
rules.action-limit.assumed = {{ value = 3, why = {text} }}
unplayed.other = {{ title = {text}, topic = "end", why = {text}, described = {{ says = {text}, words = {words} }} }}
"#
    )
}

fn review() -> Vec<u8> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    let header = ["id", "clause", "verdict", "passages", "reviewer", "reason"];
    let row = [
        id(),
        line("Rules"),
        "differs".into(),
        line("Quotation"),
        lines("Reviewer"),
        lines("Reason"),
    ];
    sheet.write_record(header).unwrap();
    sheet.write_record(row).unwrap();
    sheet.into_inner().unwrap()
}

/// Not every file system takes such a name, so it is that of a file in a zip.
fn zipped(records: &Value) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let name = lines("File").replace("/../", "");
    zip.start_file(name, zip::write::SimpleFileOptions::default())
        .unwrap();
    serde_json::to_writer(&mut zip, records).unwrap();
    zip.finish().unwrap().into_inner()
}

pub fn tricky() -> TestArchive {
    let archive = TestArchive::empty();
    let (by, why) = (
        format!("--by={}", lines("By")),
        format!("--why={}", lines("Why")),
    );
    let signed = |command: &[&str]| archive.ok(&[command, &[&by, &why]].concat());
    let records = json!([
        record(&id(), "seven"),
        record("plain", "eight"),
        record(&line("Gone"), "nine")
    ]);
    let file = if cfg!(unix) {
        lines("File").replace('/', "")
    } else {
        "records.zip".to_owned()
    };
    for (name, bytes) in [
        (file.as_str(), zipped(&records)),
        ("rules.toml", ruleset().into()),
        ("review.csv", review()),
    ] {
        archive.write(name, bytes);
        signed(&["import", name]);
    }
    archive.write("figure.png", FIGURE);
    signed(&[
        "attach",
        &id(),
        "figure.png",
        "--caption",
        &lines("Caption"),
        "--credit",
        &lines("Credit"),
    ]);
    signed(&["correct", &id(), &format!("ruleset={}", lines("Corrected"))]);
    signed(&["withdraw", &line("Gone")]);
    let settings = ["title", "keeper", "licence"].map(|name| format!("{name}={}", line(name)));
    archive.ok(&[
        "settings",
        &settings[0],
        &settings[1],
        &settings[2],
        "base-url=https://example.org",
        &by,
    ]);
    archive
}
