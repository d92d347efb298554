use std::thread;

use super::{EDIT, Form, TYPED, changes, correction, one_record, preview, review_form};

#[test]
fn a_form_that_is_sent_twice_at_once_and_once_more_is_stored_once() {
    let archive = one_record();
    let server = archive.curate();
    let page = |path: &str| Form::on(&server.page(path));
    let check = |form: Form, button: &str| {
        let before = changes(&archive);
        let send = || form.press(&server, button);
        let [first, second] = thread::scope(|scope| {
            [scope.spawn(send), scope.spawn(send)].map(|sent| sent.join().unwrap())
        });
        assert!(first.status < 400, "{button}: {}", first.text());
        for other in [second, send()] {
            assert_eq!(
                other.header("location"),
                first.header("location"),
                "{button}"
            );
            assert_eq!(other.body(), first.body(), "{button}");
        }
        assert_eq!(changes(&archive), before + 1, "{button}");
    };
    let new = page("/edit/new")
        .with("field:id", "T.9")
        .with("field:game", "New");
    check(new.with("why", "A test"), "Add the record");
    check(preview(&server), "Confirm and store");
    check(review_form(&server).with("why", "A test"), "partly");
    check(correction(&server, "rules", TYPED), "Save the correction");
    check(page(EDIT).with_figure(), "Attach the figure");
    check(
        page(EDIT).with("why:removing figure 1", "A test"),
        "Remove this figure",
    );
    check(
        page(EDIT).with("why:withdrawing", "A test"),
        "Withdraw the record",
    );
    check(
        page("/evidence/T.1/history").with("why", "A test"),
        "Restore the record",
    );
}

#[test]
fn the_same_form_is_stored_again_with_other_text_or_after_it_was_reversed() {
    let archive = one_record();
    let server = archive.curate();
    let form = Form::on(&server.page(EDIT)).with_figure();
    let captions = || server.page("/evidence/T.1").texts("figcaption").len();
    form.press(&server, "Attach");
    archive.ok(&["detach", "1", "--by", "Tester A", "--why", "A test"]);
    form.press(&server, "Attach");
    assert_eq!(captions(), 1);
    form.with("caption", "Another board")
        .press(&server, "Attach");
    assert_eq!(captions(), 2);
}
