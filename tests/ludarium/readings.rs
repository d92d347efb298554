//! What is read from a field's text, and that a better reading shifts nothing unasked.

use serde_json::{Value, json};

use crate::support::{TestArchive, assert_lacks, assert_says, ids};

/// Six synthetic records as the first release read them, and its export of them.
const MISREAD: &[u8] = include_bytes!("../compatibility/0.1.0/misread.db");
const EXPORTED: &str = include_str!("../compatibility/0.1.0/misread.csv");
const SIGNED: [&str; 4] = ["--by", "Tester", "--why", "A test"];

fn signed(archive: &TestArchive, arguments: &[&str]) -> Value {
    archive.json(&[arguments, &SIGNED].concat())
}

fn record(archive: &TestArchive, id: &str) -> Value {
    let history = archive.json(&["history", id]);
    history.as_array().unwrap().last().unwrap().clone()
}

#[test]
fn an_old_reading_outlasts_a_correction_and_the_archives_own_export() {
    let archive = TestArchive::of_file(MISREAD);
    assert_eq!(archive.import("export.csv", EXPORTED)["unchanged"], 6);
    let corrected = signed(&archive, &["correct", "M1", "rules=New."]);
    assert_eq!(corrected["date"]["start"], Value::Null);
    assert_eq!(corrected["points"], json!([{"lat": 76.64, "lon": 12.3}]));
    assert_eq!(corrected["game_aliases"], json!(["Holes|Cups"]));
}

#[test]
fn new_readings_are_offered_and_stored_as_one_change_that_shifts_no_cited_dataset() {
    let archive = TestArchive::of_file(MISREAD);
    let cited = || archive.json(&["find", "--as-of", "2"]);
    let before = cited();
    let offer = archive.ok(&["reread", "--dry-run"]);
    assert_says(&offer, "1980–1989");
    assert_says(&offer, "5 records would be read differently");
    assert_lacks(&offer, "M4");
    assert_says(&archive.fails(&["reread"]), "--by");

    assert_eq!(signed(&archive, &["reread"])["change"], 3);
    let first = record(&archive, "M1");
    assert_eq!(first["date"]["end"], "1989");
    assert_eq!(first["points"], json!([{"lat": 12.3, "lon": 76.64}]));
    assert_eq!(
        first["sources"][0],
        json!({"text": "Roe 1900", "url": "https://example.org/roe"})
    );
    assert_eq!(record(&archive, "M3")["game"], first["game"]);
    assert_eq!(record(&archive, "M5")["date"]["start"], "Y-11999");
    assert_says(
        &archive.ok(&["history", "M2"]),
        "reread by Tester (location, date)",
    );
    assert_eq!(cited(), before);
    assert_says(
        &archive.ok(&["reread", "--dry-run"]),
        "Every record is read as it was stored",
    );
    signed(&archive, &["undo", "3"]);
    assert_eq!(archive.ok(&["reread", "--dry-run"]), offer);
    archive.ok(&["verify"]);
}

#[test]
fn nobody_is_given_an_outdated_reading_without_a_warning() {
    let archive = TestArchive::of_file(MISREAD);
    let server = archive.serve();
    let notices = |path| server.page(path).texts(".notice").join(" ");
    assert_says(&notices("/evidence/M2"), "now read as: 1190–1185 BCE");
    assert_lacks(&notices("/evidence/M4"), "now read as");
    assert_says(&archive.run(&["export"], b"").stderr, "ludarium reread");
    signed(&archive, &["reread"]);
    assert_lacks(&notices("/evidence/M2"), "now read as");
    assert_lacks(&archive.run(&["export"], b"").stderr, "reread");
}

#[test]
fn a_curator_is_told_of_new_readings_and_the_history_says_what_they_changed() {
    let server = TestArchive::of_file(MISREAD).curate();
    assert_says(&server.page("/edit").text(), "5 records");
    assert_says(&server.page("/edit/reread").text(), "1190–1185 BCE");
    let store = |seen| {
        server.post(
            "/edit/reread",
            &[("seen", seen), ("by", "Tester"), ("why", "My reason")],
        )
    };
    let outdated = store("1");
    assert_eq!(outdated.status, 409);
    assert_eq!(outdated.attributes("[name=why]", "value"), ["My reason"]);
    assert_says(&store("2").text(), "are stored");
    assert_lacks(&server.page("/edit").text(), "5 records");
    let history = server.page("/evidence/M2/history");
    assert_says(&history.texts("ins").concat(), "1185");
}

