//! A record's texts for the editor, and where in them the words of an unfinished file stand.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use serde_json::{Value, json};

use crate::archive::authoring::texts;
use crate::compare::suggested_claims;
use crate::game::Family;
use crate::record::Record;
use crate::ruleset::Text;
use crate::text::anchor::{Anchor, Folded, Pin, Written};
use crate::text::{Span, sentences};
use crate::web::edit::Curator;
use crate::web::{Reply, Site, address, json};

/// The two texts in sentences, and what the program reads in them as rules of a family.
pub async fn record(site: Data<Site>, _: Curator, request: HttpRequest) -> Reply {
    let [id, family] = ["id", "family"].map(|name| address::parameter(&request, name));
    let archive = Arc::clone(&site.archive);
    let read = move || {
        let record = archive.legible_record(&id.unwrap_or_default())?.record;
        let family = family.and_then(|name| Some(Family::named(&name)?.name));
        let claims = suggested_claims(&record, family).standing;
        let of = |text: Text| {
            let field = texts(&record).of(text);
            let sentences = sentences(field, Span::whole(field)).into_iter();
            let claims = claims.iter().filter(|claim| claim.text == text);
            let claims = claims.filter_map(|claim| {
                let span = in_browser(field, claim.words.first()?.span);
                Some(json!({ "rule": claim.rule, "value": claim.value, "span": span }))
            });
            json!({
                "text": field,
                "sentences": Vec::from_iter(sentences.map(|span| in_browser(field, span))),
                "claims": Vec::from_iter(claims),
            })
        };
        Ok(json!({
            "id": record.id,
            "game": record.game,
            "address": address::record(&record.id),
            "description": of(Text::Description),
            "quotation": of(Text::Quotation),
        }))
    };
    json(&site.readers.run(read).await?)
}

/// Scripts count a text in UTF-16 units.
pub fn in_browser(field: &str, span: Span) -> [usize; 2] {
    [span.start, span.end].map(|at| field.get(..at).unwrap_or(field).encode_utf16().count())
}

/// One item of a `words` or an `at`.
pub struct Passage {
    /// Of the table that holds it.
    pub path: String,
    pub key: &'static str,
    pub index: usize,
    pub text: Text,
    pub span: Option<Span>,
}

impl Passage {
    /// As for [`crate::ruleset::Ruleset::uncovered`], but that the words behind a draft's guess still need a person.
    pub fn covers(&self, file: &Value) -> bool {
        let keys: Vec<&str> = self.path.split('.').collect();
        match keys.as_slice() {
            ["notes", ..] => false,
            [section, name, "notes", ..] => {
                let why = file[*section][*name]["assumed"]["why"].as_str();
                !why.is_some_and(|why| why.starts_with("The program"))
            }
            _ => true,
        }
    }
}

/// All the file's passages of one record. A ruleset could say this too, but only once the file is free of faults.
pub fn passages(file: &Value, record: &Record) -> Vec<Passage> {
    let folded = texts(record).folded();
    let is_own = file["evidence"] == *record.id;
    let mut found = Vec::new();
    visit(file, "", &mut |path, table| {
        let text = match path.rsplit('.').next() {
            _ if table["record"] == *record.id => table["text"].as_str()?.parse().ok()?,
            Some("described") if is_own => Text::Description,
            Some("quoted") if is_own => Text::Quotation,
            _ => return None,
        };
        let fingerprint = file["fingerprints"][text.to_string()].as_str();
        for key in ["words", "at"] {
            for (index, written) in strings(&table[key]).enumerate() {
                found.push(Passage {
                    span: locate(table, key, written, fingerprint, folded.of(text)),
                    path: path.to_owned(),
                    key,
                    index,
                    text,
                });
            }
        }
        Some(())
    });
    found
}

fn locate(
    table: &Value,
    key: &str,
    written: &str,
    fingerprint: Option<&str>,
    field: &Folded,
) -> Option<Span> {
    let mut pins = strings(&table["sentence"]).filter_map(|pin| pin.parse::<Pin>().ok());
    let anchor = if key == "words" {
        Anchor {
            pin: pins.find(|pin| pin.is_of(written)),
            written: Written::Words(written.to_owned()),
        }
    } else {
        let (start, end) = written.split_once('-')?;
        let characters: std::ops::Range<usize> = start.parse().ok()?..end.parse().ok()?;
        Anchor {
            pin: pins.find(|pin| pin.position == characters.start),
            written: Written::Position {
                characters: Some(characters).filter(|range| !range.is_empty())?,
                fingerprint: fingerprint.map(str::to_owned),
            },
        }
    };
    anchor.locate(field)
}

fn strings(value: &Value) -> impl Iterator<Item = &str> {
    let items = value.as_array().map(Vec::as_slice);
    let items = items.unwrap_or(std::slice::from_ref(value));
    items.iter().filter_map(Value::as_str)
}

/// Shows every table with its path, such as `rules.board.notes.0.quoted`.
fn visit(value: &Value, path: &str, see: &mut dyn FnMut(&str, &Value) -> Option<()>) {
    let below = |key: &dyn std::fmt::Display| match path {
        "" => key.to_string(),
        _ => format!("{path}.{key}"),
    };
    match value {
        Value::Object(table) => {
            see(path, value);
            for (key, own) in table {
                visit(own, &below(key), see);
            }
        }
        Value::Array(items) => {
            for (index, own) in items.iter().enumerate() {
                visit(own, &below(&index), see);
            }
        }
        _ => {}
    }
}
