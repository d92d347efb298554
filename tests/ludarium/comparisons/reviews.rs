use diesel::connection::SimpleConnection;
use diesel::{Connection, SqliteConnection};
use serde_json::json;

use super::{
    CONTENT, COUNT, RULES, YOUNGEST, clause, correct, having, one_record, press, rows, statuses,
};
use crate::support::{Response, Server, assert_lacks, assert_says};

/// Opens the form of a clause, and sends it with the passages that hold these words.
fn review(
    server: &Server,
    number: usize,
    by: &str,
    verdict: &str,
    why: &str,
    passages: &[&str],
) -> Response {
    let address = &server
        .page("/compare/T.1")
        .attributes(&format!("#clause-{number} a.button"), "href")[0];
    let form = server.page(address);
    let field = |name| form.attributes(&format!("[name={name}]"), "value");
    let (texts, clause, places) = (
        field("texts").remove(0),
        field("clause").remove(0),
        field("passage"),
    );
    let mut fields = vec![
        ("texts", texts.as_str()),
        ("clause", &clause),
        ("by", by),
        ("why", why),
        ("verdict", verdict),
    ];
    let offered = form.texts(".choices label").into_iter().zip(&places);
    fields.extend(
        offered
            .filter(|(text, _)| passages.iter().any(|words| text.contains(words)))
            .map(|(_, place)| ("passage", place.as_str())),
    );
    server.post("/edit/reviews/T.1", &fields)
}

fn end(server: &Server, number: usize, by: &str, why: &str) -> Response {
    let fields = [("review", &*number.to_string()), ("by", by), ("why", why)];
    server.post("/edit/reviews/T.1/end", &fields)
}

#[test]
fn a_review_takes_the_place_of_the_suggestion_everywhere() {
    let archive = one_record();
    let server = archive.curate();
    assert_eq!(
        having(&archive.json(&["audit"]), "kind", "differs").len(),
        1
    );
    assert_eq!(
        review(
            &server,
            1,
            "Tester A",
            "attested",
            "One piece is a spare.",
            &["Sundays"]
        )
        .status,
        303
    );

    let reviewed = clause(&archive, COUNT);
    assert_eq!(
        [
            &reviewed["verdict"],
            &reviewed["origin"],
            &reviewed["suggested"]["verdict"]
        ],
        ["attested", "review", "differs"]
    );
    assert_says(
        reviewed["support"][0].as_str().unwrap(),
        "We played it on Sundays.",
    );
    assert!(having(&archive.json(&["audit"]), "kind", "differs").is_empty());
    assert_says(
        &server.page("/compare/T.1").texts("#clause-1").concat(),
        "review by Tester A",
    );
    let exported = rows(&server.page("/compare/T.1.csv").bytes);
    assert!(
        exported
            .iter()
            .any(|row| row["by"] == "Tester A" && row["reason"] == "One piece is a spare.")
    );
}

#[test]
fn two_people_who_disagree_stand_side_by_side() {
    let archive = one_record();
    let server = archive.curate();
    review(&server, 1, "Tester A", "differs", "", &["fifteen"]);
    review(
        &server,
        1,
        "Tester B",
        "attested",
        "One piece is a spare.",
        &["fifteen"],
    );
    let (clause, page) = (clause(&archive, COUNT), server.page("/compare/T.1"));
    assert_eq!(
        [&clause["disputed"], &clause["sure"], &clause["shown"]],
        [&json!(true), &json!(false), &json!("disputed")]
    );
    assert_eq!(
        page.texts("#clause-1 .opinion .verdict"),
        ["≠ differs", "= attested"]
    );
    assert_eq!(
        page.texts(".differences .standing, #clause-1 th .verdict"),
        ["disputed"; 2]
    );
    assert_eq!(
        page.texts(".legend :is(.disputed, .differs)"),
        ["1 disputed"]
    );
    assert_eq!(page.texts("#clause-1-described .disputed"), [COUNT]);
    assert_eq!(page.texts("#differences"), ["1 difference, disputed"]);
    let audit = server.json("/audit.json?kind=differs");
    assert_eq!(having(&audit, "text", COUNT).len(), 1);
    assert_eq!(
        [&audit[0]["standing"], &audit[0]["by"]],
        ["disputed", "Tester A, Tester B"]
    );
    let table = rows(&server.page("/compare/T.1.csv").bytes);
    let own = table
        .iter()
        .filter(|row| row["row"] == "clause" && row["description"] == COUNT);
    assert_eq!(
        own.map(|row| &row["shown"]).collect::<Vec<_>>(),
        ["disputed"; 3]
    );
}

