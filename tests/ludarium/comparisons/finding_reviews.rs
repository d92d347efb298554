use serde_json::{Value, json};

use super::{CONTENT, RULES, correct, having, record, rows, statuses};
use crate::support::{Response, Server, TestArchive, assert_says, ids};

const SOURCE: &str = "Tester, A. 1901. A Book of Tests. Testville.";

/// T.1 has a finding of each of the kinds `citation`, `copied`, `date` and `field`.
fn doubtful() -> TestArchive {
    let rules = format!("{RULES} The tester who is left with no pieces has lost the test.");
    let (mut first, mut copy) = (record("T.1", "Test Game"), record("T.2", "Test Game"));
    (first["rules"], copy["rules"]) = (json!(rules), json!(rules));
    copy["content"] = json!("\"They play with stones.\" Tester 1900: 2.");
    first["sources"] = json!([{"text": SOURCE}]);
    first["date"] = json!("1900 - 1800");
    first["confidence"] = json!("high");
    TestArchive::holding(&json!([first, copy]))
}

fn review(server: &Server, id: &str, kind: &str, by: &str, verdict: &str, why: &str) -> Response {
    let link = format!("a[href*='finding=finding-{kind}-']");
    let address = &server
        .page(&format!("/compare/{id}"))
        .attributes(&link, "href")[0];
    let form = server.page(address);
    let field = |name| form.attributes(&format!("[name={name}]"), "value");
    let fields = [
        ("seen", &*field("seen")[0]),
        ("finding", &field("finding")[0]),
        ("by", by),
        ("why", why),
        ("verdict", verdict),
    ];
    server.post(&format!("/edit/reviews/{id}/finding"), &fields)
}

fn audited(archive: &TestArchive, kind: &str, more: &[&str]) -> Value {
    archive.json(&[&["audit", "--kind", kind], more].concat())
}

#[test]
fn a_dismissed_finding_leaves_the_audit_but_can_still_be_seen() {
    let archive = doubtful();
    let server = archive.curate();
    let refused = review(&server, "T.1", "citation", "Tester A", "partly", "A test");
    assert_says(&refused.text(), "a finding is confirmed or dismissed");
    let why = "The title page has both years.";
    review(&server, "T.1", "citation", "Tester A", "dismissed", why);

    assert_eq!(audited(&archive, "citation", &[]), json!([]));
    let dismissed = audited(&archive, "citation", &["--standing", "dismissed"]);
    assert_eq!(dismissed[0]["reviews"][0]["reason"], why);
    assert_eq!(server.json("/audit.json?standing=dismissed"), dismissed);
    let comparison = archive.json(&["compare", "T.1"]);
    assert!(having(&comparison["findings"], "kind", "citation").is_empty());
    assert_eq!(comparison["dismissed"][0]["by"], "Tester A");
    let page = server.page("/compare/T.1");
    assert_says(&page.texts(".set-aside").concat(), why);
    assert!(page.texts("#texts .queried").is_empty());
    let exported = rows(&server.page("/compare/T.1.csv").bytes);
    let row = exported.iter().find(|row| row["reason"] == why).unwrap();
    assert_eq!(
        ["kind", "verdict", "quotation", "status"].map(|column| &row[column]),
        ["citation", "dismissed", "Tester 1900", "current"]
    );
}

#[test]
fn a_finding_on_which_people_disagree_stays_with_both_reviews() {
    let archive = doubtful();
    let server = archive.curate();
    for _ in 0..2 {
        review(&server, "T.1", "date", "Tester A", "confirmed", "");
    }
    let first = &archive.json(&["audit"])[0];
    assert_eq!(
        [&first["kind"], &first["origin"], &first["standing"]],
        ["date", "review", "confirmed"]
    );
    review(&server, "T.1", "date", "Tester B", "dismissed", "Both BCE.");
    assert_eq!(audited(&archive, "date", &[])[0]["standing"], "disputed");
    assert_eq!(
        server.page("/compare/T.1").texts(".opinion .verdict"),
        ["! confirmed", "× dismissed"]
    );
    review(&server, "T.1", "date", "Tester B", "confirmed", "");
    assert_eq!(statuses(&archive), ["current", "replaced", "current"]);
}

#[test]
fn a_review_of_a_finding_goes_stale_only_when_what_it_rests_on_changes() {
    let archive = doubtful();
    let server = archive.curate();
    let kinds = ["citation", "date", "field", "copied"];
    for kind in kinds {
        review(&server, "T.1", kind, "Tester A", "confirmed", "");
    }
    let changes = [
        ("T.1", format!("source={}", SOURCE.replace("1901", "1900"))),
        ("T.1", "date=1800 - 1900".to_owned()),
        ("T.1", "confidence=90".to_owned()),
        ("T.2", "rules=Played with stones.".to_owned()),
    ];
    correct(&archive, "T.1", "type=Ethnography");
    for (done, (id, change)) in changes.iter().enumerate() {
        let expected = [vec!["stale"; done], vec!["current"; kinds.len() - done]];
        assert_eq!(statuses(&archive), expected.concat());
        correct(&archive, id, change);
        assert_eq!(audited(&archive, kinds[done], &[]), json!([]));
    }
    assert_eq!(statuses(&archive), ["stale"; 4]);
}

