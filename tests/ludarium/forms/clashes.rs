use serde_json::json;

use super::{EDIT, Form, TYPED, changes, correction, one_record, stored};
use crate::support::{Server, TestArchive, assert_lacks, assert_says};

const SAVE: &str = "Save the correction";

fn theirs(archive: &TestArchive, by: &str, text: &str) {
    archive.ok(&["correct", "T.1", text, "--by", by, "--why", "Read again"]);
}

/// The form as it comes back to the second of two people who changed the description.
fn clashed(archive: &TestArchive, server: &Server) -> Form {
    let form = correction(server, "rules", TYPED).with("field:type", "Artifact");
    theirs(archive, "Tester B", "rules=Their text.");
    theirs(archive, "Tester C", "game=Newer Name");
    let refused = form.press(server, SAVE);
    assert_eq!(refused.status, 409);
    assert_eq!(refused.texts(".rivals .verbatim"), ["Their text.", TYPED]);
    assert_says(
        &refused.texts(".rivals").concat(),
        "by Tester B: Read again",
    );
    Form::on(&refused)
}

#[test]
fn saving_again_without_choosing_undoes_nothing() {
    let archive = one_record();
    let server = archive.curate();
    let mut form = clashed(&archive, &server);
    let before = changes(&archive);
    for _ in 0..2 {
        let refused = form.press(&server, SAVE);
        assert_eq!(refused.texts(".rivals .verbatim"), ["Their text.", TYPED]);
        form = Form::on(&refused);
    }
    assert_eq!(changes(&archive), before);
}

#[test]
fn either_text_can_be_taken_and_the_other_edits_are_merged() {
    for (choice, text) in [("mine", TYPED), ("theirs", "Their text.")] {
        let archive = one_record();
        let server = archive.curate();
        let form = clashed(&archive, &server).with("take:rules", choice);
        assert_eq!(form.press(&server, SAVE).status, 303);
        assert_eq!(
            ["rules", "type", "game"].map(|field| stored(&server, field)),
            [text, "Artifact", "Newer Name"]
        );
    }
}

#[test]
fn a_choice_does_not_overwrite_a_third_text_that_was_never_shown() {
    let archive = one_record();
    let server = archive.curate();
    let form = clashed(&archive, &server).with("take:rules", "mine");
    theirs(&archive, "Tester D", "rules=A third text.");
    let refused = form.press(&server, SAVE);
    assert_eq!(refused.texts(".rivals .verbatim"), ["A third text.", TYPED]);
}

#[test]
fn two_people_who_typed_the_same_do_not_clash() {
    let archive = one_record();
    let server = archive.curate();
    let form = correction(&server, "rules", "The same.");
    theirs(&archive, "Tester B", "rules=The same.");
    assert_eq!(form.press(&server, SAVE).status, 303);
}

fn import(archive: &TestArchive, rules: &str) {
    let records = json!([{"id": "T.1", "game": "Test Game", "rules": rules}]);
    archive.import("later.json", records.to_string());
}

#[test]
fn an_imports_conflict_is_settled_either_way_in_one_click() {
    for (button, text) in [
        ("Take the file’s", "The file’s."),
        ("Keep the present", "Ours."),
    ] {
        let archive = one_record();
        theirs(&archive, "Tester B", "rules=Ours.");
        import(&archive, "The file’s.");
        let server = archive.curate();
        let page = server.page(EDIT);
        assert_eq!(page.texts(".rivals .verbatim"), ["Ours.", "The file’s."]);
        assert_eq!(Form::on(&page).press(&server, button).status, 303);
        assert_eq!(stored(&server, "rules"), text);
        assert_lacks(&server.page(EDIT).text(), "Conflict");
    }
}

#[test]
fn a_click_takes_only_the_text_that_was_shown() {
    let archive = one_record();
    theirs(&archive, "Tester B", "rules=Ours.");
    import(&archive, "The file’s.");
    let server = archive.curate();
    let form = Form::on(&server.page(EDIT));
    import(&archive, "A later file’s.");
    let refused = form.press(&server, "Take the file’s");
    assert_eq!(
        refused.texts(".rivals .verbatim"),
        ["Ours.", "A later file’s."]
    );
}
