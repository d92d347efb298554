use std::io::{Cursor, Read};

use super::{NAME, NOTE, QUERY, archive};
use crate::support::{assert_lacks, assert_says};

const PAGES: [&str; 6] = [
    "/evidence",
    "/table",
    "/map",
    "/timeline",
    "/audit",
    "/cite/dataset",
];
const FILES: [&str; 13] = [
    "/evidence.json",
    "/evidence.csv",
    "/evidence.xlsx",
    "/evidence.zip",
    "/evidence.geojson",
    "/audit.csv",
    "/table.html",
    "/table.csv",
    "/table.xlsx",
    "/map.svg",
    "/timeline.svg",
    "/cite/dataset.bib",
    "/cite/dataset.json",
];

/// All that a file says, unpacked if it is a zip.
pub fn contents(bytes: &[u8]) -> String {
    let mut all = bytes.to_vec();
    if let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) {
        for at in 0..zip.len() {
            zip.by_index(at).unwrap().read_to_end(&mut all).unwrap();
        }
    }
    String::from_utf8_lossy(&all).into_owned()
}

#[test]
fn to_a_visitor_a_private_selection_is_as_one_that_never_was() {
    let archive = archive();
    let server = archive.curate();
    let asked = PAGES
        .iter()
        .chain(&FILES)
        .map(|path| format!("{path}?{QUERY}"));
    let others = [
        "/selections",
        "/selections/Quagga%20paper",
        "/evidence/T.1",
        "/evidence",
        "/changes.json",
    ];
    let addresses: Vec<String> = asked.chain(others.map(String::from)).collect();
    let seen = || {
        let reply = |address: &String| {
            let reply = server.send("GET", address, &[], b"");
            (reply.status, reply.header("etag").to_owned(), reply.body())
        };
        addresses.iter().map(reply).collect::<Vec<_>>()
    };
    for address in &addresses {
        server.page(address);
    }
    let with_it = seen();
    archive.ok(&["selection", "delete", NAME]);
    assert_eq!(with_it, seen());
}

#[test]
fn no_file_names_a_private_selection_or_is_cached_for_others() {
    let archive = archive();
    let server = archive.curate();
    for path in FILES {
        let reply = server.page(&format!("{path}?{QUERY}"));
        assert_eq!(reply.header("etag"), "", "{path}");
        assert_says(reply.header("cache-control"), "private");
        let all = contents(&reply.bytes) + reply.header("content-disposition");
        assert!(!all.contains("uagga") && !all.contains("okapi"), "{path}");
    }
    archive.ok(&["publish", "site"]);
    for (name, bytes) in crate::atlas::files_in(&archive.path("site")) {
        let all = contents(&bytes);
        assert!(!all.contains("uagga") && !all.contains("okapi"), "{name:?}");
    }
}

#[test]
fn the_list_and_the_notes_are_shared_by_separate_acts() {
    let archive = archive();
    let server = archive.serve();
    let page = || server.page("/selections/Quagga%20paper").body();
    archive.ok(&["selection", "share", NAME]);
    assert_says(&page(), "T.2");
    assert_lacks(&page(), NOTE);
    archive.ok(&["selection", "share", NAME, "--notes"]);
    assert_says(&page(), NOTE);
    archive.ok(&["selection", "unshare", NAME]);
    assert_eq!(server.get(&format!("/evidence.json?{QUERY}")).status, 404);
    archive.ok(&["selection", "share", NAME]);
    assert_lacks(&page(), NOTE);
}

#[test]
fn what_is_suppressed_in_a_record_is_withheld_from_its_note_place_and_cells() {
    let archive = archive();
    let marks = ["--note", "Ask Zenobie", "--place", "Karnataka"];
    archive.ok(&[&["selection", "add", NAME, "T.1"], &marks[..]].concat());
    archive.ok(&["selection", "overrule", NAME, "T.1", "direction", "Sunwise"]);
    let signed = ["--by", "Tester A", "--why", "A test"];
    archive.ok(&[&["suppress", "T.1", "content", "location"], &signed[..]].concat());
    let server = archive.curate();
    let pages = ["/table", "/table.csv", "/map"].map(|path| format!("{path}?{QUERY}"));
    for address in pages
        .iter()
        .map(String::as_str)
        .chain(["/selections/Quagga%20paper"])
    {
        let body = server.page(address).body();
        assert!(
            !body.contains("Zenobie") && !body.contains("Sunwise"),
            "{address}"
        );
        assert!(
            !body.contains("value=\"Karnataka") && !body.contains("class=\"derived"),
            "{address}"
        );
    }
    let places = [
        "table",
        "--selection",
        NAME,
        "--column",
        "approximate-place",
    ];
    assert_lacks(&archive.ok(&places), "Karnataka");
}
