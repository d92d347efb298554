//! Sheets with headings of their own, by the command and in the browser.

use serde_json::json;

use crate::support::{Response, TestArchive, assert_lacks, assert_says, ids};

const MUSEUM: &str = "Number,Made,Site,Location\nM1,1851,Hill,Room 4\n";
const MAPPED: [&str; 10] = [
    "import",
    "museum.csv",
    "--game",
    "Test",
    "--column",
    "number=id",
    "--column",
    "Made=date",
    "--column",
    "Site=location",
];

fn mapped_once() -> TestArchive {
    let archive = TestArchive::empty();
    archive.write("museum.csv", MUSEUM);
    let report = archive.ok(&MAPPED);
    assert_says(&report, "Made → date, Site → location");
    assert_says(&report, "kept as your own: Location");
    archive
}

#[test]
fn a_mapping_is_used_again_for_the_same_headings_but_the_game_is_not() {
    let archive = mapped_once();
    archive.write(
        "more.csv",
        "SITE;location;number;made\nDale;Room 5;M2;1852\n",
    );
    assert_says(&archive.fails(&["import", "more.csv"]), "--game");
    assert_says(
        &archive.ok(&["import", "more.csv", "--game", "Other", "--dry-run"]),
        "as chosen at an earlier import",
    );
    let report = archive.json(&["import", "more.csv", "--game", "Other"]);
    assert_eq!(
        report["sheets"][0]["columns"][0],
        json!({"heading": "SITE", "read_as": "location"})
    );
    let record = archive.serve().json("/evidence/M2.json");
    assert_eq!(
        (&record["regions"], &record["date"]["start"]),
        (&json!(["Dale"]), &json!("1852"))
    );
}

#[test]
fn the_mapping_of_an_import_that_was_undone_is_forgotten() {
    let archive = mapped_once();
    archive.ok(&super::signed(&["undo", "2"]));
    let report = archive.json(&["import", "museum.csv", "--game", "Test", "--dry-run"]);
    assert_eq!(report["sheets"][0]["columns"][1]["read_as"], "own");
}

#[test]
fn a_misspelt_heading_or_meaning_lists_the_choices() {
    let archive = TestArchive::empty();
    archive.write("sheet.csv", "id,game,Site\nT1,Test,Hill\n");
    let refusal = |column| {
        archive
            .run(&["import", "sheet.csv", "--column", column], b"")
            .stderr
    };
    assert_says(
        &refusal("Sight=location"),
        "The headings are “id”, “game”, “Site”",
    );
    assert_says(&refusal("Site=locaton"), "latitude, longitude");
    assert_eq!(archive.json(&["find"]), json!([]));
}

#[test]
fn ids_and_headings_that_look_alike_are_one_or_are_warned_of() {
    let archive = TestArchive::empty();
    archive.import("one.csv", "id,game,notes\nK\u{f4}m 1,Test,old\nB2,Test,\n");
    let report = archive.import(
        "two.csv",
        "id,game,Notes\nKo\u{302}m\u{a0}1\u{200b},Test,new\nb2,Test,\nC3,Test,\nC\u{200b}3,Test,\n",
    );
    assert_eq!(
        report["changed"][0],
        json!({"id": "K\u{f4}m 1", "fields": ["notes"]})
    );
    let messages = report["messages"].to_string();
    assert_says(&messages, "“b2” looks like “B2”");
    assert_says(&messages, "looks like “C3”");
}

#[test]
fn a_sheet_of_points_keeps_the_stored_regions() {
    let archive = TestArchive::empty();
    archive.import("one.csv", "id,game,location\nT1,Test,Land\n");
    archive.import("two.csv", "id,game,latitude,longitude\nT1,Test,1.5,2.5\n");
    assert_eq!(
        archive.serve().json("/evidence/T1.json")["location"],
        "Land\n1.5, 2.5"
    );
}

#[test]
fn our_audits_and_comparisons_are_not_taken_for_records() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let id = ids(&server.json("/evidence.json"))[0].to_owned();
    for (path, what) in [
        ("/audit.csv".to_owned(), "an audit"),
        ("/audit.json".to_owned(), "an audit"),
        (format!("/compare/{id}.csv"), "a comparison"),
        (format!("/compare/{id}.json"), "a comparison"),
    ] {
        archive.write("report", server.get(&path).body());
        assert_says(&archive.fails(&["import", "report", "--dry-run"]), what);
    }
}

#[test]
fn an_import_says_when_it_makes_an_archive_and_a_dry_run_makes_none() {
    let archive = TestArchive::absent();
    archive.write("sheet.csv", "id,game\nT1,Test\n");
    assert_says(&archive.ok(&["import", "sheet.csv", "--dry-run"]), "1 new");
    assert!(!archive.db().exists());
    let said = || archive.run(&["import", "sheet.csv"], b"").stderr;
    assert_says(&said(), "Made a new archive");
    assert_lacks(&said(), "Made a new archive");
}

#[test]
fn a_sheet_with_no_known_heading_is_mapped_in_the_preview_and_only_what_was_shown_is_stored() {
    let archive = TestArchive::empty();
    let server = archive.curate();
    let refused = server.upload(
        "/edit/upload",
        &[],
        "funde.csv",
        b"Nr;Ort;Jahr\nF1;Hill;1851\n",
    );
    assert_eq!(refused.texts(".meanings .quiet"), ["F1", "Hill", "1851"]);
    let first = |page: &Response, selector: &str, name| page.attributes(selector, name).remove(0);
    let (lists, game) = (
        refused.attributes(".meanings select", "name"),
        first(&refused, "[name^=game]", "name"),
    );
    let preview = server.post(
        &first(&refused, "#confirm", "action"),
        &[(&lists[0], "id"), (&lists[1], "location"), (&game, "Test")],
    );
    assert_says(&preview.text(), "1 new");

    let confirm = |page: &Response| {
        let [ticket, seen] =
            ["[name=ticket]", "[name=seen]"].map(|selector| first(page, selector, "value"));
        server.post(
            "/edit/upload/confirm",
            &[
                ("ticket", &ticket),
                ("seen", &seen),
                (&lists[2], "date"),
                (&game, "Test"),
            ],
        )
    };
    let again = confirm(&preview);
    assert_says(&again.text(), "Nothing is stored yet");
    assert_says(&confirm(&again).text(), "Imported");
    let record = server.json("/evidence/F1.json");
    assert_eq!(
        (&record["location"], &record["date"]["text"]),
        (&json!("Hill"), &json!("1851"))
    );
    let next = server.upload(
        "/edit/upload",
        &[],
        "mehr.csv",
        b"Jahr;Nr;Ort\n1852;F2;Dale\n",
    );
    assert_eq!(
        next.attributes(".meanings [selected]", "value"),
        ["date", "id", "location"]
    );
}
