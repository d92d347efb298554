use serde_json::json;

use super::everywhere::Outputs;
use super::{CANARIES, WHY, act, canaries, marked_archive, records};
use crate::support::{TestArchive, assert_lacks, assert_says, ids};

const FINDSPOT: &str = include_str!("../../inputs/findspot.csv");

#[test]
fn a_suppressed_record_is_nowhere_and_comes_back_whole() {
    let archive = marked_archive();
    let server = archive.curate();
    let before = Outputs::everywhere(&archive, &server);
    for word in canaries() {
        assert!(!before.places_of(word).is_empty(), "{word} is never shown");
    }
    let data = [
        "/evidence.json",
        "/compare/T.1.json",
        "/play/T.1.toml",
        "/audit.csv",
        "/evidence/T.1/revisions/2.json",
    ];
    let whole = data.map(|address| server.page(address).body());
    let game = server.json("/play/T.1.json");
    // Held in the server's memory, where the suppression must reach it too.
    assert_says(&server.page("/evidence?as_of=2").text(), "Zqgame");

    act(&archive, &["suppress", "T.1"]);
    assert_lacks(&server.page("/evidence?as_of=2").text(), "Zqgame");
    Outputs::everywhere(&archive, &server).assert_lack(&canaries());
    for query in [
        "q=zqrules",
        "q=zqquoted&as_of=2",
        "q=zq*",
        "bbox=44,33,45,34&as_of=2",
    ] {
        assert_eq!(server.json(&format!("/evidence.json?{query}")), json!([]));
    }
    let page = server.page("/evidence/T.1/revisions/1").text();
    for words in ["Tester K", WHY] {
        assert_says(&page, words);
    }
    assert_lacks(&page, "has no quotation");
    let masked = server.json("/play/T.1.json");
    assert_eq!(
        (&masked["revision"], &masked["legal"]),
        (&game["revision"], &game["legal"])
    );
    assert!(game["legal"].is_array());
    assert_says(&archive.ok(&["verify"]), "sound");

    act(&archive, &["unsuppress", "T.1"]);
    assert_eq!(data.map(|address| server.page(address).body()), whole);
    assert_eq!(ids(&server.json("/evidence.json?q=zqrules")), ["T.1"]);
    assert_says(&archive.ok(&["files", "records.json"]), "zqrules");
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn suppressed_fields_are_nowhere_and_the_others_stay() {
    for fields in [
        &["content", "location", "source_urls", "Informant"][..],
        &["rules", "game", "source", "date"],
    ] {
        let archive = marked_archive();
        act(&archive, &[&["suppress", "T.1"], fields].concat());
        let outputs = Outputs::everywhere(&archive, &archive.curate());
        let own = CANARIES.iter().filter(|(field, _)| fields.contains(field));
        outputs.assert_lack(
            &own.flat_map(|(_, words)| words.iter().copied())
                .collect::<Vec<_>>(),
        );
        assert!(outputs.places_of("zqage").contains("/evidence/T.1"));
    }
}

#[test]
fn each_field_can_be_suppressed_alone() {
    let archive = marked_archive();
    for (field, words) in CANARIES {
        act(&archive, &["suppress", "T.1", field]);
        let shown = archive.ok(&["history", "T.1", "--json"]).to_lowercase();
        assert_says(&shown, "suppressed in this archive by tester k");
        words.iter().for_each(|word| assert_lacks(&shown, word));
        assert_says(&shown, if field == "ages" { "zqspace" } else { "zqage" });
        act(&archive, &["unsuppress", "T.1", field]);
    }
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn a_suppressed_text_is_not_taken_for_a_silent_one() {
    let archive = marked_archive();
    act(
        &archive,
        &["suppress", "T.1", "content", "date", "confidence"],
    );
    let comparison = archive.serve().json("/compare/T.1.json");
    assert_eq!(
        (&comparison["clauses"], &comparison["findings"]),
        (&json!([]), &json!([]))
    );
    assert_says(comparison["limits"][0].as_str().unwrap(), WHY);
    let rules = comparison["rulesets"][0]["rules"].as_array().unwrap();
    let dogs = rules.iter().find(|rule| rule["name"] == "dogs").unwrap();
    assert_eq!(
        (&dogs["verdict"], &dogs["stale"]),
        (&json!("differs"), &json!(false))
    );
    assert_says(
        &archive.fails(&["import", "reviews.csv"]),
        "cannot be shown",
    );
}

#[test]
fn later_changes_keep_the_true_text_and_stay_suppressed() {
    let archive = TestArchive::holding(&records("Zqplace"));
    act(&archive, &["suppress", "T.1", "content", "location"]);
    let imported = archive.import("next.csv", "id,game,location\nT.1,Renamed,Zqnext\n");
    for hidden in ["Zqplace", "Zqnext"] {
        assert_lacks(&imported.to_string(), hidden);
    }
    for change in [
        &["correct", "T.1", "type=Object"][..],
        &["withdraw", "T.1"],
        &["restore", "T.1"],
    ] {
        assert_lacks(&act(&archive, &[change, &["--json"]].concat()), "zqquoted");
    }
    assert_eq!(archive.json(&["find", "zqnext"]), json!([]));
    assert_says(&archive.fails(&["files", "next.csv"]), "withheld");
    act(&archive, &["unsuppress", "T.1"]);
    let record = &archive.json(&["export"])[0];
    assert_eq!(
        (&record["content"], &record["location"]),
        (&records("")[0]["content"], &json!("Zqnext"))
    );
}

#[test]
fn a_notice_is_never_imported_as_text() {
    for fields in [
        &[][..],
        &[
            "game",
            "location",
            "date",
            "content",
            "ages",
            "source_urls",
            "confidence",
            "Informant",
        ],
    ] {
        let archive = marked_archive();
        let whole = archive.ok(&["export"]);
        act(&archive, &[&["suppress", "T.1"], fields].concat());
        let files = ["csv", "json", "xlsx", "geojson", "datapackage"]
            .map(|format| (format, archive.bytes(&["export", "--format", format])));
        archive.write("masked.toml", archive.ok(&["ruleset", "show", "T.1"]));
        act(&archive, &["unsuppress", "T.1"]);
        assert_says(
            &archive.fails(&["import", "masked.toml"]),
            "Notices stand here",
        );
        for (format, bytes) in files {
            archive.import("back", &bytes);
            assert_eq!(archive.ok(&["export"]), whole, "{format}");
            let other = TestArchive::empty();
            other.import("back", &bytes);
            assert_lacks(&other.ok(&["export"]), "Suppressed");
        }
    }
    let archive = marked_archive();
    archive.ok(&["publish", "site", "--without-quotations"]);
    archive.json(&["import", "site/evidence.csv"]);
    assert_says(&archive.ok(&["export"]), "zqquoted");
}

#[test]
fn replaced_text_shows_only_in_the_history() {
    let by_sheet = |archive: &TestArchive| {
        drop(archive.import("findspot.csv", "id,game,location\nL1,Mock,Iraq\n"));
    };
    let by_hand = |archive: &TestArchive| drop(act(archive, &["correct", "L1", "location=Iraq"]));
    let imported_again = |archive: &TestArchive| {
        by_hand(archive);
        archive.import("findspot.csv", FINDSPOT.replace("Mock", "Mock Two"));
    };
    for replace in [
        &by_sheet as &dyn Fn(&TestArchive),
        &by_hand,
        &imported_again,
    ] {
        let archive = TestArchive::empty();
        archive.import("findspot.csv", FINDSPOT);
        replace(&archive);
        let server = archive.serve();
        assert_lacks(&server.page("/evidence/L1").body(), "33.123456");
        assert_says(&server.page("/evidence/L1/revisions/1").text(), "33.123456");
        assert_eq!(server.get("/evidence/L1/history?from=1").status, 200);

        act(&archive, &["suppress", "L1", "location", "--earlier"]);
        assert_lacks(
            &server.page("/evidence/L1/history?from=1").body(),
            "33.123456",
        );
        assert_says(&server.page("/evidence/L1").text(), "Iraq");
    }
}

#[test]
fn a_correction_can_suppress_the_old_value_as_it_goes() {
    let archive = marked_archive();
    let (content, why) = (
        "content=\"Each side has 15 dogs.\"",
        "Not Zqplace; 33.12345, 44.65432",
    );
    archive.ok(&[
        "correct",
        "T.1",
        "location=Iraq",
        content,
        "--suppress",
        "--by",
        "Tester K",
        "--why",
        why,
    ]);
    let server = archive.curate();
    let outputs = Outputs::everywhere(&archive, &server);
    outputs.assert_lack(&["zqplace", "33.1234", "zqquoted"]);
    assert!(
        outputs
            .places_of("iraq")
            .contains("site /evidence/T.1.html")
    );
    assert_says(
        &server.page("/play/T.1.toml").body(),
        "Each side has 15 dogs",
    );
    assert_eq!(ids(&server.json("/evidence.json?q=iraq")), ["T.1"]);
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn a_curator_suppresses_and_shows_again_and_a_refusal_keeps_the_form() {
    let archive = marked_archive();
    let (server, form) = (archive.curate(), "/edit/evidence/T.1/suppress");
    let (part, by, why) = (("part", "field:location"), ("by", "Tester K"), ("why", WHY));
    assert_eq!(archive.serve().post(form, &[part, by, why]).status, 403);
    let refused = server.post(form, &[part, by]);
    assert_says(&refused.text(), "Give a reason");
    assert_eq!(refused.attributes("[checked]", "value"), [part.1]);
    assert_says(&server.post(form, &[by, why]).text(), "Tick what");

    assert_eq!(server.post(form, &[part, by, why]).status, 303);
    assert_lacks(&server.page("/evidence/T.1").body(), "Zqplace");
    assert_says(&server.page("/edit/hidden").text(), "T.1: Location");
    assert_eq!(
        server
            .post(
                "/edit/evidence/T.1/unsuppress",
                &[("show", part.1), by, why]
            )
            .status,
        303
    );
    assert_says(&server.page("/evidence/T.1").text(), "Zqplace");
    assert_says(
        &server.page("/evidence/T.1/history").text(),
        "Location: shown again",
    );
}

#[test]
fn what_cannot_be_suppressed_is_refused_in_words() {
    let archive = TestArchive::holding(&records("Zqplace"));
    act(&archive, &["suppress", "T.1"]);
    for (arguments, words) in [
        (&["suppress", "T.9"][..], "no record"),
        (&["suppress", "T.1", "id"], "cannot be suppressed"),
        (&["suppress", "T.1", "contnet"], "no field “contnet”"),
        (&["suppress", "T.1"], "already"),
        (&["suppress", "T.2", "--earlier"], "No earlier revision"),
        (&["unsuppress", "T.2"], "Nothing is suppressed"),
        (&["unsuppress", "T.1", "date"], "Name no field"),
    ] {
        assert_says(
            &archive.fails(&[arguments, &["--by", "A", "--why", "B"]].concat()),
            words,
        );
    }
}

fn undo_last(archive: &TestArchive) -> String {
    let number = archive.json(&["changes"])[0]["number"].to_string();
    act(archive, &["undo", &number, "--json"])
}

#[test]
fn undoing_reverses_suppressions_and_figures_and_carries_suppressed_text_along() {
    let archive = TestArchive::holding(&records("Zqplace"));
    let place = || archive.json(&["export"])[0]["location"].to_string();
    act(&archive, &["suppress", "T.1", "location"]);
    undo_last(&archive);
    assert_says(&place(), "Zqplace");
    undo_last(&archive);
    assert_says(&place(), "Suppressed");

    act(&archive, &["correct", "T.1", "location=Zqnext"]);
    assert_lacks(&undo_last(&archive), "Zq");
    act(&archive, &["unsuppress", "T.1"]);
    assert_says(&place(), "Zqplace");

    act(&archive, &["correct", "T.1", "location=Iraq"]);
    act(&archive, &["suppress", "T.1", "location", "--earlier"]);
    let correction = archive.json(&["changes"])[1]["number"].to_string();
    archive.fails(&["undo", &correction, "--by", "Tester K", "--why", WHY]);
    assert_says(&place(), "Iraq");

    archive.write("figure.png", crate::archive::PNG);
    act(
        &archive,
        &[
            "attach",
            "T.1",
            "figure.png",
            "--caption",
            "A board",
            "--credit",
            "Tester A",
        ],
    );
    let server = archive.serve();
    let figures = || server.page("/evidence/T.1").attributes(".plate img", "src");
    undo_last(&archive);
    assert!(figures().is_empty());
    undo_last(&archive);
    assert_eq!(figures(), ["/figures/2"]);
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn the_form_suppresses_an_old_value_and_leaves_a_suppressed_one_alone() {
    let archive = TestArchive::holding(&records("Zqplace"));
    act(&archive, &["suppress", "T.1", "content"]);
    let server = archive.curate();
    let form = [
        ("revision", "1"),
        ("field:content", ""),
        ("field:location", "Iraq"),
        ("suppress", "yes"),
        ("by", "Tester K"),
        ("why", WHY),
    ];
    assert_eq!(server.post("/edit/evidence/T.1", &form).status, 303);
    act(&archive, &["unsuppress", "T.1", "content"]);
    assert_lacks(&server.page("/evidence/T.1/history").body(), "Zqplace");
    assert_says(&server.page("/evidence/T.1").text(), "zqquoted");
}

#[test]
fn every_bundled_ruleset_plays_without_its_words() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let of_records = || {
        let mut all = server.json("/play.json");
        (all.as_array_mut().unwrap()).retain(|own| own["evidence"].is_string());
        all
    };
    let before = of_records();
    let rows = ids(&before)
        .into_iter()
        .map(|id| format!("{id},Test,A text\n"));
    archive.import(
        "all.csv",
        format!("id,game,content\n{}", rows.collect::<String>()),
    );
    for id in ids(&before) {
        act(&archive, &["suppress", id, "content"]);
    }
    assert_eq!(of_records(), before);
    assert_lacks(
        &server.page("/play/DLP.Evidence.1822.toml").body(),
        "7 cowries",
    );
}

#[test]
fn whoever_suppresses_is_told_where_the_same_words_still_show() {
    let archive = TestArchive::holding(&serde_json::json!([
        {"id": "T.1", "game": "Test", "location": "Zqsite, Iraq; 32° 6'25.55\"N, 44° 1'2.5\"E"},
        {"id": "T.2", "game": "Test", "content": "Like the board from Zqsite."},
        {"id": "T.3", "game": "Test", "location": "Iraq; 30° 1'10.55\"N, 46° 7'9.1\"E"},
    ]));
    let correction = "correct T.1 location=Iraq --suppress --by Tester --why Test";
    let run = archive.run(&Vec::from_iter(correction.split(' ')), b"");
    assert_says(&run.stderr, "still show in T.2. ");
    let page = archive.curate().page("/edit/evidence/T.1/suppress");
    assert_eq!(page.texts(".notice.warning a"), ["T.2"]);
}