#[test]
fn a_dismissed_citation_outlives_a_change_to_another_sentence() {
    let archive = doubtful();
    let server = archive.curate();
    review(
        &server,
        "T.1",
        "citation",
        "Tester A",
        "dismissed",
        "Sound.",
    );
    let longer = CONTENT.replace("Each", "It is old. Each");
    correct(&archive, "T.1", &format!("content={longer}"));
    assert_eq!(audited(&archive, "citation", &[]), json!([]));
    let later = longer.replace("1900", "1902");
    correct(&archive, "T.1", &format!("content={later}"));
    assert_eq!(
        audited(&archive, "citation", &[])[0]["origin"],
        "suggestion"
    );
}

#[test]
fn a_finding_that_a_ruleset_raises_can_be_dismissed_too() {
    let archive = TestArchive::empty();
    archive.import("panchi.txt", include_str!("../../../evidence/panchi.txt"));
    let ruleset = include_str!("../../../evidence/rulesets/panchi.toml");
    archive.import("panchi.toml", ruleset);
    let (server, id) = (archive.curate(), "DLP.Evidence.1822");
    review(&server, id, "citation", "Tester A", "dismissed", "A test");
    assert_eq!(audited(&archive, "citation", &[]), json!([]));
    let page = server.page(&format!("/compare/{id}"));
    assert_says(
        &page.texts(".record-note").concat(),
        "dismissed by Tester A",
    );
}

#[test]
fn every_finding_of_a_draft_can_be_ruled_on_by_file() {
    let archive = doubtful();
    let draft = archive.bytes(&["compare", "--all", "--draft", "--by", "Tester A"]);
    let headings = ["id", "about", "words", "why suggested", "reviewer", "texts"];
    let mut file = csv::Writer::from_writer(Vec::new());
    let own = ["verdict", "reason"];
    file.write_record(headings.iter().chain(&own)).unwrap();
    for row in rows(&draft).iter().filter(|row| row["about"] != "clause") {
        let ruled = match row["id"].as_str() {
            "T.1" => ["Dismiss", "A false alarm."],
            _ => ["confirm", ""],
        };
        let drafted = headings.map(|heading| row[heading].as_str());
        file.write_record(drafted.iter().chain(&ruled)).unwrap();
    }
    let file = file.into_inner().unwrap();
    archive.import("reviews.csv", &file);
    let dismissed = archive.json(&["audit", "--standing", "dismissed"]);
    for kind in ["citation", "copied", "date", "field"] {
        assert_eq!(having(&dismissed, "kind", kind).len(), 1, "{kind}");
    }
    let confirmed = audited(&archive, "copied", &["--standing", "confirmed"]);
    assert_eq!(ids(&confirmed), ["T.2"]);
    assert_eq!(archive.import("reviews.csv", file)["change"], json!(null));
}

#[test]
fn a_reviewer_can_add_a_finding_that_the_program_missed() {
    let archive = super::one_record();
    let sheet = |reason| {
        format!(
            "id,about,words,verdict,reason,reviewer\nT.1,omitted,on Sundays,confirm,{reason},Tester A\n"
        )
    };
    archive.write("reviews.csv", sheet(""));
    assert_says(&archive.fails(&["import", "reviews.csv"]), "needs a reason");
    archive.import("reviews.csv", sheet("The day is a rule."));
    let found = &audited(&archive, "omitted", &["--origin", "review"])[0];
    assert_eq!([&found["text"], &found["by"]], ["on Sundays", "Tester A"]);
}

#[test]
fn findings_stay_apart_when_the_words_of_one_hold_the_other() {
    let archive = super::one_record();
    let sheet = |rows: &[&str]| {
        let row = |ruled| format!("T.1,omitted,{ruled},A test,Tester A\n");
        "id,about,words,verdict,reason,reviewer\n".to_owned()
            + &rows.iter().map(row).collect::<String>()
    };
    archive.import(
        "both.csv",
        sheet(&["Sundays,confirm", "it on Sundays,confirm"]),
    );
    assert_eq!(statuses(&archive), ["current", "current"]);
    let found = audited(&archive, "omitted", &["--origin", "review"]);
    assert_eq!(ids(&found), ["T.1", "T.1"]);
    archive.import("one.csv", sheet(&["it on Sundays,retract"]));
    assert_eq!(statuses(&archive), ["current", "retracted"]);
}

#[test]
fn a_record_whose_findings_are_all_dismissed_has_none() {
    let archive = TestArchive::holding(&json!([{"id": "T.1", "game": "Test Game"}]));
    let server = archive.curate();
    assert_eq!(ids(&server.json("/evidence.json?findings=yes")), ["T.1"]);
    review(&server, "T.1", "source", "Tester A", "dismissed", "Oral.");
    assert_eq!(ids(&server.json("/evidence.json?findings=no")), ["T.1"]);
}
