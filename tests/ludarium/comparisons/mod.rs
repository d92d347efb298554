//! Comparisons, reviews and the audit.

mod across_sources;
mod anchors;
mod audit;
mod finding_reviews;
mod founding;
mod labels;
mod models;
mod pages;
mod queue;
mod review_files;
mod reviews;
mod workbench;

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::{Response, Server, TestArchive};

const RULES: &str = "Each player has fourteen pieces. Pieces capture by hopping over an enemy piece. The youngest player moves first.";
const CONTENT: &str = "\"Each player has fifteen pieces. A piece captures by hopping over an enemy piece. We played it on Sundays.\" Tester 1900: 1.";
const COUNT: &str = "Each player has fourteen pieces.";
const YOUNGEST: &str = "The youngest player moves first.";

fn record(id: &str, game: &str) -> Value {
    json!({"id": id, "game": game, "type": "Rules text", "rules": RULES, "content": CONTENT,
           "sources": [{"text": "Tester, A. 1900. A Book of Tests. Testville."}]})
}

fn one_record() -> TestArchive {
    TestArchive::holding(&json!([record("T.1", "Test Game")]))
}

fn correct(archive: &TestArchive, id: &str, change: &str) {
    archive.ok(&["correct", id, change, "--by", "Tester A", "--why", "A test"]);
}

/// The items of an array whose field has this value.
fn having<'a>(items: &'a Value, field: &str, value: &str) -> Vec<&'a Value> {
    items
        .as_array()
        .unwrap()
        .iter()
        .filter(|item| item[field] == value)
        .collect()
}

#[track_caller]
fn clause(archive: &TestArchive, text: &str) -> Value {
    having(&archive.json(&["compare", "T.1"])["clauses"], "text", text)[0].clone()
}

/// Of the reviews of T.1, oldest first.
fn statuses(archive: &TestArchive) -> Vec<String> {
    let reviews = archive.json(&["compare", "T.1"])["reviews"].clone();
    let status = |review: &Value| review["status"].as_str().unwrap().to_owned();
    reviews.as_array().unwrap().iter().map(status).collect()
}

fn rows(csv: &[u8]) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv)
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// Presses a button of the first form within this part of a page.
#[track_caller]
fn press(server: &Server, page: &Response, within: &str, button: &str) -> Response {
    let select = |selector: &str| scraper::Selector::parse(selector).unwrap();
    let html = scraper::Html::parse_document(&page.body());
    let forms = select(&format!("{within} form"));
    let pressed = html.select(&forms).find_map(|form| {
        let is_meant = |own: &scraper::ElementRef| own.text().any(|text| text.contains(button));
        Some((form, form.select(&select("button")).find(is_meant)?))
    });
    let (form, button) = pressed.unwrap_or_else(|| panic!("no {button} in:\n{}", page.text()));
    let inputs = select("input:not([type=checkbox]), input[checked]");
    let fields = form.select(&inputs).chain([button]);
    let fields = fields.filter_map(|own| Some((own.attr("name")?, own.attr("value")?)));
    server.post(form.attr("action").unwrap(), &fields.collect::<Vec<_>>())
}
