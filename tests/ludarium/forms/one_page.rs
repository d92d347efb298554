//! No button drops what was typed for another.

use serde_json::json;

use super::{Form, RULES, TYPED, correction, one_record, review_form, stored};
use crate::support::assert_says;

#[test]
fn an_edit_outlasts_attaching_and_removing_a_figure() {
    let archive = one_record();
    let server = archive.curate();
    let attached = correction(&server, "rules", TYPED)
        .with_figure()
        .press(&server, "Attach");
    assert_says(&attached.text(), "The figure is attached");
    assert_eq!(stored(&server, "rules"), RULES);
    assert!(archive.json(&["changes"])[0]["why"].is_null());
    let form = Form::on(&attached).with("why:removing figure 1", "The wrong one");
    let removed = form.press(&server, "Remove this figure");
    assert_eq!(archive.json(&["changes"])[0]["why"], "The wrong one");
    assert_eq!(
        Form::on(&removed)
            .press(&server, "Save the correction")
            .status,
        303
    );
    assert_eq!(
        archive.json(&["changes"])[0]["summary"],
        "Corrected rules of T.1"
    );
    assert_eq!(stored(&server, "rules"), TYPED);
}

#[test]
fn a_caption_outlasts_saving_a_correction() {
    let server = one_record().curate();
    let form = correction(&server, "rules", TYPED).with_figure();
    let saved = form.press(&server, "Save the correction");
    assert_eq!(stored(&server, "rules"), TYPED);
    assert_says(&saved.text(), "choose board.png again");
    let back = Form::on(&saved);
    assert_eq!(
        [back.text("caption"), back.text("why")],
        ["A test board", ""]
    );
}

#[test]
fn mending_a_source_keeps_its_link() {
    let archive = one_record();
    let source =
        json!({"text": "Tester, A. 1900. A Book of Tests.", "url": "https://example.org/book"});
    archive.import(
        "more.json",
        json!([{"id": "T.1", "game": "Test Game", "sources": [source]}]).to_string(),
    );
    let server = archive.curate();
    let mended = "Tester, A. 1901. A Book of Tests.";
    correction(&server, "source", mended).press(&server, "Save the correction");
    assert_eq!(
        stored(&server, "sources"),
        json!([{"text": mended, "url": source["url"]}])
    );
}

#[test]
fn withdrawing_asks_before_it_drops_an_edit() {
    let server = one_record().curate();
    let form = correction(&server, "rules", TYPED).with("why:withdrawing", "Entered twice");
    let back = Form::on(&form.press(&server, "Withdraw the record"));
    assert_eq!(back.text("field:rules"), TYPED);
    assert_eq!(stored(&server, "rules"), RULES);
    back.with("discard", "on")
        .press(&server, "Withdraw the record");
    assert_says(&server.get("/evidence/T.1").text(), "Entered twice");
}

#[test]
fn the_reason_for_ending_a_stale_review_is_typed_on_a_page_of_its_own() {
    let archive = one_record();
    let server = archive.curate();
    review_form(&server)
        .with("why", "A test")
        .press(&server, "partly");
    correction(&server, "rules", TYPED).press(&server, "Save the correction");
    let page = server.page("/compare/T.1");
    assert!(page.texts("form [type=text]").is_empty());
    let link = &page.attributes("#stale-reviews ~ ul a.button", "href")[0];
    let form = Form::on(&server.page(link)).with("why", "It is mended");
    assert_eq!(form.press(&server, "Retract the review").status, 303);
    assert_says(
        &server.page("/compare/T.1").texts("#review-1").concat(),
        "It is mended",
    );
}
