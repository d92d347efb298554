use std::collections::BTreeSet;
use std::path::Path;

use itertools::{Itertools, iproduct};
use regex::Regex;
use serde_json::{Value, json};

use super::schema::Schemas;
use super::{files_in, scattered};
use crate::experiments::TINY;
use crate::support::{PANCHI, Response, Server, TestArchive, assert_says};

const SUFFIXES: [&str; 5] = ["", ".json", ".jsonl", ".geojson", ".csl.json"];

/// With enough in it that few fields of a reply are empty.
fn archive() -> TestArchive {
    let archive = TestArchive::bundled();
    archive.import("records.json", scattered().to_string());
    archive.import("tiny.toml", TINY);
    archive.ok(&[
        "correct",
        PANCHI,
        "confidence=87.5",
        "date=some day",
        "--by",
        "Tester A",
        "--why",
        "A test",
    ]);
    archive
}

/// Every path that the code gives to the router.
fn patterns() -> BTreeSet<String> {
    let route = Regex::new(r#"(?:\.route|resource)\(\s*"(/[^"]*)""#).unwrap();
    let code = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web")).into_values();
    let code = code
        .map(|bytes| String::from_utf8(bytes).unwrap())
        .join("\n");
    route
        .captures_iter(&code)
        .map(|found| found[1].to_owned())
        .collect()
}

/// Each way to ask a route for something that the archive has: the method, the address, and the reply.
fn replies(server: &Server) -> Vec<(&'static str, String, Response)> {
    let source = server.json("/sources.json")[0]["slug"]
        .as_str()
        .unwrap()
        .to_owned();
    let hole = Regex::new(r"\{[^}]*\}").unwrap();
    let mut addresses = BTreeSet::new();
    for (pattern, name, suffix) in
        iproduct!(patterns(), [PANCHI, "tiny", "panchi", &source], SUFFIXES)
    {
        // A real game's experiment takes minutes in a debug build.
        if !(pattern.contains("/experiments") && name == PANCHI) {
            addresses.insert(
                hole.replace_all(
                    &pattern.replace(".{suffix}", "").replace("{name}", name),
                    "1",
                )
                .into_owned()
                    + suffix,
            );
        }
    }
    addresses.remove("/openapi.json");
    let texts = [
        ("description", "Each side has 14 dogs."),
        ("quotation", "\"There are fifteen dogs on each side.\""),
    ];
    let ask = |address: String| {
        [
            ("get", address.clone(), server.get(&address)),
            ("post", address.clone(), server.post(&address, &texts)),
        ]
    };
    addresses.into_iter().flat_map(ask).collect()
}

/// The documented path that an address belongs to. Of several, the longest: its suffix is the whole one.
fn documented<'a>(document: &'a Value, address: &str) -> Option<&'a String> {
    let fits = |path: &&String| {
        let pattern = path.split(['{', '}']).enumerate().map(|(at, part)| {
            if at % 2 == 0 {
                regex::escape(part)
            } else {
                "[^/]+".into()
            }
        });
        Regex::new(&format!("^{}$", pattern.collect::<String>()))
            .unwrap()
            .is_match(address)
    };
    document["paths"]
        .as_object()
        .unwrap()
        .keys()
        .filter(|path| path.get(..4) == address.get(..4))
        .filter(fits)
        .max_by_key(|path| path.len())
}

#[track_caller]
fn assert_fits(document: &Value, method: &str, address: &str, reply: &Response) {
    let path = documented(document, address.split('?').next().unwrap())
        .unwrap_or_else(|| panic!("{address} is not documented"));
    let status = if reply.status == 200 {
        "200"
    } else {
        "default"
    };
    let schema = &document["paths"][path][method]["responses"][status]["content"]
        [reply.header("content-type")]["schema"];
    assert!(
        schema.is_object(),
        "{method} {path} has no schema for {}",
        reply.header("content-type")
    );
    for value in serde_json::Deserializer::from_slice(&reply.bytes).into_iter() {
        assert_eq!(
            Schemas(document).check(&value.unwrap(), schema, address),
            Ok(())
        );
    }
}

#[test]
fn every_json_route_is_documented_and_its_reply_fits_its_schema() {
    let archive = archive();
    let server = archive.serve();
    let document = server.json("/openapi.json");
    let mut answered = BTreeSet::new();
    for (method, address, reply) in replies(&server) {
        if reply.status == 200 && reply.header("content-type").contains("json") {
            assert_fits(&document, method, &address, &reply);
            answered.extend(documented(&document, &address));
        }
    }
    assert_eq!(
        answered,
        document["paths"].as_object().unwrap().keys().collect(),
        "every documented route answers"
    );

    for address in [
        &format!("/play/{PANCHI}.json?moves=t&human=2"),
        "/evidence.json?from=never",
        "/evidence/unheard.geojson",
    ] {
        assert_fits(&document, "get", address, &server.get(address));
    }
}

#[test]
fn a_reply_with_a_missing_or_extra_or_mistyped_field_would_not_fit() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let (document, record) = (
        server.json("/openapi.json"),
        server.json(&format!("/evidence/{PANCHI}.json")),
    );
    let schema = json!({ "$ref": "#/components/schemas/ExportedRecord" });
    let changed = |change: fn(&mut Value)| {
        let mut record = record.clone();
        change(&mut record);
        Schemas(&document).check(&record, &schema, "record")
    };
    assert_eq!(changed(|_| ()), Ok(()));
    assert_says(
        &changed(|record| record["date"]["era"] = json!("CE")).unwrap_err(),
        "undeclared field era",
    );
    assert_says(
        &changed(|record| record["points"][0]["lat"] = json!("12")).unwrap_err(),
        "points[0].lat has another type",
    );
    assert_says(
        &changed(|record| drop(record.as_object_mut().unwrap().remove("game"))).unwrap_err(),
        "lacks a field",
    );
}

#[test]
fn the_page_has_every_route_and_type_and_its_recipes_use_addresses_that_answer() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let (page, document) = (server.page("/api"), server.json("/openapi.json"));
    let routes = page.texts(".route h4").join("\n");
    for path in document["paths"].as_object().unwrap().keys() {
        assert_says(&routes, path.split('.').next().unwrap());
    }
    let ids = page.attributes("[id]", "id");
    for link in page.attributes("main a[href^='#']", "href") {
        assert!(ids.contains(&link[1..].to_owned()), "{link}");
    }
    assert_says(&page.texts("#type-Point").concat(), "latnumber");

    let recipes = page.texts("pre").join(" ");
    let addresses = recipes
        .split(&server.origin)
        .skip(1)
        .map(|rest| rest.split(['"', ' ']).next().unwrap())
        .collect_vec();
    assert_eq!(
        addresses
            .iter()
            .map(|address| server.get(address).status)
            .collect_vec(),
        [200; 4]
    );
}
