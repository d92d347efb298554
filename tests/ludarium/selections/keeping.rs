use super::{NAME, NOTE, QUERY, archive};
use crate::support::{assert_lacks, assert_says, ids};

const PAGE: &str = "/selections/Quagga%20paper";
const FORM: &str = "/edit/selections/Quagga%20paper";

#[test]
fn a_selection_is_a_query_that_changes_no_record_and_enters_no_log() {
    let archive = archive();
    let (log, records) = (archive.ok(&["changes"]), archive.ok(&["export"]));
    let found = |name| ids(&archive.json(&["find", "--selection", name])).join(" ");
    assert_eq!(found("quagga  PAPER"), "T.1 T.2");
    archive.ok(&["selection", "add", NAME, "--game", "Test sowing"]);
    archive.ok(&["selection", "add", NAME, "T.1", "--place", "Karnataka"]);
    archive.ok(&["selection", "remove", NAME, "T.2"]);
    archive.ok(&["selection", "rename", NAME, "a.json"]);
    assert_eq!(found("a.json"), "T.1 T.3");
    let shown = archive.ok(&["selection", "show", "a.json"]);
    assert_eq!(shown, format!("T.1\tKarnataka\t{NOTE}\nT.3\t\t\n"));
    assert_says(&archive.curate().page("/selections/a.json~").text(), NOTE);
    archive.ok(&["selection", "delete", "a.json"]);
    assert_says(
        &archive.fails(&["find", "--selection", "a.json"]),
        "no selection",
    );
    assert_eq!(
        (log, records),
        (archive.ok(&["changes"]), archive.ok(&["export"]))
    );
    archive.ok(&["verify"]);
}

#[test]
fn what_cannot_be_done_is_refused_whole() {
    let archive = archive();
    archive.ok(&["selection", "add", "Other", "T.3"]);
    let before = archive.json(&["selection", "show", NAME]);
    for (arguments, cause) in [
        (&["add", NAME, "T.3", "T.9"][..], "T.9"),
        (&["add", NAME], "Say which records"),
        (&["add", " ", "T.1"], "Give the selection a name"),
        (
            &["add", NAME, "T.3", "--place", "Nowhereton"],
            "cannot be drawn",
        ),
        (&["remove", NAME, "T.1", "T.3"], "is not in the selection"),
        (&["rename", NAME, "other"], "another selection"),
        (&["share", NAME, "--notes"], "Share its list first"),
        (&["overrule", NAME, "T.1", "directon", "x"], "no column"),
    ] {
        assert_says(&archive.fails(&[&["selection"], arguments].concat()), cause);
    }
    assert_eq!(before, archive.json(&["selection", "show", NAME]));
}

#[test]
fn every_button_saves_what_was_typed_and_no_note_is_lost() {
    let archive = archive();
    let server = archive.curate();
    let all = [
        ("selection", NAME),
        ("take", "all"),
        ("query", "?game=test-sowing"),
    ];
    assert_eq!(server.post("/edit/selections", &all).status, 303);
    let typed = [
        ("note:T.3", "Mine"),
        ("note:T.1", "From a stale page"),
        ("act", "remove:T.2"),
    ];
    let refused = server.post(FORM, &[&typed[..], &[("place:T.1", "Nowhereton")]].concat());
    assert_eq!(refused.status, 400);
    assert_says(
        &refused.attributes("input[type=text]", "value").join("|"),
        "Mine",
    );
    assert_eq!(server.post(FORM, &typed).status, 303);
    let notes = [format!("{NOTE} From a stale page"), "Mine".into()];
    assert_eq!(server.page(PAGE).texts("textarea"), notes);
    assert_eq!(server.post(FORM, &[("act", "delete")]).status, 400);
    assert_says(&server.page("/evidence/T.3").text(), NAME);
}

#[test]
fn an_approximate_place_is_hollow_on_its_selections_map_and_nowhere_else() {
    let archive = archive();
    archive.ok(&[
        "selection",
        "add",
        NAME,
        "T.1",
        "--place",
        "Testville; 20.25, 80.25",
    ]);
    let server = archive.curate();
    let map = server.page(&format!("/map?{QUERY}"));
    assert_eq!(map.attributes("li.derived", "data-lat"), ["20.25"]);
    assert_says(&map.texts("li.derived").concat(), "An approximate place");
    let within = server.json(&format!("/evidence.json?{QUERY}&bbox=80,20,81,21"));
    assert_eq!(ids(&within), ["T.1"]);
    let unplaced = server.json(&format!("/evidence.json?{QUERY}&mapped=nowhere"));
    assert!(ids(&unplaced).is_empty());
    assert_lacks(&server.page("/map").body(), "20.25");
    for format in ["csv", "json", "geojson"] {
        assert_lacks(
            &server.page(&format!("/evidence.{format}?{QUERY}")).body(),
            "20.25",
        );
    }
}

#[test]
fn a_citation_holds_the_members_whatever_becomes_of_the_selection() {
    let archive = archive();
    archive.ok(&["settings", "base-url=https://example.org"]);
    let server = archive.curate();
    let cited = server.json(&format!("/cite/dataset.json?{QUERY}"));
    let (_, query) = cited[0]["URL"].as_str().unwrap().split_once('?').unwrap();
    archive.ok(&["selection", "delete", NAME]);
    assert_eq!(
        ids(&server.json(&format!("/evidence.json?{query}"))),
        ["T.1", "T.2"]
    );
}
