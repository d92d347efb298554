use std::io::{Cursor, Read, Write};

use serde_json::{Value, json};

use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says};

const RULESET: &str = include_str!("../../rulesets/tic-tac-toe.toml");

fn dump(date: &str) -> String {
    let records = ["T.1", "T.2"].map(|id| {
        json!({
            "id": id, "game": format!("Game {id}"), "date": date, "location": "Testland",
            "rules": "Two rows of six holes. Sowing is clockwise.",
            "content": "\"Twelve holes, in two rows.\" Tester 1900: 1.",
            "sources": ["Tester, A. 1900. Tests. Place: Press."],
        })
    });
    json!(records).to_string()
}

/// Two people who have each imported the same file.
fn pair() -> [TestArchive; 2] {
    ["Tester A", "Tester B"].map(|name| {
        let archive = TestArchive::empty();
        archive.write("dump.json", dump("1900"));
        archive.ok(&["import", "dump.json", "--by", name]);
        archive
    })
}

#[track_caller]
fn act(archive: &TestArchive, by: &str, arguments: &[&str]) {
    archive.ok(&[arguments, &["--by", by, "--why", &format!("{by} read it")]].concat());
}

fn bundle(from: &TestArchive, options: &[&str]) -> Vec<u8> {
    from.bytes(&[&["export", "--format", "bundle"], options].concat())
}

#[track_caller]
fn send(from: &TestArchive, to: &TestArchive) -> Value {
    to.import("sent.zip", bundle(from, &[]))
}

fn record(archive: &TestArchive, id: &str) -> Value {
    archive.json(&["export", id])[0].take()
}

fn unpacked(zip: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let indexes = 0..zip.len();
    let read = |index| {
        let name = zip.name_for_index(index).unwrap().unwrap().to_string();
        let mut bytes = Vec::new();
        (zip.by_index(index).unwrap().read_to_end(&mut bytes)).unwrap();
        (name, bytes)
    };
    indexes.map(read).collect()
}

