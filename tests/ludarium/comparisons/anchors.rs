//! Rules stay on their words while a record is edited, go stale when its meaning may have changed, and can be confirmed.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{CONTENT, RULES, correct, having, one_record};
use crate::support::{PANCHI, SHER_BAKAR, Server, TestArchive, assert_lacks, assert_says};

/// In the first form, with no `sentence`.
const RULESET: &str = r#"evidence = "T.1"
game = "Test Game"
family = "leaping"
notes = { text = "A test note.", described.words = "Each player" }

[rules]
board.assumed = { value = { shape = "grid", columns = 5, rows = 8 }, why = "A test" }
start.assumed = { value = { rows = [1] }, why = "A test" }
replacement.assumed = { value = "reserve", why = "A test" }
step.assumed = { value = "adjacent", why = "A test" }
capture-win.assumed = { value = "all", why = "A test" }
capture.described = { value = "hop", words = "capture by hopping" }

[rules.pieces]
described = { value = 14, words = "fourteen pieces" }
quoted = { value = 15, words = "fifteen pieces" }
"#;

fn stale(archive: &TestArchive, id: &str) -> Vec<String> {
    let rules = archive.json(&["compare", id])["rulesets"][0]["rules"].clone();
    let stale = rules
        .as_array()
        .unwrap()
        .iter()
        .filter(|rule| rule["stale"] == true);
    stale
        .map(|rule| rule["name"].as_str().unwrap().to_owned())
        .collect()
}

fn describe(archive: &TestArchive, id: &str, from: &str, to: &str) {
    let exported = archive.json(&["export"]);
    let rules = having(&exported, "id", id)[0]["rules"].as_str().unwrap();
    assert!(rules.contains(from));
    correct(
        archive,
        id,
        &format!("rules={}", rules.replacen(from, to, 1)),
    );
}

