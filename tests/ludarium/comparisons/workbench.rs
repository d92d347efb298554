use super::{CONTENT, RULES};
use crate::support::{TestArchive, assert_says};

#[test]
fn pasted_texts_are_compared_and_nothing_is_stored() {
    let archive = TestArchive::empty();
    let (server, before) = (archive.serve(), archive.json(&["changes"]));
    let texts = [("description", RULES), ("quotation", CONTENT)];
    let page = server.post("/workbench", &texts);
    assert_says(&page.texts(".differences").concat(), "fifteen");
    assert_eq!(page.texts("textarea"), [RULES, CONTENT]);
    assert_eq!(
        server.post("/workbench.json", &texts).json()["clauses"][0]["verdict"],
        "differs"
    );
    assert_says(&server.post("/workbench.csv", &texts).body(), "suggestion");
    assert_eq!(archive.json(&["changes"]), before);
}

#[test]
fn a_text_that_is_empty_or_too_long_comes_back_with_the_reason() {
    let archive = TestArchive::empty();
    let server = archive.serve();
    let send = |quotation: &str| {
        server.post(
            "/workbench",
            &[("description", RULES), ("quotation", quotation)],
        )
    };
    assert_eq!(send(&"棋".repeat(20_000)).status, 200);
    for (quotation, status, reason) in [
        (" ".to_owned(), 400, "quotation is empty"),
        ("棋".repeat(20_001), 413, "limit of 20000"),
    ] {
        let refused = send(&quotation);
        assert_eq!(refused.status, status);
        assert_says(&refused.text(), reason);
        assert_eq!(refused.texts("textarea")[0], RULES);
    }
}