fn packed(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        (zip.start_file(name, zip::write::SimpleFileOptions::default())).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn text_of(zip: &[u8], part: &str) -> String {
    let files = unpacked(zip).into_iter().filter(|own| own.0.contains(part));
    String::from_utf8_lossy(&files.flat_map(|own| own.1).collect::<Vec<_>>()).into_owned()
}

#[test]
fn a_correction_keeps_its_author_its_reason_and_its_protection() {
    let ([one, other], third) = (pair(), TestArchive::empty());
    act(&one, "Tester A", &["correct", "T.1", "date=1850"]);
    act(&other, "Tester B", &["correct", "T.1", "ages=Child"]);
    let report = send(&one, &other);
    assert_eq!(report["received"].as_array().unwrap().len(), 1, "{report}");
    assert_eq!(report["conflicts"], json!([]));
    send(&other, &third);
    for archive in [&other, &third] {
        let now = record(archive, "T.1");
        assert_eq!(now["ages"], json!(["Child"]));
        assert_eq!(now["provenance"]["by"], "Tester A");
        assert_eq!(now["provenance"]["why"], "Tester A read it");
        let report = archive.import("dump.json", dump("1901"));
        assert_eq!(report["conflicts"][0]["kept"], "1850", "{report}");
        assert_eq!(record(archive, "T.2")["date"]["text"], "1901");
        archive.ok(&["verify"]);
    }
}

#[test]
fn a_conflict_is_shown_with_both_names_and_settled_on_both_sides() {
    let [one, other] = pair();
    act(&one, "Tester A", &["correct", "T.1", "date=1850"]);
    act(&other, "Tester B", &["correct", "T.1", "date=1860"]);
    send(&other, &one);
    assert_says(
        &one.ok(&["conflicts"]),
        "keeps “1850”, by Tester A; Tester B says “1860”",
    );

    let server = other.curate();
    let preview = server.upload("/edit/upload", &[], "sent.zip", &bundle(&one, &[]));
    for words in [
        "Here, by Tester B",
        "1860",
        "By Tester A",
        "1850",
        "A read it",
    ] {
        assert_says(&preview.text(), words);
    }
    let hidden = |name: &str| (preview.attributes(&format!("[name={name}]"), "value")).remove(0);
    let (ticket, seen) = (hidden("ticket"), hidden("seen"));
    let stored = server.post(
        "/edit/upload/confirm",
        &[("ticket", &ticket), ("seen", &seen)],
    );
    assert_says(&stored.text(), "Settle the conflicts");
    let notice = server.page("/evidence/T.1").texts(".notice").join(" ");
    assert!(
        notice.contains("Tester A") && notice.contains("1850"),
        "{notice}"
    );
    let key = (server
        .page("/edit/conflicts")
        .attributes("[name=take]", "value"))
    .remove(0);
    let form = [("take", &*key), ("by", "Tester B"), ("why", "A is right")];
    assert_eq!(server.post("/edit/conflicts", &form).status, 303);

    one.import(
        "back.zip",
        server.page("/evidence.bundle.zip?since=3").bytes,
    );
    for archive in [&one, &other] {
        assert_eq!(archive.json(&["conflicts"]), json!([]));
        assert_lacks(&archive.serve().page("/evidence/T.1").text(), "Conflict");
        // To take a co-author's text is not to go back to the file's.
        archive.import("dump.json", dump("1901"));
        assert_eq!(record(archive, "T.1")["date"]["text"], "1850");
    }
}

#[test]
fn rulesets_travel_byte_for_byte_and_a_rival_one_can_be_taken() {
    let [one, other] = pair();
    let file = |note: &str| format!("# {note}  \n{RULESET}").replace("Tic-tac-toe", "Game T.1");
    for (archive, by) in [(&one, "Tester A"), (&other, "Tester B")] {
        archive.write("rules.toml", file(by));
        act(archive, by, &["import", "rules.toml"]);
    }
    assert_eq!(
        text_of(&bundle(&one, &["T.1"]), "rulesets/"),
        file("Tester A")
    );
    assert_eq!(text_of(&bundle(&one, &["T.2"]), "rulesets/"), "");
    let conflict = send(&one, &other)["conflicts"][0].take();
    assert_eq!(conflict["by"], json!(["Tester B", "Tester A"]));
    act(&other, "Tester B", &["import", "sent.zip", "--prefer-file"]);
    assert_eq!(send(&other, &one)["conflicts"], json!([]));
    let shown = other.serve().page("/play/tic-tac-toe.toml").body();
    assert_eq!(shown, file("Tester A"));
}

#[test]
fn a_review_of_words_that_the_receiver_never_had_is_stale_until_it_has_them() {
    let [one, other] = pair();
    act(
        &one,
        "Tester A",
        &["correct", "T.1", "rules=Six holes a row."],
    );
    act(
        &other,
        "Tester B",
        &["correct", "T.1", "rules=Quite other."],
    );
    let reviews = "id,clause,verdict,reason,passages,reviewer\nT.1,Six holes a row.,attested,It says so,Twelve holes,Tester A\n";
    one.import("reviews.csv", reviews);
    send(&one, &other);
    let status = || other.json(&["compare", "T.1"])["reviews"][0]["status"].take();
    assert_eq!(status(), "stale");
    act(&other, "Tester B", &["import", "sent.zip", "--prefer-file"]);
    assert_eq!(status(), "current");
}

#[test]
fn a_bundle_of_changes_or_of_a_query_holds_only_those_and_withdrawals() {
    let [one, other] = pair();
    act(&one, "Tester A", &["withdraw", "T.2"]);
    assert_lacks(&text_of(&bundle(&one, &["--since", "2"]), ""), "T.1");
    assert_lacks(&text_of(&bundle(&one, &["--game", "Game T.1"]), ""), "T.2");
    other.import("sent.zip", bundle(&one, &["-q", "holes"]));
    assert_says(&other.fails(&["export", "T.2"]), "withdrawn by Tester A");
    let refused = one.fails(&["export", "--format", "bundle", "--since", "9"]);
    assert_says(&refused, "no change 9");
}

#[test]
fn a_selection_travels_once_it_is_shared_and_its_notes_once_they_are() {
    let [one, other] = pair();
    one.ok(&["selection", "add", "Zqpaper", "T.1", "--note", "Zqdoubt"]);
    let sent = || text_of(&bundle(&one, &["--selection", "Zqpaper"]), "").to_lowercase();
    assert_lacks(&sent(), "zq");
    one.ok(&["selection", "share", "Zqpaper"]);
    assert_lacks(&sent(), "zqdoubt");
    other.write("sent.zip", bundle(&one, &[]));
    assert_says(
        &other.ok(&["import", "sent.zip", "--dry-run"]),
        "1 selection",
    );
    assert_lacks(&other.ok(&["selection", "list"]), "Zqpaper");
    assert_eq!(send(&one, &other)["selections"], json!(["Zqpaper"]));
    one.ok(&["selection", "share", "Zqpaper", "--notes"]);
    send(&one, &other);
    assert_says(&other.ok(&["selection", "show", "Zqpaper"]), "Zqdoubt");
    assert_eq!(send(&other, &one)["selections"], Value::Null);
}

#[test]
fn a_supplement_has_a_bundle_of_its_own_records_only() {
    let ([one, other], reader) = (pair(), TestArchive::empty());
    act(&other, "Tester B", &["correct", "T.1", "date=1850"]);
    send(&other, &one);
    let run = one.run(&["publish", "site", "--query", "id=T.1"], b"");
    assert_says(&run.stderr, "the earlier revisions of 1 record");
    let sent = std::fs::read(one.path("site/evidence.bundle.zip")).unwrap();
    assert_lacks(&text_of(&sent, ""), "T.2");
    assert_eq!(other.import("sent.zip", &sent)["change"], Value::Null);
    reader.import("sent.zip", sent);
    assert_eq!(record(&reader, "T.1")["provenance"]["by"], "Tester B");
}

#[test]
fn a_join_that_a_withdrawal_held_back_follows_with_the_restoration() {
    let [one, other] = pair();
    act(&one, "Tester A", &["join", "game", "Game T.2", "Game T.1"]);
    act(&one, "Tester A", &["withdraw", "T.2"]);
    send(&one, &other);
    act(&one, "Tester A", &["restore", "T.2"]);
    let report = other.import("news.zip", bundle(&one, &["--since", "4"]));
    assert_says(&report["received"].to_string(), "joined two spellings");
}

#[test]
fn undoing_an_import_is_the_importers_own_affair() {
    let [one, other] = pair();
    act(&one, "Tester A", &["correct", "T.1", "date=1850"]);
    let first = send(&one, &other)["change"].to_string();
    act(&other, "Tester B", &["undo", &first]);
    assert_eq!(record(&other, "T.1")["date"]["text"], "1900");
    assert_eq!(send(&other, &one)["change"], Value::Null);
    let again = send(&one, &other)["change"].to_string();
    assert_eq!(record(&other, "T.1")["date"]["text"], "1850");

    act(&one, "Tester A", &["undo", "3"]);
    send(&one, &other);
    assert_eq!(record(&other, "T.1")["date"]["text"], "1900");
    assert_says(&other.fails(&["undo", &again, "--dry-run"]), "later bundle");
    // Nor does it withdraw a co-author's copy of a file.
    let [one, other] = pair();
    act(&one, "Tester A", &["undo", "2"]);
    send(&one, &other);
    assert_eq!(record(&other, "T.2")["id"], "T.2");
}

#[test]
fn text_that_arrived_and_was_suppressed_afterwards_goes_no_further() {
    let [one, other] = pair();
    let why = "It is at Zqplace";
    let by = ["--by", "Tester A", "--why", why];
    one.ok(&[&["correct", "T.1", "location=Zqplace"], &by[..]].concat());
    send(&one, &other);
    assert_says(&text_of(&bundle(&other, &[]), ""), why);
    act(
        &other,
        "Tester B",
        &["correct", "T.1", "location=Iraq", "--suppress"],
    );
    assert_lacks(&text_of(&bundle(&other, &[]), ""), "Zqplace");
    assert_eq!(send(&other, &one)["conflicts"], json!([]));
    assert_eq!(record(&one, "T.1")["location"], "Iraq");
}

#[test]
fn a_suppression_follows_its_text_and_only_its_own_archive_lifts_it_everywhere() {
    let ([one, other], third) = (pair(), TestArchive::empty());
    let shows = |archive: &TestArchive| record(archive, "T.1")["location"] == "Testland";
    send(&other, &third);
    act(&one, "Tester A", &["suppress", "T.1", "location"]);
    assert_lacks(&text_of(&bundle(&one, &["T.2"]), ""), "T.1");
    other.write("sent.zip", bundle(&one, &["--since", "2"]));
    let preview = other.ok(&["import", "sent.zip", "--dry-run"]);
    assert_says(&preview, "suppressed location of T.1, by Tester A");
    other.ok(&["import", "sent.zip"]);
    send(&other, &third);
    assert!(!shows(&other) && !shows(&third));
    assert_eq!(send(&other, &one)["change"], Value::Null);

    act(&third, "Tester C", &["unsuppress", "T.1"]);
    send(&third, &other);
    send(&one, &third);
    assert!(!shows(&other) && shows(&third));

    act(&other, "Tester B", &["suppress", "T.1", "date"]);
    act(&one, "Tester A", &["unsuppress", "T.1"]);
    send(&other, &one);
    send(&one, &other);
    assert!(shows(&one) && shows(&other));
    act(&one, "Tester A", &["unsuppress", "T.1", "date"]);
    send(&one, &other);
    assert_lacks(&record(&other, "T.1")["date"].to_string(), "1900");
    other.ok(&["verify"]);
}

#[test]
fn a_value_that_was_corrected_away_and_suppressed_leaves_a_co_authors_history_too() {
    let ([one, other], late) = (pair(), TestArchive::empty());
    let history = |archive: &TestArchive| archive.json(&["history", "T.1"]).to_string();
    let correction = ["correct", "T.1", "location=Iraq", "--suppress"];
    act(&one, "Tester A", &correction);
    let import = send(&one, &other)["change"].to_string();
    assert_lacks(&history(&other), "Testland");
    assert_eq!(record(&other, "T.1")["location"], "Iraq");
    act(&other, "Tester B", &["undo", &import]);
    assert_lacks(&history(&other), "Testland");

    // A co-author's own correction is still theirs to keep.
    let [_, rival] = pair();
    act(&rival, "Tester B", &["correct", "T.1", "location=Iran"]);
    assert_eq!(send(&one, &rival)["conflicts"][0]["kept"], "Iran");
    assert_lacks(&history(&rival), "Testland");

    // An archive that never had the value hides nothing in its place.
    send(&one, &late);
    for place in ["location=Syria", "location=Jordan"] {
        act(&late, "Tester C", &["correct", "T.1", place]);
    }
    send(&one, &late);
    assert_eq!(late.json(&["hidden"])["suppressed"], json!([]));
}

#[test]
fn an_empty_archive_gets_the_programs_rulesets_and_whose_each_quotation_is() {
    let (sent, empty) = (
        bundle(&TestArchive::bundled(), &[PANCHI]),
        TestArchive::empty(),
    );
    assert_says(
        &text_of(&sent, "quotations.csv"),
        "Not under the archive's licence",
    );
    assert_says(
        &text_of(&sent, "README.md"),
        "does not cover the quotations",
    );
    assert_eq!(empty.import("sent.zip", sent)["rulesets"], json!([PANCHI]));
    empty.ok(&["verify"]);
}

#[test]
fn a_bundle_that_was_handled_is_read_or_refused_with_the_cause() {
    let ([one, _], empty) = (pair(), TestArchive::empty());
    let whole = bundle(&one, &[]);
    let files = unpacked(&whole);
    let with = |name: &str, edit: &dyn Fn(String) -> String| {
        packed(files.iter().cloned().map(|(own, bytes)| match own == name {
            true => (own, edit(String::from_utf8(bytes).unwrap()).into_bytes()),
            false => (own, bytes),
        }))
    };
    let without = |name: &str| packed(files.iter().filter(|own| own.0 != name).cloned());
    let newer = |text: String| text.replace("\"ludarium_bundle\": 1", "\"ludarium_bundle\": 2");
    // The zip's list of files says that the first is 512 MiB long.
    let mut huge = packed(files.iter().cloned());
    let listed = huge
        .windows(4)
        .position(|own| own == b"PK\x01\x02")
        .unwrap();
    huge[listed + 27] = 0x20;
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (
            with("history.jsonl", &|text| text.replace("1900", "1800")),
            "was changed after",
        ),
        (with("datapackage.json", &newer), "newer version"),
        (
            with("datapackage.json", &|_| "{".into()),
            "is not a bundle's",
        ),
        (without("history.jsonl"), "lost its file “history.jsonl”"),
        (without("datapackage.json"), "lost its file"),
        (huge, "limit of 256 MiB"),
    ] {
        empty.write("bad.zip", bytes);
        assert_says(&empty.fails(&["import", "bad.zip"]), cause);
    }
    empty.write(
        "edited.zip",
        with("records.csv", &|text| text.replace("1900", "1800")),
    );
    let run = empty.run(&["import", "edited.zip", "--dry-run"], b"");
    assert_says(&run.stderr, "import records.csv by itself");
    assert_says(
        &empty.fails(&["import", "edited.zip", "bad.zip"]),
        "is imported by itself",
    );

    let in_folder = |(name, bytes): (String, Vec<u8>)| (format!("My bundle/{name}"), bytes);
    let moved = Vec::from_iter(files.iter().cloned().map(in_folder));
    moved
        .iter()
        .for_each(|(name, bytes)| empty.write(name, bytes));
    assert_says(&empty.ok(&["import", "My bundle", "--dry-run"]), "2 new");
    let clutter = ("__MACOSX/My bundle/._records.csv".to_owned(), vec![0]);
    let report = empty.import("again.zip", packed(moved.into_iter().chain([clutter])));
    assert_eq!(
        (&report["new"], &report["messages"]),
        (&json!(["T.1", "T.2"]), &json!([]))
    );
}

