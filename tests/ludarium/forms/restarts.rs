use super::{
    EDIT, Form, SHEET, TYPED, changes, correction, one_record, preview, review_form, stored,
};
use crate::archive::PNG;
use crate::support::{Server, TestArchive, assert_lacks, assert_says};

/// The browser still holds the cookie of the earlier run.
fn restart(archive: &TestArchive, old: Server) -> Server {
    let mut new = archive.curate();
    let (name, value) = (new.cookie.split('=').next(), old.cookie.split('=').nth(1));
    new.cookie = format!("{}={}", name.unwrap(), value.unwrap());
    new
}

#[test]
fn a_form_comes_back_asks_for_the_new_secret_and_goes_through() {
    let archive = one_record();
    let old = archive.curate();
    let form = correction(&old, "rules", TYPED);
    let server = restart(&archive, old);
    let refused = form.press(&server, "Save the correction");
    assert_eq!(refused.status, 403);
    assert_lacks(&refused.body(), &server.token);

    let wrong = Form::on(&refused)
        .with("secret", "guessed")
        .press(&server, "Send it again");
    assert_says(&wrong.text(), "not the secret");
    assert_eq!(wrong.header("set-cookie"), "");
    let again = Form::on(&wrong).with("secret", &server.secret);
    assert_eq!(
        [again.text("field:rules"), again.text("why")],
        [TYPED, "A test"]
    );
    let saved = again.press(&server, "Send it again");
    assert_eq!(saved.header("location"), "/evidence/T.1");
    assert_eq!(stored(&server, "rules"), TYPED);
    let cookie = saved.header("set-cookie").split(';').next().unwrap();
    let page = server.send("GET", "/edit", &[("cookie", cookie)], b"");
    assert_says(&page.text(), "Stop curating as Tester A");
}

#[test]
fn a_review_needs_no_secret_if_it_was_given_in_another_tab() {
    let archive = one_record();
    let form = review_form(&archive.curate()).with("why", TYPED);
    let (server, before) = (archive.curate(), changes(&archive));
    let refused = form.press(&server, "partly");
    assert_eq!((refused.status, changes(&archive)), (403, before));
    assert_eq!(
        Form::on(&refused).press(&server, "Send it again").status,
        303
    );
    let review = &archive.json(&["compare", "T.1"])["reviews"][0];
    assert_eq!([&review["verdict"], &review["reason"]], ["partly", TYPED]);
}

#[test]
fn a_picture_is_chosen_again_and_its_caption_is_kept() {
    let archive = one_record();
    let old = archive.curate();
    let form = Form::on(&old.page(EDIT)).with_figure();
    let server = restart(&archive, old);
    let refused = form.press(&server, "Attach the figure");
    assert_says(&refused.text(), "choose board.png again");
    let again = Form::on(&refused).with("secret", &server.secret);
    let attached = again
        .choosing("board.png", PNG)
        .press(&server, "Send it again");
    assert_eq!(attached.status, 303);
    assert_says(&server.page("/evidence/T.1").text(), "A test board");
}

#[test]
fn a_preview_asks_for_its_files_again_and_keeps_the_reason() {
    let archive = one_record();
    let old = archive.curate();
    let form = preview(&old).with("why", TYPED);
    let mut server = restart(&archive, old);
    let refused = form.press(&server, "Confirm and store");
    assert_says(&refused.text(), "Choose them again");
    let again = Form::on(&refused).with("secret", &server.secret);
    let shown = again.choosing("sheet.csv", SHEET).press(&server, "Preview");
    server.cookie = shown.header("set-cookie").split(';').next().unwrap().into();
    assert_eq!(
        Form::on(&shown).press(&server, "Confirm and store").status,
        200
    );
    assert_eq!(archive.json(&["changes"])[0]["why"], TYPED);
}

#[test]
fn the_meanings_chosen_for_columns_outlast_a_restart() {
    let (archive, sheet) = (one_record(), b"id,game,Zzz\nT.2,Test Game,1900\n");
    let page = archive
        .curate()
        .upload("/edit/upload", &[], "sheet.csv", sheet);
    let (list, mut form) = (page.attributes("select", "name").remove(2), Form::on(&page));
    form.fields.push((list, "date".into()));
    let server = archive.curate();
    let again = Form::on(&form.press(&server, "Confirm and store"));
    let shown = again.choosing("sheet.csv", sheet).press(&server, "Preview");
    Form::on(&shown).press(&server, "Confirm and store");
    assert_eq!(server.json("/evidence/T.2.json")["date"]["text"], "1900");
}

#[test]
fn only_the_steps_of_an_import_ask_for_its_files_again() {
    let server = one_record().curate();
    for (path, action) in [
        ("/edit/upload/again/earlier", "/edit/upload"),
        ("/edit/figures/9/remove", "/edit/figures/9/remove"),
    ] {
        let refused = server.post(path, &[("game-1", TYPED)]);
        assert_eq!(refused.attributes("main form", "action"), [action]);
        assert_eq!(refused.attributes("[type=text]", "value"), [TYPED]);
    }
}

#[test]
fn a_restart_without_edit_still_gives_the_text_back() {
    let archive = one_record();
    let form = correction(&archive.curate(), "rules", TYPED);
    let refused = form.press(&archive.serve(), "Save the correction");
    assert_says(&refused.text(), "serve --edit");
    assert_eq!(Form::on(&refused).text("field:rules"), TYPED);
}

#[test]
fn another_sites_form_is_not_offered_for_sending_even_with_the_secret() {
    let archive = one_record();
    let (server, before) = (archive.curate(), changes(&archive));
    let headers = [
        ("cookie", &*server.cookie),
        ("sec-fetch-site", "cross-site"),
    ];
    let body = format!(
        "secret={}&revision=1&by=a&why=b&field:game=Planted",
        server.secret
    );
    let refused = server.send("POST", EDIT, &headers, body.as_bytes());
    assert_eq!((refused.status, changes(&archive)), (403, before));
    assert_lacks(&refused.body(), "Planted");
}

#[cfg(target_os = "linux")]
#[test]
fn a_strangers_upload_is_not_held() {
    let mut server = one_record().curate();
    server.cookie.clear();
    let peak_kib = || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM"));
        line.unwrap()
            .split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<usize>()
            .unwrap()
    };
    let before = peak_kib();
    let refused = server.upload(
        "/edit/upload",
        &[("why", TYPED)],
        "a.csv",
        &vec![b'a'; 48 << 20],
    );
    assert_eq!(
        (refused.status, Form::on(&refused).text("why")),
        (403, TYPED)
    );
    assert!(peak_kib() - before < 16 << 10);
}

#[test]
fn the_cookie_is_secure_only_behind_tls() {
    let archive = one_record();
    archive.ok(&["settings", "base-url=https://games.example.org"]);
    let server = archive.curate();
    let body = format!("by=A&secret={}", server.secret);
    for (headers, secure) in [
        (&[][..], false),
        (&[("x-forwarded-proto", "https")], true),
        (&[("host", "games.example.org")], true),
    ] {
        let reply = server.send("POST", "/edit/unlock", headers, body.as_bytes());
        assert_eq!(reply.status, 303);
        assert_eq!(
            reply.header("set-cookie").contains("; Secure"),
            secure,
            "{headers:?}"
        );
    }
}
