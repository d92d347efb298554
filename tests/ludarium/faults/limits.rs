//! Each limit that the manual states is exceeded, under a cap on memory and processor time.

use std::fs::File;
use std::io::{Cursor, Write};

use itertools::Itertools;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::client::Client;
use super::conditions::capped;
use super::{count, small};
use crate::archive::PNG;
use crate::support::{PANCHI, TestArchive, assert_says};

const MIB: usize = 1 << 20;

fn zip_of(members: usize) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for number in 0..members {
        zip.start_file(format!("{number}.csv"), options).unwrap();
        zip.write_all(b"id,game\n").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zip_that_claims_too_much() -> Vec<u8> {
    let mut zip = zip_of(1);
    let entry = zip
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&u32::to_le_bytes(257 << 20));
    zip
}

#[test]
fn a_file_past_any_limit_is_refused_by_name_and_nothing_is_stored() {
    let archive = capped(&small());
    let letters = |count| "a".repeat(count);
    let headings = (0..999).map(|number| format!("c{number}")).join(",");
    let rows = (0..=250_000)
        .map(|number| format!("T.{number},G"))
        .join("\n");
    let record = json!([{"id": "T", "game": "G", "rules": letters(8 * MIB)}]);
    let page = format!("<!DOCTYPE html><html><p>{}", letters(32 * MIB));
    let texts = [
        (format!("id,game,rules\nT,G,{}", letters(MIB + 1)), "1 MiB"),
        (format!("id,game\n{},G", letters(301)), "300"),
        (format!("id,game\nT,{}", letters(301)), "300"),
        (format!("id,game,{headings}\nT,G"), "1000 columns"),
        (format!("id,game\n{rows}"), "250000 records"),
        (format!("id,game\n{}", ",G\n".repeat(1500)), "1500 times"),
        (record.to_string(), "8 MiB"),
        (page, "32 MiB"),
    ];
    let zips = [
        (zip_of(10_001), "10000"),
        (zip_that_claims_too_much(), "256 MiB"),
    ];
    let files = texts.map(|(text, limit)| (text.into_bytes(), limit));
    for (file, limit) in files.into_iter().chain(zips) {
        archive.write("too-much", file);
        let message = archive.fails(&["import", "too-much"]);
        assert_says(&message, "error: too-much");
        assert_says(&message, limit);
    }
    assert_eq!(count(&archive), 3);
}

#[test]
fn a_huge_file_and_an_endless_stream_are_refused() {
    let archive = capped(&small());
    let mut file = File::create(archive.path("huge")).unwrap();
    file.write_all(PNG).unwrap();
    file.set_len(2 << 30).unwrap();
    for name in ["huge", "/dev/zero"] {
        assert_says(&archive.fails(&["import", name]), "256 MiB");
        assert_says(&archive.fails(&["ruleset", "check", name]), "256 KiB");
        let attach = ["attach", "T.0", name, "--caption", "A", "--credit", "B"];
        assert_says(&archive.fails(&attach), "20 MiB");
    }
}

#[test]
fn a_board_past_the_limit_is_refused_before_it_is_built() {
    let archive = capped(&TestArchive::empty());
    let ruleset = include_str!("../../rulesets/tic-tac-toe.toml");
    let grid = r#"shape = "grid", columns = 3, rows = 3, cells = true, diagonals = true"#;
    for board in [
        r#"shape = "grid", columns = 12, rows = 11"#,
        r#"shape = "grid", columns = 16, rows = 16"#,
        r#"shape = "grid", columns = 2000000000, rows = 2000000000"#,
        r#"shape = "wheel", rings = 250, spokes = 250"#,
        r#"shape = "star", tips = 2000000000"#,
    ] {
        archive.write("board.toml", ruleset.replace(grid, board));
        assert_says(
            &archive.fails(&["import", "board.toml"]),
            "board.toml, line",
        );
    }
}

#[test]
fn a_request_past_any_limit_is_refused_and_the_server_goes_on() {
    let server = capped(&TestArchive::bundled()).curate();
    let play = format!("/play/{PANCHI}.json");
    for (path, limit) in [
        (format!("/evidence.json?q={}", "a".repeat(501)), "500"),
        (format!("/evidence.json?{}", "id=a&".repeat(201)), "200"),
        (format!("{play}?moves={}", "t.".repeat(10_001)), "10000"),
        (format!("{play}?{}", "set=a%3D1&".repeat(101)), "100"),
    ] {
        let reply = server.get(&path);
        assert_eq!(reply.status, 400);
        assert_says(reply.json()["error"].as_str().unwrap(), limit);
    }
    let mut endless = Client::get(&server, &format!("/evidence?q={}", "a".repeat(70_000)));
    assert_says(&endless.head(), "HTTP/1.1 4");

    let long = "a".repeat(20_001);
    let pasted = server.post("/workbench", &[("description", &long), ("quotation", "a")]);
    assert_eq!(pasted.status, 413);
    assert_says(&pasted.text(), "20000");
    let cookie = format!("cookie: {}\r\n", server.cookie);
    for path in ["/workbench", "/edit/new", "/edit/unlock"] {
        // The length that it announces is enough to refuse it.
        let mut form = Client::post(&server, path, &"a".repeat(9 * MIB), &cookie);
        assert_says(&form.head(), "413 ");
    }
    let figure = [PNG, &vec![0; 20 * MIB]].concat();
    let fields = [("caption", "A"), ("credit", "B")];
    let path = format!("/edit/evidence/{PANCHI}/figures");
    assert_says(
        &server.upload(&path, &fields, "a.png", &figure).text(),
        "20 MiB",
    );
    server.page(&format!("/evidence/{PANCHI}"));
}