#[test]
fn a_name_keeps_the_unicode_form_in_which_the_archive_first_had_it() {
    let (apart, joined) = ("Be\u{301}art", "B\u{e9}art");
    let archive = TestArchive::empty();
    let row = |id: &str, name: &str| format!("{id},{name},{name},{name},{name},{name}\n");
    let sheet = |rows: String| format!("id,game,type,source,region,rules\n{rows}");
    archive.import("one.csv", sheet(row("A1", apart) + &row("A2", joined)));
    archive.import("two.csv", sheet(row("A3", joined) + &row("A4", "Other")));
    signed(&archive, &["correct", "A4", &format!("game={joined}")]);
    for id in ["A2", "A3"] {
        let record = record(&archive, id);
        for name in [
            &record["game"],
            &record["type"],
            &record["sources"][0]["text"],
            &record["regions"][0],
        ] {
            assert_eq!(name, apart);
        }
        assert_eq!(record["rules"], joined);
    }
    assert_eq!(record(&archive, "A4")["game"], apart);
    assert_eq!(
        archive.import("again.csv", sheet(row("A3", joined)))["unchanged"],
        1
    );
    assert_eq!(
        archive.json(&["reread", "--dry-run"])["readings"],
        json!([])
    );
}

#[test]
fn a_year_in_a_query_means_what_it_means_in_a_record() {
    let archive = TestArchive::empty();
    archive.import(
        "years.csv",
        "id,game,date\nA1,Pits,-500\nA2,Pits,-0500\nA3,Pits,-1500\nA4,Pits,1885\n",
    );
    for (year, id) in [
        ("-500", "A1"),
        ("-0500", "A2"),
        ("-1500", "A3"),
        ("1,500 B.C.", "A3"),
        ("1880s", "A4"),
    ] {
        let found = archive.json(&["find", &format!("--from={year}"), &format!("--to={year}")]);
        assert_eq!(ids(&found), [id], "{year}");
    }
}

#[test]
fn the_ends_of_an_export_give_the_same_date_without_its_text() {
    let archive = TestArchive::empty();
    archive.import(
        "ends.csv",
        "id,game,date_start,date_end\nA1,Pits,-1499,-1449\n",
    );
    let record = record(&archive, "A1");
    assert_eq!(
        [&record["date"]["start"], &record["date"]["end"]],
        ["-1499", "-1449"]
    );
}

#[test]
fn a_far_point_among_many_is_not_taken_for_a_slip() {
    let archive = TestArchive::empty();
    let near = (0..5).map(|step| format!("30.{step},31"));
    let points = near.chain(["-30,31", "52,0.5", "35,135", "-13,-72"].map(String::from));
    let rows = (1..)
        .zip(points)
        .map(|(id, point)| format!("A{id},Pits,{point}\n"));
    archive.import(
        "finds.csv",
        format!("id,game,latitude,longitude\n{}", String::from_iter(rows)),
    );
    assert_eq!(record(&archive, "A6")["warnings"], json!([]));
}

#[test]
fn a_point_that_a_slip_took_away_from_the_others_is_warned_of() {
    let archive = TestArchive::empty();
    let points = [
        "-13.0,-72",
        "-13.1,-72",
        "-13.2,-72",
        "-13.3,-72.2",
        "-13.4,72",
        "-72,-13.5",
        "40.1,20",
        "-13.1,-71.9",
    ];
    let rows = (1..)
        .zip(points)
        .map(|(id, point)| format!("A{id},Pits,{point}\n"));
    archive.write(
        "finds.csv",
        format!("id,game,latitude,longitude\n{}", String::from_iter(rows)),
    );
    let said = archive.run(&["import", "finds.csv"], b"").stderr;
    assert_says(&said, "the sign of its longitude");
    assert_says(&said, "swapped");
    let warned = (1..=8).filter(|id| record(&archive, &format!("A{id}"))["warnings"] != json!([]));
    assert_eq!(Vec::from_iter(warned), [5, 6]);
    assert_says(&archive.ok(&["audit"]), "lies far from");
    assert_eq!(
        archive.json(&["reread", "--dry-run"])["readings"],
        json!([])
    );
}