#[test]
fn opposite_joins_in_crossing_bundles_leave_one_name_in_both_archives() {
    let [one, other] = pair();
    act(&one, "Tester A", &["join", "game", "Game T.2", "Game T.1"]);
    act(
        &other,
        "Tester B",
        &["join", "game", "Game T.1", "Game T.2"],
    );
    let crossing = bundle(&other, &[]);
    send(&one, &other);
    one.import("sent.zip", crossing);
    for archive in [&one, &other] {
        let games = archive.serve().page("/games").text();
        assert_says(&games, "Game T.1");
        assert_lacks(&games, "Game T.2");
    }
}

#[test]
fn both_histories_give_each_text_of_a_conflict_to_its_author() {
    let [one, other] = pair();
    act(&one, "Tester A", &["correct", "T.1", "date=1850"]);
    act(
        &other,
        "Tester B",
        &["correct", "T.1", "date=1860", "ages=Child"],
    );
    send(&other, &one);
    send(&one, &other);
    let server = one.curate();
    let key = server
        .page("/edit/conflicts")
        .attributes("[name=take]", "value");
    let form = [
        ("take", &*key[0]),
        ("by", "Tester A"),
        ("why", "B is right"),
    ];
    assert_eq!(server.post("/edit/conflicts", &form).status, 303);
    let sent = server.page("/evidence.bundle.zip");
    assert_says(sent.header("content-disposition"), "Tester-A-20");
    assert_says(sent.header("content-disposition"), "-change-");
    assert_eq!(other.import("back.zip", sent.bytes)["settled"], 1);
    for archive in [&one, &other] {
        let page = archive.serve().page("/evidence/T.1/history");
        let told = page.texts("#contested li");
        assert_eq!(told.len(), 3, "{told:?}");
        for words in [
            ["given as", "1850", "Tester A read it"],
            ["given as", "1860", "Tester B read it"],
            ["settled as", "1860", "B is right"],
        ] {
            let has = |line: &String| words.iter().all(|own| line.contains(own));
            assert!(told.iter().any(has), "{told:?}");
        }
    }
    act(&other, "Tester B", &["suppress", "T.1", "date"]);
    let told = other.serve().page("/evidence/T.1/history").text();
    assert_lacks(&told, "1850");
    assert_lacks(&told, "1860");
}
