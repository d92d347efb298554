use serde_json::json;

use super::{PNG, signed};
use crate::support::{TestArchive, assert_lacks, assert_says, ids};

fn corrected() -> TestArchive {
    let archive = TestArchive::holding(
        &json!([{"id": "T.1", "game": "Test Game", "rules": "Play with two test pieces."}]),
    );
    archive.ok(&signed(&[
        "correct",
        "T.1",
        "rules=Play with three test pieces.",
    ]));
    archive
}

#[test]
fn history_says_who_when_why_and_which_words() {
    let archive = corrected();
    archive.ok(&signed(&["correct", "T.1", "type=Artifact"]));
    let server = archive.serve();
    let page = server.page("/evidence/T.1/history?from=1&to=3");
    assert_says(&page.text(), "by Tester A A test");
    assert_eq!(page.texts(".verbatim del"), ["two"]);
    assert_eq!(page.texts(".verbatim ins"), ["Artifact", "three"]);
    assert_eq!(server.get("/evidence/T.1/history?to=9").status, 404);
}

#[test]
fn each_revision_keeps_its_address() {
    let archive = corrected();
    let server = archive.serve();
    assert_eq!(
        server.json("/evidence/T.1/revisions/1.json")["rules"],
        "Play with two test pieces."
    );
    assert_says(
        &server.page("/evidence/T.1/revisions/1.csv").body(),
        "with two test",
    );
    assert_says(
        &server.page("/evidence/T.1/revisions/1").text(),
        "This is revision 1 of 2",
    );
}

#[test]
fn an_export_as_of_a_change_never_shifts() {
    let archive = corrected();
    let export =
        |format| archive.bytes(&["export", "--as-of", "3", "--format", format, "-q", "three"]);
    let before = ["csv", "json"].map(export);
    assert_says(&String::from_utf8_lossy(&before[0]), "three test pieces");
    archive.ok(&signed(&["correct", "T.1", "rules=Other words."]));
    archive.import("more.csv", "id,game\nT.2,Three\n");
    archive.ok(&signed(&["withdraw", "T.1"]));
    archive.ok(&["settings", "title=Renamed"]);
    assert_eq!(["csv", "json"].map(export), before);
    assert_says(&archive.fails(&["export", "--as-of", "99"]), "no change 99");
}

#[test]
fn a_withdrawn_record_is_gone_with_its_reason_until_it_is_restored() {
    let archive = corrected();
    let server = archive.serve();
    archive.ok(&[
        "withdraw",
        "T.1",
        "--by",
        "Tester A",
        "--why",
        "Entered twice",
    ]);
    for path in ["/evidence/T.1", "/evidence/T.1.json", "/evidence/T.1.csv"] {
        let gone = server.get(path);
        assert_eq!(gone.status, 410);
        assert_says(&gone.body(), "Entered twice");
    }
    assert_eq!(server.json("/evidence.json"), json!([]));
    assert_eq!(
        server.page("/evidence/T.1/history").texts(".log li").len(),
        3
    );
    server.page("/evidence/T.1/revisions/2");

    archive.ok(&signed(&["restore", "T.1"]));
    assert_eq!(ids(&server.json("/evidence.json")), ["T.1"]);
}

#[test]
fn a_correction_that_cannot_stand_is_refused_with_its_cause() {
    let archive = corrected();
    for (change, cause) in [
        ("id=T.2", "id cannot change"),
        ("game=", "cannot be empty"),
        ("colour=red", "no field “colour”"),
        ("game=Test Game", "already says that"),
        ("date", "FIELD=VALUE"),
    ] {
        assert_says(&archive.fails(&signed(&["correct", "T.1", change])), cause);
    }
    assert_says(
        &archive.fails(&["correct", "T.1", "date=1900", "--by", " ", "--why", "x"]),
        "Give your name",
    );
    assert_eq!(
        archive.json(&["history", "T.1"]).as_array().unwrap().len(),
        2
    );
}

#[test]
fn a_value_that_cannot_be_parsed_is_kept_and_its_warning_shows_on_the_page() {
    let archive = corrected();
    let run = archive.run(&signed(&["correct", "T.1", "date=in the rains"]), b"");
    assert_says(&run.stderr, "warning");
    let page = archive.serve().page("/evidence/T.1");
    assert_says(&page.texts(".facts").concat(), "in the rains");
    assert_says(&page.texts(".notice.warning").concat(), "Date:");
}

#[test]
fn a_figure_shows_with_its_caption_and_credit_until_it_is_removed() {
    let archive = corrected();
    let attach = [
        "attach",
        "T.1",
        "figure.png",
        "--caption",
        "A test board",
        "--credit",
        "Tester B",
    ];
    for (bytes, cause) in [
        (&b"<svg xmlns='x'></svg>"[..], "neither a PNG nor a JPEG"),
        (&PNG[..30], "cut off"),
    ] {
        archive.write("figure.png", bytes);
        assert_says(&archive.fails(&attach), cause);
    }
    archive.write("figure.png", PNG);
    archive.ok(&attach);
    let server = archive.serve();
    assert_eq!(
        server.page("/evidence/T.1").texts("figcaption"),
        ["A test board Credit: Tester B"]
    );
    let figure = server.page("/figures/1");
    assert_eq!(
        (figure.header("content-type"), &figure.bytes[..]),
        ("image/png", PNG)
    );

    archive.ok(&signed(&["detach", "1"]));
    assert_lacks(&server.page("/evidence/T.1").text(), "A test board");
    assert_eq!(server.get("/figures/1").status, 404);
}
