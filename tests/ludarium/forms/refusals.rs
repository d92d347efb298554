use diesel::connection::SimpleConnection;

use super::{EDIT, Form, TYPED, correction, one_record, preview, review_form, stored};
use crate::support::assert_says;

#[test]
fn every_form_comes_back_from_a_reason_that_is_too_long() {
    let server = one_record().curate();
    let (long, page) = ("é".repeat(2_001), Form::on(&server.page(EDIT)));
    let new = Form::on(&server.page("/edit/new")).with("field:id", "T.9");
    for (form, why, button) in [
        (
            correction(&server, "rules", TYPED),
            "why",
            "Save the correction",
        ),
        (new.with("field:game", "New"), "why", "Add the record"),
        (
            page.clone().with_figure(),
            "why:attaching",
            "Attach the figure",
        ),
        (page, "why:withdrawing", "Withdraw the record"),
        (review_form(&server), "why", "partly"),
        (preview(&server), "why", "Confirm and store"),
    ] {
        let form = form.with(why, &long).with("by", "Tester B");
        let refused = form.press(&server, button);
        assert_eq!(refused.status, 400, "{button}");
        assert_says(&refused.text(), "longer than 2000 characters");
        let back = Form::on(&refused);
        for field in &form.fields {
            assert!(back.fields.contains(field), "{button} lost {}", field.0);
        }
    }
}

#[test]
fn what_a_form_was_refused_for_can_be_mended_in_it() {
    let server = one_record().curate();
    for (action, typed) in [
        (
            "/edit/settings",
            [("title", "Mock"), ("base-url", "nonsense")],
        ),
        (
            "/edit/places",
            [("name", "Testland"), ("where", "Nowhere at all")],
        ),
        (
            "/edit/names/game",
            [("spelling", "Unknown"), ("name", "Other")],
        ),
    ] {
        let signed = [("by", "Tester B"), ("why", "A test")];
        let refused = server.post(action, &[typed, signed].concat());
        for (name, value) in typed {
            let shown = refused.attributes(&format!("label [name={name}]"), "value");
            assert_eq!(shown, [value], "{action}");
        }
    }
}

#[test]
fn a_refused_sheet_is_not_told_of_the_commands_options() {
    let server = one_record().curate();
    let refused = server.upload("/edit/upload", &[], "own.csv", b"id,shelf\nT.9,A1\n");
    assert_says(
        &refused.text(),
        "holds the game, or name one game for all rows. The",
    );
}

#[test]
fn a_refused_review_keeps_its_passages() {
    let server = one_record().curate();
    let mut form = review_form(&server).with("by", "").with("why", TYPED);
    form.fields.retain(|(name, _)| name != "passage");
    let refused = form.with("passage", "33-54").press(&server, "partly");
    assert_says(&refused.text(), "name");
    assert_eq!(
        refused.texts(".choices label:has([checked])"),
        ["We played on Sundays."]
    );
    assert_eq!(Form::on(&refused).text("why"), TYPED);
}

#[test]
fn a_bad_picture_keeps_its_caption_and_the_edit_beside_it() {
    let server = one_record().curate();
    let form = correction(&server, "rules", TYPED).with_figure();
    let refused = form
        .choosing("notes.png", b"Not a picture")
        .press(&server, "Attach");
    assert_says(&refused.text(), "neither a PNG nor a JPEG");
    let back = Form::on(&refused);
    assert_eq!(
        [back.text("caption"), back.text("field:rules")],
        ["A test board", TYPED]
    );
}

#[test]
fn a_busy_archive_gives_the_form_back() {
    let archive = one_record();
    let server = archive.curate();
    let form = correction(&server, "rules", TYPED);
    let mut writer = archive.connect();
    writer.batch_execute("BEGIN IMMEDIATE").unwrap();
    let refused = form.press(&server, "Save the correction");
    assert_eq!((refused.status, refused.header("retry-after")), (503, "3"));
    drop(writer);
    Form::on(&refused).press(&server, "Save the correction");
    assert_eq!(stored(&server, "rules"), TYPED);
}

#[test]
fn an_edit_of_a_record_that_was_withdrawn_meanwhile_is_given_back() {
    let archive = one_record();
    let server = archive.curate();
    let form = correction(&server, "rules", TYPED);
    archive.ok(&["withdraw", "T.1", "--by", "Tester B", "--why", "A test"]);
    let refused = form.press(&server, "Save the correction");
    assert_says(&refused.text(), "withdrawn by Tester B");
    archive.ok(&["restore", "T.1", "--by", "Tester B", "--why", "A test"]);
    Form::on(&refused).press(&server, "Send it again");
    assert_eq!(stored(&server, "rules"), TYPED);
}

#[test]
fn a_text_past_the_limit_of_a_form_does_not_take_the_others_with_it() {
    let server = one_record().curate();
    let endless = "a".repeat(9 << 20);
    let form = correction(&server, "content", TYPED).with("field:rules", &endless);
    let refused = form.press(&server, "Save the correction");
    assert_eq!(refused.status, 413);
    let back = Form::on(&refused);
    assert_eq!(
        [back.text("field:content"), back.text("why")],
        [TYPED, "A test"]
    );

    let refused = server.post(
        "/workbench",
        &[("description", &endless), ("quotation", TYPED)],
    );
    assert_eq!(
        (refused.status, Form::on(&refused).text("quotation")),
        (413, TYPED)
    );
}

#[test]
fn a_wrong_secret_keeps_the_name() {
    let server = one_record().curate();
    let refused = server.post("/edit/unlock", &[("by", "Tester B"), ("secret", "guessed")]);
    assert_eq!(
        (refused.status, Form::on(&refused).text("by")),
        (403, "Tester B")
    );
}
