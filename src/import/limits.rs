//! The limits that a record keeps by whichever way it comes in, so that an export of it can be read back.

use super::message::excerpt;
use crate::record::{Field, Fields, Record};

pub const MAX_FIELD_BYTES: usize = 1024 * 1024;
/// For ids, games' names and headings, which stand in addresses and lists.
pub const MAX_NAME_CHARS: usize = 300;
/// As JSON, which leaves room for the provenance within what the reader of JSON takes.
const MAX_RECORD_BYTES: usize = 7 * 1024 * 1024;
/// No record with less text than this can pass that limit, however much its text grows in JSON.
const SURELY_SMALL_BYTES: usize = 64 * 1024;

/// A field, and what is wrong with it.
pub type Excess = (Field, String);

/// Asked before the fields are parsed, so that a huge one costs nothing.
pub fn long_fields(fields: &Fields) -> Vec<Excess> {
    let excess = |(field, text): (&Field, &String)| Some((field.clone(), too_long(text)?));
    fields.iter().filter_map(excess).collect()
}

pub fn of_record(record: &Record) -> Vec<Excess> {
    let names = [(Field::Id, &record.id), (Field::Game, &record.game)];
    let mut found: Vec<Excess> = names
        .into_iter()
        .filter_map(|(field, name)| Some((field.clone(), name_fault(&field, name, record)?)))
        .collect();
    for heading in record.extra.keys() {
        if heading.chars().count() > MAX_NAME_CHARS {
            let fault = format!(
                "The heading {} is past the limit of {MAX_NAME_CHARS} characters. Shorten it.",
                excerpt(heading)
            );
            found.push((Field::Extra(heading.clone()), fault));
        }
    }
    let known = Field::KNOWN.into_iter();
    let bytes: usize = known
        .filter_map(|field| Some(record.text(&field)?.len()))
        .chain(
            record
                .extra
                .iter()
                .map(|(key, text)| key.len() + text.len()),
        )
        .sum();
    if bytes > SURELY_SMALL_BYTES {
        // A list of terms is written out with spaces that its file may have lacked.
        found.extend(long_fields(&record.fields()));
        if serde_json::to_vec(record).is_ok_and(|json| json.len() > MAX_RECORD_BYTES) {
            let fault = format!(
                "The record {} is past the limit of {} MiB for all its fields together. Shorten some.",
                excerpt(&record.id),
                MAX_RECORD_BYTES >> 20
            );
            found.push((Field::Id, fault));
        }
    }
    found
}

fn too_long(text: &str) -> Option<String> {
    (text.len() > MAX_FIELD_BYTES).then(|| {
        format!(
            "{} is {} bytes long, past the limit of 1 MiB for a field. Shorten it, or look for a missing quotation mark.",
            excerpt(text),
            text.len()
        )
    })
}

fn name_fault(field: &Field, name: &str, record: &Record) -> Option<String> {
    let noun = field.name();
    if name.is_empty() {
        let which = match field {
            Field::Id if !record.game.is_empty() => {
                format!("A record of {}", excerpt(&record.game))
            }
            Field::Game if !record.id.is_empty() => format!("The record {}", excerpt(&record.id)),
            _ => "This record".to_owned(),
        };
        Some(format!(
            "{which} has no {noun}. Every record needs an id and a game, so this cannot be empty."
        ))
    } else if name.chars().count() > MAX_NAME_CHARS {
        Some(format!(
            "The {noun} {} is past the limit of {MAX_NAME_CHARS} characters. Shorten it.",
            excerpt(name)
        ))
    } else if name.contains(char::is_control) {
        Some(format!(
            "The {noun} {} holds a line break or another control character. Remove it, or look for a missing quotation mark.",
            excerpt(name)
        ))
    } else {
        None
    }
}