/// The ruleset as written, as the first release anchored it, and as it is anchored now.
fn forms() -> [String; 3] {
    let archive = one_record();
    archive.write("words.toml", RULESET);
    let pinned = archive.ok(&["ruleset", "anchor", "words.toml"]);
    let pins = regex::Regex::new(r#", [\w.]*sentence = "[^"]*""#).unwrap();
    let positions = pins.replace_all(&pinned, "").into_owned();
    assert_lacks(&positions, "sentence");
    [RULESET.to_owned(), positions, pinned]
}

/// The fields of the page's form for one stale part, as a browser would send them.
fn confirmation(server: &Server, id: &str, path: &str) -> Vec<(&'static str, String)> {
    let page = server.page(&format!("/compare/{id}"));
    let value = |selector: &str| {
        page.attributes(&format!("[data-path='{path}'] {selector}"), "value")
            .remove(0)
    };
    let hidden =
        ["ruleset", "revision", "path"].map(|name| (name, value(&format!("[name={name}]"))));
    [
        &hidden[..],
        &[("words", value("option")), ("by", "Tester B".to_owned())],
    ]
    .concat()
}

fn send(server: &Server, id: &str, fields: &[(&str, String)]) -> u16 {
    let fields: Vec<_> = fields
        .iter()
        .map(|(name, value)| (*name, value.as_str()))
        .collect();
    server
        .post(&format!("/edit/rulesets/{id}/confirm"), &fields)
        .status
}

#[test]
fn a_curled_apostrophe_leaves_panchis_rules_current() {
    let archive = TestArchive::bundled();
    archive.import("panchi.txt", include_str!("../../inputs/panchi-curly.txt"));
    assert_eq!(archive.json(&["compare", PANCHI])["revision"], 2);
    assert_eq!(stale(&archive, PANCHI), [""; 0]);
}

#[test]
fn twenty_two_tigers_are_not_two_and_the_page_shows_the_change() {
    let archive = TestArchive::bundled();
    describe(&archive, SHER_BAKAR, "two tiger", "twenty-two tiger");
    assert_eq!(stale(&archive, SHER_BAKAR), ["hunters", "hunter-start"]);
    let server = archive.serve();
    let page = server.page(&format!("/compare/{SHER_BAKAR}"));
    assert_eq!(page.texts("[data-rule=hunters] th .verdict"), ["! stale"]);
    let changed = |tag| page.texts(&format!("[data-path='rules.hunters.described'] {tag}"));
    assert_eq!([changed("del"), changed("ins")], [["two"], ["twenty-two"]]);
    assert!(changed("form").is_empty());
    assert_eq!(
        server
            .page(&format!("/play/{SHER_BAKAR}"))
            .texts("#rule-hunters .tag"),
        ["stale"]
    );
    let above_the_board = server
        .page(&format!("/play/{SHER_BAKAR}"))
        .texts(".departures");
    assert_says(&above_the_board.concat(), "have since changed");
}

#[test]
fn every_form_of_ruleset_outlives_a_harmless_edit_and_notices_a_not() {
    for file in forms() {
        let archive = one_record();
        archive.import("rules.toml", &file);
        let revision = archive.json(&["ruleset", "list"]);
        describe(
            &archive,
            "T.1",
            "Each player has",
            "It was fourteen pieces of cloth. EACH player,  has",
        );
        assert_eq!(stale(&archive, "T.1"), [""; 0], "{file}");
        assert_says(&archive.ok(&["audit"]), "Number of pieces");
        describe(&archive, "T.1", "Pieces capture", "Pieces do not capture");
        assert_eq!(stale(&archive, "T.1"), ["capture"], "{file}");
        assert_eq!(archive.json(&["ruleset", "list"]), revision);
        assert_eq!(archive.ok(&["ruleset", "show", "T.1"]).trim(), file.trim());
    }
}

#[test]
fn an_import_foresees_which_rules_go_stale_in_every_form() {
    for file in forms() {
        let archive = one_record();
        archive.import("rules.toml", &file);
        let rules = format!("A remark. {}", RULES.replace("Pieces", "No pieces"));
        let later = json!([{"id": "T.1", "game": "Test Game", "rules": rules}]);
        let foreseen = archive.import("later.json", later.to_string())["stale"].to_string();
        assert_says(&foreseen, "Capture");
        assert_lacks(&foreseen, "pieces");
    }
}

#[test]
fn a_pinned_ruleset_needs_no_earlier_wording() {
    let rules = format!("A remark. {}", RULES.replace("Pieces", "No pieces"));
    let archive = TestArchive::holding(
        &json!([{"id": "T.1", "game": "Test Game", "rules": rules, "content": CONTENT}]),
    );
    archive.import("rules.toml", &forms()[2]);
    assert_eq!(stale(&archive, "T.1"), ["capture"]);
    let changed = archive
        .serve()
        .page("/compare/T.1")
        .texts(".changed")
        .concat();
    assert_says(&changed, "No pieces capture by hopping");
    assert_says(&changed, "does not hold its earlier wording");
}

#[test]
fn editing_one_rule_does_not_confirm_another() {
    let archive = one_record();
    archive.import("rules.toml", RULESET);
    describe(&archive, "T.1", "Pieces capture", "Pieces do not capture");
    archive.import("rules.toml", RULESET.replace("rows = 8", "rows = 9"));
    assert_eq!(stale(&archive, "T.1"), ["capture"]);
}

#[test]
fn a_curator_confirms_one_rule_in_one_step_and_the_old_revision_stays() {
    for file in forms() {
        let archive = one_record();
        archive.import("rules.toml", &file);
        describe(
            &archive,
            "T.1",
            "has fourteen pieces. Pieces",
            "owns fourteen test pieces. All pieces",
        );
        assert_eq!(stale(&archive, "T.1"), ["pieces", "capture"]);
        let server = archive.curate();
        let differences = || {
            having(
                &server.json("/compare/T.1.json")["findings"],
                "rule",
                "pieces",
            )
            .len()
        };
        assert_eq!(differences(), 0);

        let [pieces, capture] = ["pieces", "capture"]
            .map(|rule| confirmation(&server, "T.1", &format!("rules.{rule}.described")));
        assert_eq!(
            [send(&server, "T.1", &pieces), send(&server, "T.1", &pieces)],
            [303; 2]
        );
        assert_eq!(
            (stale(&archive, "T.1"), differences()),
            (vec!["capture".to_owned()], 1),
            "{file}"
        );
        assert_eq!(
            server.page("/changes").text().matches("Tester B").count(),
            1
        );
        assert_eq!(send(&server, "T.1", &capture), 409);
        assert_eq!(
            send(
                &server,
                "T.1",
                &confirmation(&server, "T.1", "notes.0.described")
            ),
            303
        );
        assert_eq!(
            server
                .page("/compare/T.1")
                .attributes(".changed li", "data-path"),
            ["rules.capture.described"]
        );

        let old = server.page(&format!("/play/T.1.toml?revision={}", pieces[0].1));
        assert_eq!(old.body(), file);
        let copies = archive.ok(&["ruleset", "show", "T.1"]).contains("fourteen");
        assert_eq!(copies, file == RULESET);
        describe(&archive, "T.1", "owns", "never owns");
        assert_eq!(stale(&archive, "T.1"), ["pieces", "capture"]);
        assert_says(&archive.ok(&["verify"]), "sound");
    }
}

#[test]
fn a_confirmation_needs_words_that_are_in_the_text() {
    let archive = one_record();
    archive.import("rules.toml", RULESET);
    describe(&archive, "T.1", "Pieces capture", "Pièces capture");
    let server = archive.curate();
    let mut fields = confirmation(&server, "T.1", "rules.capture.described");
    for words in ["", "9-2", "0-9999", "4-5", "33-36"] {
        fields[3].1 = words.to_owned();
        assert_eq!(send(&server, "T.1", &fields), 400, "{words}");
    }
    assert_eq!(stale(&archive, "T.1"), ["capture"]);
}

#[test]
fn words_with_another_number_cannot_be_confirmed() {
    let archive = one_record();
    archive.import("rules.toml", RULESET);
    describe(
        &archive,
        "T.1",
        "has fourteen pieces. Pieces",
        "has sixteen pieces. All pieces",
    );
    let server = archive.curate();
    let page = server.page("/compare/T.1");
    let shown = |tag| page.texts(&format!("[data-path='rules.pieces.described'] {tag}"));
    assert_says(&shown("p").concat(), "no longer has this rule’s number");
    assert!(shown("form").is_empty());

    let mut fields = confirmation(&server, "T.1", "rules.capture.described");
    fields[2].1 = "rules.pieces.described".to_owned();
    fields[3].1 = "0-30".to_owned();
    assert_eq!(send(&server, "T.1", &fields), 400);
    assert_eq!(stale(&archive, "T.1"), ["pieces", "capture"]);
}

#[test]
fn a_quotation_that_nobody_examined_is_not_called_silent() {
    let archive = one_record();
    archive.import(
        "rules.toml",
        format!("examined = ['description']\n{RULESET}"),
    );
    let comparison = archive.json(&["compare", "T.1"]);
    assert_eq!(
        having(&comparison["rulesets"][0]["rules"], "name", "capture")[0]["verdict"],
        "unexamined"
    );
    assert_eq!(
        having(&comparison["findings"], "rule", "capture"),
        [&Value::Null; 0]
    );
    let page = archive.serve().page("/compare/T.1");
    assert_eq!(page.texts("[data-rule=capture] .silent"), ["Not examined"]);
}

#[test]
fn a_stored_ruleset_that_cannot_be_read_takes_nothing_down_with_it() {
    let archive = one_record();
    let text = "evidence = \"T.1\"\nfamily = \"unheard-of\"";
    let revision = &hex::encode(Sha256::digest(text))[..12];
    let values = format!("1, 'T.1', '{revision}', 'T.1', 'Test Game', 'unheard-of', 0, '{text}'");
    let columns = "change_id, name, revision, evidence, game, family, bundled, text";
    archive
        .tamper(&format!(
            "INSERT INTO rulesets ({columns}) VALUES ({values})"
        ))
        .unwrap();
    archive.ok(&["reindex"]);
    let server = archive.serve();
    for page in ["/", "/evidence", "/evidence/T.1", "/play", "/audit"] {
        server.page(page);
    }
    assert_says(
        &server.page("/compare/T.1").text(),
        "The ruleset T.1 is left out",
    );
    assert_says(
        &server.get("/play/T.1").text(),
        "cannot be read by this version",
    );
    assert_eq!(archive.ok(&["ruleset", "show", "T.1"]).trim(), text);
    archive.import("rules.toml", RULESET);
    server.page("/play/T.1");
}
