use serde_json::json;

use super::{PNG, signed};
use crate::support::{Response, Server, TestArchive, assert_says, ids};

const WRITES: [&str; 8] = [
    "/edit/new",
    "/edit/upload",
    "/edit/upload/confirm",
    "/edit/evidence/T.1",
    "/edit/evidence/T.1/withdraw",
    "/edit/evidence/T.1/restore",
    "/edit/evidence/T.1/figures",
    "/edit/figures/1/remove",
];

fn one_record() -> TestArchive {
    TestArchive::holding(
        &json!([{"id": "T.1", "game": "Test Game", "rules": "One line.\r\nAnother line."}]),
    )
}

fn post(server: &Server, path: &str, fields: &[(&str, &str)]) -> Response {
    server.post(
        path,
        &[fields, &[("by", "Tester A"), ("why", "A test")]].concat(),
    )
}

fn confirm(server: &Server, preview: &Response) -> Response {
    let field = |name| {
        preview
            .attributes(&format!("[name={name}]"), "value")
            .remove(0)
    };
    post(
        server,
        "/edit/upload/confirm",
        &[("ticket", &field("ticket")), ("seen", &field("seen"))],
    )
}

#[test]
fn without_edit_the_server_writes_nothing() {
    let archive = one_record();
    let (server, before) = (archive.serve(), archive.json(&["changes"]));
    for path in WRITES.iter().chain(&["/edit/unlock"]) {
        assert_eq!(
            post(&server, path, &[("revision", "1"), ("field:game", "Other")]).status,
            403,
            "{path}"
        );
    }
    assert_eq!(archive.json(&["changes"]), before);
}

#[test]
fn a_write_needs_the_cookie_the_token_and_our_own_origin() {
    let archive = one_record();
    let (server, before) = (archive.curate(), archive.json(&["changes"]));
    let cookie = ("cookie", server.cookie.as_str());
    let form = |token: &str| format!("revision=1&by=a&why=b&field:game=Other&token={token}");
    for path in WRITES {
        for (headers, token) in [
            (&[][..], server.token.as_str()),
            (&[cookie], "guessed"),
            (
                &[cookie, ("origin", "https://elsewhere.example")],
                &server.token,
            ),
            (&[cookie, ("sec-fetch-site", "same-site")], &server.token),
        ] {
            assert_eq!(
                server
                    .send("POST", path, headers, form(token).as_bytes())
                    .status,
                403,
                "{path} {headers:?}"
            );
        }
    }
    assert_eq!(
        server.post("/edit/unlock", &[("secret", "guessed")]).status,
        403
    );
    let file = format!(
        "/edit/files/{}",
        archive.json(&["files"])[0]["sha256"].as_str().unwrap()
    );
    assert_eq!(
        (
            server.send("GET", &file, &[], b"").status,
            server.get(&file).status
        ),
        (403, 200)
    );
    assert_eq!(archive.json(&["changes"]), before);
}

#[test]
fn an_upload_is_stored_only_once_its_preview_is_confirmed() {
    let archive = one_record();
    let server = archive.curate();
    let preview = server.upload(
        "/edit/upload",
        &[],
        "sheet.csv",
        b"id,game\nT.2,Test Game\n",
    );
    assert_says(&preview.text(), "1 new");
    assert_eq!(ids(&server.json("/evidence.json")), ["T.1"]);

    archive.ok(&signed(&["correct", "T.1", "date=1900"]));
    let again = confirm(&server, &preview);
    assert_eq!(again.status, 409);
    assert_eq!(confirm(&server, &again).status, 200);
    assert_eq!(ids(&server.json("/evidence.json")), ["T.1", "T.2"]);
}

#[test]
fn a_faulty_upload_lists_its_faults_and_offers_no_confirmation() {
    let refused =
        one_record()
            .curate()
            .upload("/edit/upload", &[], "sheet.csv", b"id,game\nT.2,A\nT.2,B\n");
    assert_eq!(refused.status, 400);
    assert_says(&refused.texts(".notice.error").concat(), "T.2");
    assert!(refused.texts("[name=ticket]").is_empty());
}

#[test]
fn a_record_is_added_and_a_taken_id_gives_the_form_back_as_typed() {
    let archive = one_record();
    let server = archive.curate();
    let add = |id| {
        post(
            &server,
            "/edit/new",
            &[
                ("field:id", id),
                ("field:game", "New Game"),
                ("field:rules", "Typed with care."),
            ],
        )
    };
    let refused = add("T.1");
    assert_eq!(refused.status, 400);
    assert_eq!(refused.texts("[name='field:rules']"), ["Typed with care."]);
    assert_eq!(add("T.2").header("location"), "/evidence/T.2");
    assert_says(&server.page("/evidence/T.2").text(), "by Tester A");
}

#[test]
fn a_form_corrects_only_the_fields_that_were_changed() {
    let archive = one_record();
    let fields = [
        ("revision", "1"),
        ("field:rules", "One line.\r\nAnother line."),
        ("field:date", "1900"),
        ("field:type", ""),
    ];
    assert_eq!(
        post(&archive.curate(), "/edit/evidence/T.1", &fields).status,
        303
    );
    assert_eq!(
        archive.json(&["changes"])[0]["summary"],
        "Corrected date of T.1"
    );
}

#[test]
fn a_form_opened_on_an_older_revision_cannot_overwrite_a_newer_one() {
    let archive = one_record();
    let server = archive.curate();
    archive.ok(&signed(&["correct", "T.1", "game=Newer Name"]));
    let fields = [
        ("revision", "1"),
        ("field:game", "Test Game"),
        ("field:date", "1900"),
    ];
    assert_eq!(post(&server, "/edit/evidence/T.1", &fields).status, 303);
    let record = server.json("/evidence/T.1.json");
    assert_eq!(
        [&record["game"], &record["date"]["text"]],
        ["Newer Name", "1900"]
    );
    assert_eq!(
        post(&server, "/edit/evidence/T.1/withdraw", &[("revision", "1")]).status,
        409
    );
}

#[test]
fn a_curator_attaches_a_figure_withdraws_and_restores() {
    let archive = one_record();
    let server = archive.curate();
    let fields = [("caption", "A test board"), ("credit", "Tester B")];
    assert_eq!(
        server
            .upload("/edit/evidence/T.1/figures", &fields, "a.png", PNG)
            .status,
        303
    );
    post(&server, "/edit/evidence/T.1/withdraw", &[("revision", "2")]);
    assert_eq!(server.get("/evidence/T.1").status, 410);
    post(&server, "/edit/evidence/T.1/restore", &[("revision", "3")]);
    assert_says(&server.page("/evidence/T.1").text(), "A test board");
}