#[test]
fn ones_own_reason_outlasts_saving_again_and_other_passages() {
    let archive = one_record();
    let server = archive.curate();
    review(
        &server,
        1,
        "Tester A",
        "differs",
        "One too few.",
        &["fifteen"],
    );
    let form = server.page(
        &server
            .page("/compare/T.1")
            .attributes("#clause-1 a.button", "href")[0],
    );
    assert_eq!(form.attributes("[name=why]", "value"), ["One too few."]);
    assert_eq!(press(&server, &form, "main", "differs").status, 303);
    review(
        &server,
        1,
        "Tester A",
        "differs",
        "",
        &["fifteen", "Sundays"],
    );
    let sheet = format!(
        "id,words,suggestion,verdict,passages,reviewer\nT.1,{COUNT},differs,confirm,fifteen,Tester A\n"
    );
    archive.import("reviews.csv", &sheet);
    assert_eq!(
        archive.import("again.csv", sheet + "\n")["unchanged_reviews"],
        1
    );
    assert_eq!(statuses(&archive), ["replaced", "replaced", "current"]);
    assert_eq!(clause(&archive, COUNT)["reason"], "One too few.");
}

#[test]
fn confirming_puts_no_words_in_the_reviewers_mouth() {
    let archive = one_record();
    let server = archive.curate();
    let reason = clause(&archive, COUNT)["reason"].clone();
    press(
        &server,
        &server.page("/compare/T.1"),
        ".differences",
        "Confirm",
    );
    let page = server.page("/compare/T.1");
    assert_eq!(page.texts(".differences .why .credit"), ["suggestion"]);
    assert_says(&page.texts(".differences .opinion").concat(), "Tester A");
    assert_lacks(&page.texts(".opinion").concat(), reason.as_str().unwrap());
    assert!(page.texts(".opinion .reason").is_empty());
    assert_says(
        &archive.ok(&["audit"]),
        "[suggestion; confirmed by Tester A]",
    );
}

#[test]
fn a_review_under_another_name_can_be_retracted() {
    let archive = one_record();
    let server = archive.curate();
    review(&server, 1, "A. Tester", "differs", "", &["fifteen"]);
    let link = &server.page("/compare/T.1").attributes(".opinion a", "href")[0];
    assert_eq!(
        press(&server, &server.page(link), "main", "Retract").status,
        303
    );
    assert_eq!(statuses(&archive), ["retracted"]);
}

#[test]
fn a_change_of_mind_is_kept_as_history() {
    let archive = one_record();
    let server = archive.curate();
    review(
        &server,
        1,
        "Tester A",
        "attested",
        "First thought.",
        &["fifteen"],
    );
    review(
        &server,
        1,
        "Tester A",
        "attested",
        "First thought.",
        &["fifteen"],
    );
    review(
        &server,
        1,
        "tester a",
        "partly",
        "Second thought.",
        &["fifteen"],
    );
    assert_eq!(clause(&archive, COUNT)["disputed"], false);
    end(&server, 2, "Tester A", "");
    assert_eq!(clause(&archive, COUNT)["origin"], "suggestion");
    let history = archive.json(&["compare", "T.1"])["reviews"].clone();
    assert_eq!(statuses(&archive), ["replaced", "retracted"]);

    let earlier = archive.json(&[
        "compare",
        "--all",
        "--as-of",
        &history[0]["change"].to_string(),
    ]);
    assert_eq!(earlier[0]["clauses"][0]["reason"], "First thought.");
}

#[test]
fn a_review_goes_stale_only_when_its_own_words_change() {
    let archive = one_record();
    let server = archive.curate();
    review(&server, 1, "Tester A", "differs", "", &["fifteen"]);
    review(&server, 3, "Tester A", "unattested", "A test", &[]);

    correct(&archive, "T.1", &format!("rules=A new opening. {RULES}"));
    assert_eq!(statuses(&archive), ["current", "current"]);
    correct(
        &archive,
        "T.1",
        &format!(
            "content={}",
            CONTENT.replace("on Sundays", "with the youngest first")
        ),
    );
    assert_eq!(statuses(&archive), ["current", "stale"]);
    assert_eq!(clause(&archive, YOUNGEST)["origin"], "suggestion");
    correct(
        &archive,
        "T.1",
        &format!("rules={}", RULES.replace("fourteen", "fifteen")),
    );
    assert_eq!(statuses(&archive), ["stale", "stale"]);
    assert_says(
        &server
            .page("/compare/T.1")
            .texts("#stale-reviews ~ ul")
            .concat(),
        COUNT,
    );
}

