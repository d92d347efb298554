//! JSON, JSON Lines and GeoJSON. Records are parsed one at a time, so that each has its line and memory stays small.

mod keys;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::batch::Found;
use super::lines::Lines;
use super::message::excerpt;
use super::{Batch, Exported};
use crate::record::Field;

/// Parsed, a record takes many times its length.
const MAX_RECORD_BYTES: usize = 8 * 1024 * 1024;

/// Keys under which a file may hold its list of records.
const LISTS: [&str; 6] = ["records", "evidence", "features", "rows", "data", "items"];

pub fn recognise(start: &str) -> bool {
    // A ruleset may begin with a table's name in brackets.
    start.starts_with('{')
        || start
            .strip_prefix('[')
            .is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}

pub fn read(text: &str, batch: &mut Batch) {
    let lines = Lines::of(text);
    let list = wrapped_list(text).unwrap_or(0..text.len());
    let offset = |rest: &str| list.end - rest.len();
    let mut rest = text[list.clone()].trim_start();
    let mut in_array = false;
    batch.format = "JSON";
    while !batch.is_full() && (in_array || !rest.is_empty()) {
        if let Some(inside) = rest
            .strip_prefix('[')
            .filter(|_| !in_array)
            .map(str::trim_start)
        {
            in_array = !inside.starts_with(']');
            rest = inside.strip_prefix(']').unwrap_or(inside).trim_start();
            continue;
        }
        let window = &rest[..rest.floor_char_boundary(MAX_RECORD_BYTES)];
        let mut values = serde_json::Deserializer::from_str(window).into_iter::<Value>();
        let place = lines.place(offset(rest));
        match values.next() {
            Some(Ok(value)) => {
                let (original, after) = rest.split_at(values.byte_offset());
                read_value(value, original, &place, batch);
                rest = after.trim_start();
            }
            Some(Err(error)) if error.is_eof() && window.len() < rest.len() => {
                return batch.error(place, "The record that begins here is past the limit of 8 MiB, or the file is cut off or damaged. Shorten the record, or save the file again.");
            }
            fault => {
                report(
                    fault.and_then(Result::err),
                    rest,
                    &lines,
                    offset(rest),
                    batch,
                );
                // In JSON Lines the next line is a fresh start. Elsewhere nothing after a fault can be trusted.
                match rest
                    .split_once('\n')
                    .map(|(_, after)| after.trim_start_matches('\n'))
                {
                    Some(after) if !in_array && after.starts_with('{') => rest = after,
                    _ => return,
                }
                continue;
            }
        }
        if !in_array && !rest.is_empty() {
            batch.format = "JSON Lines";
        } else if in_array {
            let Some(after) = rest.strip_prefix([',', ']']) else {
                return report(None, rest, &lines, offset(rest), batch);
            };
            in_array = rest.starts_with(',');
            rest = after.trim_start();
        }
    }
}

/// Where the list of records stands, if the whole text is one object around it.
fn wrapped_list(text: &str) -> Option<std::ops::Range<usize>> {
    let (mut rest, mut list) = (text.trim_start().strip_prefix('{')?, None);
    loop {
        let (key, after) = next_value::<String>(rest)
            .filter(|(key, _)| Field::recognise(key) != Some(Field::Id))?;
        let value = after.trim_start().strip_prefix(':')?.trim_start();
        let (_, after) = next_value::<IgnoredAny>(value)?;
        if LISTS.contains(&key.as_str()) && value.starts_with('[') {
            list.get_or_insert(text.len() - value.len()..text.len() - after.len());
        }
        match after.trim_start().strip_prefix(',') {
            Some(more) => rest = more,
            None => return list.filter(|_| after.trim() == "}"),
        }
    }
}

fn next_value<T: DeserializeOwned>(text: &str) -> Option<(T, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, &text[values.byte_offset()..]))
}

fn report(
    error: Option<serde_json::Error>,
    rest: &str,
    lines: &Lines,
    offset: usize,
    batch: &mut Batch,
) {
    if rest.is_empty() || error.as_ref().is_some_and(serde_json::Error::is_eof) {
        return batch.error(lines.place(offset), "The JSON that begins here never ends. The file seems cut off: save or download it again.");
    }
    let into = error.as_ref().map_or(0, |error| {
        let lines_before: usize = rest
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        rest.floor_char_boundary(lines_before + error.column().saturating_sub(1))
    });
    let cause = error.map_or("expected `,` or `]`".to_owned(), |error| error.to_string());
    let cause = cause.split(" at line ").next().unwrap_or_default();
    let text = format!(
        "This is not valid JSON at {} ({cause}). Look for a missing or surplus comma or quotation mark; JSON has no comments.",
        excerpt(&rest[into..])
    );
    batch.error(lines.place(offset + into), text);
}

fn read_value(value: Value, original: &str, place: &str, batch: &mut Batch) {
    let Value::Object(object) = value else {
        return batch.error(place, format!("{} is not a record. Write each as an object, such as {{\"id\": \"A1\", \"game\": \"Senet\"}}.", excerpt(original)));
    };
    let provenance = object
        .get("properties")
        .and_then(|inner| inner.get("provenance"))
        .or(object.get("provenance"));
    let exported = provenance.and_then(|given| Exported::read(|key| keys::plain(&given[key])));
    batch.add(
        Found {
            exported,
            place: place.to_owned(),
            original: original.to_owned(),
            ..keys::cells(object).into_found()
        },
        |_| None,
    );
}
