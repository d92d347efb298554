use serde_json::json;

use super::{COUNT, having, one_record, record};
use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says};

/// As much of a PNG as the archive looks at.
const ONE_PIXEL: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0IEND";
const RULESET: &str = include_str!("../../../evidence/rulesets/panchi.toml");

#[test]
fn a_record_without_a_ruleset_has_its_clauses_marked_as_suggestions() {
    let archive = one_record();
    let page = archive.serve().page("/compare/T.1");
    assert_says(&page.texts(".differences .pair").concat(), "fifteen");
    assert_eq!(page.texts("#clause-1 .credit"), ["suggestion"]);
    assert_says(&page.text(), "To confirm or dismiss");
    assert_eq!(page.texts("#clause-1-described"), [COUNT]);
    assert_eq!(
        page.attributes("#clause-1-described a", "href")[0],
        "#clause-1-quoted"
    );
    assert_says(&page.texts("#clause-1-quoted").concat(), "fifteen pieces");
    assert!(page.texts("form").is_empty());
}

#[test]
fn a_ruleset_without_its_record_says_how_to_get_the_texts() {
    let archive = TestArchive::empty();
    archive.import("panchi.toml", RULESET);
    let page = archive.serve().page(&format!("/compare/{PANCHI}"));
    assert_says(&page.text(), "is not in this archive");
    assert_says(&page.text(), "ludarium import");
    assert_says(&page.texts("[data-rule=entry-throws]").concat(), "differs");
    assert_lacks(&page.text(), "Stale");
    assert_eq!(archive.json(&["compare", PANCHI])["revision"], json!(null));
}

#[test]
fn each_of_a_records_rulesets_has_its_page() {
    let archive = TestArchive::bundled();
    archive.import(
        "own.toml",
        format!(
            "id = \"own\"\n{}",
            RULESET.replace("The second 5 looks like", "Tester A sees")
        ),
    );
    let server = archive.serve();
    let first = server.page(&format!("/compare/{PANCHI}"));
    assert_lacks(&first.text(), "Tester A sees");
    assert_eq!(first.texts("a[href='/compare/own']"), ["own"]);
    assert_says(
        &server
            .page("/compare/own")
            .texts("[data-rule=entry-throws]")
            .concat(),
        "Tester A sees",
    );
    assert_eq!(
        archive.json(&["compare", PANCHI])["rulesets"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn a_record_that_lacks_a_text_still_has_a_comparison() {
    let archive = TestArchive::holding(&json!([
        {"id": "T.1", "game": "Test Game"},
        {"id": "T.2", "game": "Test Game", "rules": COUNT},
        {"id": "T.3", "game": "Test Game", "type": "Artifact", "rules": "3x9 board.", "content": "A test slab with a 3x9 board."},
    ]));
    let server = archive.serve();
    assert_says(&server.page("/compare/T.1").text(), "no description");
    assert_says(&server.page("/compare/T.2").text(), "no quotation");
    assert_says(
        &server.page("/compare/T.3").texts("#quotation").concat(),
        "Editors’ remarks",
    );
    assert_eq!(
        archive
            .json(&["compare", "--all"])
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn imported_text_stays_text() {
    let mut marked_up = record("a/b <i>.csv", "<b>Game</b>");
    marked_up["rules"] = json!("=1+1 <script>alert(1)</script> pieces. \u{1b}[31mRed.");
    let archive = TestArchive::holding(&json!([marked_up]));
    let (server, address) = (archive.serve(), "/compare/a%2Fb%20%3Ci%3E.csv~");
    for page in [server.page(address), server.page("/audit")] {
        assert!(page.texts("main script, main i").is_empty());
    }
    assert_says(
        &server.page(&format!("{address}.excel.csv")).body(),
        "\"'=1+1",
    );
    assert_says(
        &server.page(&format!("{address}/review-file.csv")).body(),
        "\"'=1+1",
    );
    assert_lacks(&archive.ok(&["compare", "--all"]), "\u{1b}");
}

#[test]
fn what_is_missing_withdrawn_or_misspelt_is_said() {
    let archive = one_record();
    assert_says(
        &archive.fails(&["compare", "T.9"]),
        "no record with the id “T.9”",
    );
    assert_says(
        &archive.fails(&["compare", "--all", "--game", "Tset"]),
        "Tset",
    );
    assert_says(
        &archive.fails(&["compare", "T.1", "-o", "out.xlsx"]),
        "The formats are",
    );
    let server = archive.serve();
    assert_eq!(
        ["/compare/T.9", "/compare/T.1.bib"].map(|path| server.get(path).status),
        [404; 2]
    );
    archive.ok(&["withdraw", "T.1", "--by", "Tester A", "--why", "A test"]);
    assert_eq!(server.get("/compare/T.1").status, 410);
    assert!(having(&archive.json(&["audit"]), "id", "T.1").is_empty());
}

#[test]
fn an_attached_figure_stands_with_the_quotation() {
    let archive = one_record();
    let figure = [
        ("by", "Tester A"),
        ("why", "A test"),
        ("caption", "A test board"),
        ("credit", "Tester A"),
    ];
    let server = archive.curate();
    server.upload(
        "/edit/evidence/T.1/figures",
        &figure,
        "board.png",
        ONE_PIXEL,
    );
    assert_says(
        &server
            .page("/compare/T.1")
            .texts("#quotation ~ figure")
            .concat(),
        "A test board",
    );
}

#[test]
fn what_the_program_is_not_sure_of_has_no_verdict_anywhere() {
    let mut own = record("T.1", "Test Game");
    own["rules"] = json!(
        "Pieces hop over a zorble when the enemy flims, and the loser wambles twice around the corner."
    );
    own["content"] = json!("\"An enemy piece may be quenched by a hop, as the old men say.\"");
    let archive = TestArchive::holding(&json!([own]));
    let comparison = archive.json(&["compare", "T.1"]);
    assert_eq!(comparison["clauses"][0]["shown"], "not checked");
    assert!(having(&comparison["findings"], "kind", "unattested").is_empty());
    let server = archive.serve();
    let texts = ["rules", "content"].map(|name| (name, own[name].as_str().unwrap()));
    let pages = [
        server.page("/compare/T.1"),
        server.post("/workbench", &texts),
    ];
    let shown = pages.iter().map(crate::support::Response::body);
    for said in shown.chain([archive.ok(&["compare", "T.1"])]) {
        assert_says(&said, "Not checked");
        for verdict in ["attested", "partly", "differs", "≈", "≠"] {
            assert_lacks(&said, verdict);
        }
    }
    assert_says(&pages[0].texts(".not-checked .pair").concat(), "quenched");
}