#[test]
fn only_its_author_retracts_a_review_but_anyone_clears_a_stale_one() {
    let archive = one_record();
    let server = archive.curate();
    review(&server, 1, "Tester B", "differs", "", &["fifteen"]);
    let refused = end(&server, 1, "Tester A", "Not mine.");
    assert_says(&refused.text(), "only Tester B can retract it");
    assert_eq!(end(&server, 2, "Tester A", "").status, 404);

    correct(
        &archive,
        "T.1",
        &format!("rules={}", RULES.replace("four", "fif")),
    );
    for _ in 0..2 {
        assert_eq!(end(&server, 1, "Tester A", "It is mended.").status, 303);
    }
    let page = server.page("/compare/T.1");
    assert!(page.texts("#stale-reviews").is_empty());
    assert_says(&page.texts("#review-1").concat(), "Cleared by Tester A");
    let exported = rows(&server.page("/compare/T.1.csv").bytes);
    assert!(
        exported
            .iter()
            .any(|row| row["ended_reason"] == "It is mended.")
    );

    correct(&archive, "T.1", &format!("rules={RULES}"));
    assert_eq!(statuses(&archive), ["cleared"]);
    assert_eq!(archive.json(&["verify"])["faults"], json!([]));
}

#[test]
fn a_difference_that_is_confirmed_keeps_its_reason_in_the_audit() {
    let archive = one_record();
    let suggested = archive.json(&["audit"])[0].clone();
    review(
        &archive.curate(),
        1,
        "Tester A",
        "differs",
        "",
        &["fifteen"],
    );
    let confirmed = &archive.json(&["audit"])[0];
    assert_eq!(confirmed["origin"], "review");
    assert_eq!(confirmed["message"], suggested["message"]);
}

#[test]
fn a_review_that_cannot_stand_is_refused() {
    let archive = one_record();
    let (server, before) = (archive.curate(), archive.json(&["changes"]));
    assert_says(
        &review(&server, 1, "Tester A", "attested", " ", &[]).text(),
        "Give a reason",
    );
    assert_says(
        &review(&server, 1, "", "differs", "", &["fifteen"]).text(),
        "Give your name",
    );
    assert_says(
        &review(&server, 1, "Tester A", "differs", "A test", &[]).text(),
        "needs a passage",
    );
    for verdict in ["assumed", "right", "confirmed"] {
        assert_eq!(
            review(&server, 1, "Tester A", verdict, "A test", &[]).status,
            400,
            "{verdict}"
        );
    }
    let texts = server
        .page("/compare/T.1")
        .attributes("[name=texts]", "value")
        .remove(0);
    let send = |server: &Server, texts, clause| {
        let fields = [
            ("texts", texts),
            ("clause", clause),
            ("by", "Tester A"),
            ("why", "A test"),
            ("verdict", "attested"),
        ];
        server.post("/edit/reviews/T.1", &fields).status
    };
    assert_eq!(
        ["0-9999", "9-2", "x"].map(|clause| send(&server, &texts, clause)),
        [400; 3]
    );
    assert_eq!(send(&server, "of other texts", "0-4"), 409);
    assert_eq!(send(&archive.serve(), &texts, "0-4"), 403);
    assert_eq!(archive.json(&["changes"]), before);
}

#[test]
fn reviews_cannot_be_overwritten_and_verify_sees_it_if_they_are() {
    let archive = one_record();
    review(
        &archive.curate(),
        1,
        "Tester A",
        "differs",
        "",
        &["fifteen"],
    );
    assert_eq!(archive.json(&["verify"])["faults"], json!([]));
    let mut db = SqliteConnection::establish(archive.db().to_str().unwrap()).unwrap();
    assert!(db.batch_execute("DELETE FROM reviews").is_err());
    assert!(
        db.batch_execute("UPDATE reviews SET verdict = 'attested'")
            .is_err()
    );
    db.batch_execute("DROP TRIGGER reviews_no_update; UPDATE reviews SET verdict = 'attested'; DELETE FROM findings").unwrap();
    let verified = archive.run(&["verify"], b"");
    let said = verified.stderr + &String::from_utf8_lossy(&verified.stdout);
    assert!(!verified.succeeded);
    assert_says(&said, "The reviews of T.1 were altered");
    assert_says(&said, "other findings than those stored");
}
