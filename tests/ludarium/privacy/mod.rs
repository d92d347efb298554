//! What must not get out. Each field has a canary, a word of its own, which is then looked for everywhere.

mod everywhere;
mod figures;
mod publishing;
mod suppressing;
mod withdrawing;

use serde_json::{Value, json};

use crate::support::TestArchive;

const WHY: &str = "Asked for";

/// Each field with its canaries. The last of the location's and of the date's are only derived from them.
const CANARIES: [(&str, &[&str]); 18] = [
    ("game", &["zqgame"]),
    ("type", &["zqtype"]),
    ("location", &["zqplace", "33.1234", "44.6543"]),
    ("date", &["zqdate"]),
    ("ruleset", &["zqfiled"]),
    ("rules", &["zqrules"]),
    ("content", &["zqquoted", "zqcaption", "zqcomment"]),
    ("confidence", &["zqsure"]),
    ("ages", &["zqage"]),
    ("genders", &["zqgender"]),
    ("social_status", &["zqstatus"]),
    ("spaces", &["zqspace"]),
    ("uncertainty", &["zqdoubt"]),
    ("source", &["zqsource", "zqlink"]),
    ("source_urls", &["zqlink"]),
    ("game_aliases", &["zqalias"]),
    ("game_description", &["zqabout"]),
    ("Informant", &["zqown"]),
];

fn canaries() -> Vec<&'static str> {
    CANARIES
        .iter()
        .flat_map(|(_, words)| words.iter().copied())
        .collect()
}

/// A command that changes the archive, under a name and a reason.
#[track_caller]
fn act(archive: &TestArchive, arguments: &[&str]) -> String {
    archive.ok(&[arguments, &["--by", "Tester K", "--why", WHY]].concat())
}

fn records(place: &str) -> Value {
    json!([{
        "id": "T.1", "game": "Zqgame", "type": "Zqtype", "location": place, "date": "zqdate or so",
        "ruleset": "Zqfiled", "rules": "The zqrules cats move first. Each side has 14 dogs.",
        "content": "\"The zqquoted mice move first. Each side has 15 dogs.\" Tester 1900: 1.",
        "confidence": "zqsure", "ages": ["Zqage"], "genders": ["Zqgender"], "social_status": ["Zqstatus"],
        "spaces": ["Zqspace"], "uncertainty": ["Zqdoubt"], "game_aliases": ["Zqalias"], "game_description": "Zqabout it.",
        "sources": [{"text": "Zqsource, A. 1900. A Test. Place: Press.", "url": "https://games.example/zqlink"}],
        "extra": {"Informant": "Zqown"},
    }, {"id": "T.2", "game": "Open Game", "rules": "Anyone may read this."}])
}

const RULESET: &str = r#"
# It has zqcomment and zqquoted.
evidence = "T.1"
game = "Zqgame"
family = "hunt"
sides = [{ name = "Cats" }, { name = "Mice" }]
notes = [{ kind = "citation", text = "Zqsource is not Tester", quoted.words = "Tester 1900" }]
rules.first.described = { value = "hunters", words = "The zqrules cats move first", says = "The zqrules cats begin" }
rules.first.quoted = { value = "prey", words = "The zqquoted mice move first", says = "The zqquoted mice begin" }
rules.first.notes = [{ text = "It has zqquoted, zqrules and Zqplace." }]
rules.board.assumed = { value = { shape = "grid", columns = 4, rows = 2 }, why = "Zqown says so." }
rules.hunters.assumed = { value = 1, why = "A test." }
rules.prey.assumed = { value = 1, why = "A test." }
rules.hunter-start.assumed = { value = ["a1"], why = "A test." }
rules.prey-start.assumed = { value = ["c2"], why = "A test." }
rules.step.assumed = { value = "adjacent", why = "A test." }
rules.capture.assumed = { value = "hop", why = "A test." }
rules.hunters-win.assumed = { value = "all", why = "A test." }
rules.blocked-hunters.assumed = { value = "lose", why = "A test." }

[unplayed.dogs]
title = "The zqquoted dogs"
topic = "pieces"
why = "No zqquoted dogs are played."
described = { says = "Fourteen zqrules", words = "Each side has 14 dogs" }
quoted = { says = "Fifteen zqquoted", words = "Each side has 15 dogs" }
"#;

/// A record with all that can hang on one: a correction, a conflict, a ruleset, a review and a figure.
fn marked_archive() -> TestArchive {
    let archive = TestArchive::holding(&records("Zqplace; 33.123456, 44.654321"));
    let why = "Zqplace and zqdate and zqquoted";
    archive.ok(&[
        "correct",
        "T.1",
        "location=Zqplace; 33.12345, 44.65432",
        "--by",
        "Tester A",
        "--why",
        why,
    ]);
    archive.import("later.json", records("Zqplace Minor").to_string());
    archive.import("rules.toml", RULESET);
    archive.import(
        "reviews.csv",
        "id,clause,verdict,reason,passages,reviewer,game\n\
         T.1,The zqrules cats move first.,differs,Zqown says zqquoted,The zqquoted mice move first.,Tester A,\n",
    );
    archive.write("figure.png", crate::archive::PNG);
    act(
        &archive,
        &[
            "attach",
            "T.1",
            "figure.png",
            "--caption",
            "Zqcaption at Zqplace",
            "--credit",
            "Tester A",
        ],
    );
    archive.ok(&["settings", "base-url=https://games.example"]);
    archive
}
