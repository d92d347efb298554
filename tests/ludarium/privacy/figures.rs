use serde_json::json;

use super::act;
use super::everywhere::Outputs;
use crate::archive::PNG;
use crate::support::{TestArchive, assert_lacks, assert_says};

const GPS: &[u8] = include_bytes!("../../inputs/gps.jpg");

fn attach(archive: &TestArchive, picture: &[u8], caption: &str) {
    archive.write("figure", picture);
    act(
        archive,
        &[
            "attach",
            "T.1",
            "figure",
            "--caption",
            caption,
            "--credit",
            "Tester A",
        ],
    );
}

fn one_record() -> TestArchive {
    TestArchive::holding(&json!([{"id": "T.1", "game": "Test"}]))
}

#[test]
fn a_figure_is_served_and_published_without_its_metadata() {
    let archive = one_record();
    attach(&archive, GPS, "A board");
    // All but the one segment of EXIF, which starts at byte 20.
    let bare = [&GPS[..20], &GPS[20 + 2 + 0xA8..]].concat();
    assert_eq!(archive.serve().page("/figures/1").bytes, bare);
    let mut site = Outputs::default();
    site.add_site(&archive, &[]);
    site.assert_lack(&["exifowner"]);
    assert_eq!(
        std::fs::read(archive.path("site/figures/1.jpg")).unwrap(),
        bare
    );
    assert_says(&archive.ok(&["verify"]), "sound");
}

#[test]
fn each_revision_keeps_the_figures_that_it_had() {
    let archive = one_record();
    attach(&archive, PNG, "First");
    attach(&archive, PNG, "First");
    attach(&archive, GPS, "Second");
    act(&archive, &["detach", "1"]);
    let server = archive.serve();
    let shown = |number: i32| {
        let page = server.page(&format!("/evidence/T.1/revisions/{number}"));
        for address in page.attributes(".plate img", "src") {
            server.page(&address);
        }
        page.attributes(".plate img", "alt")
            .join(", ")
            .replace("Figure: ", "")
    };
    assert_eq!(
        [1, 2, 3, 4].map(shown),
        ["", "First", "First, Second", "Second"]
    );
    for gone in [
        "/figures/1",
        "/evidence/T.1/revisions/1/figures/1",
        "/evidence/T.1/revisions/5",
    ] {
        assert_eq!(server.get(gone).status, 404, "{gone}");
    }
    assert_says(
        &server.page("/evidence/T.1/history").text(),
        "Figure 1 removed, at revision 4: First",
    );
    assert_says(
        &archive.ok(&["history", "T.1"]),
        "figure 2 (Second) attached",
    );

    attach(&archive, PNG, "Third");
    act(&archive, &["detach", "2", "--suppress"]);
    assert_eq!([3, 4, 5, 6].map(shown), ["", "", "Third", "Third"]);
    assert_eq!(
        server.get("/evidence/T.1/revisions/4/figures/2").status,
        404
    );
    assert_lacks(&server.page("/evidence/T.1/history").body(), "Second");
}

#[test]
fn a_caption_is_as_long_as_a_reason_at_most() {
    let archive = one_record();
    archive.write("figure", PNG);
    let long = "x".repeat(2_001);
    let refusal = archive.fails(&[
        "attach",
        "T.1",
        "figure",
        "--caption",
        &long,
        "--credit",
        "A",
    ]);
    assert_says(&refusal, "caption is longer than 2000");
}
