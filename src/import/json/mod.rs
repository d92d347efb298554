//! JSON, JSON Lines and GeoJSON. Records are parsed one at a time, so that each has its line and memory stays small.

mod feature;
mod keys;
mod members;
mod record;
mod survey;

use std::ops::Range;

use itertools::Itertools;

use self::members::{Members, Sound, members};
use self::survey::Survey;
use super::batch::MAX_RECORDS;
use super::lines::Lines;
use super::message::excerpt;
use super::sheet::MAX_COLUMNS;
use super::{Batch, Choices, Layout};
use crate::record::Field;

/// Parsed, a record takes many times its length.
pub const MAX_RECORD_BYTES: usize = 8 * 1024 * 1024;

const KEEP_ONE: &str = "It is not clear which value counts: keep one.";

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
    let (list, wrapper) = wrapped_list(text).unwrap_or((0..text.len(), Vec::new()));
    if let Some(key) = wrapper.iter().map(|(key, _)| key).duplicates().next() {
        return batch.error(
            "",
            format!("The key {} is repeated. {KEEP_ONE}", excerpt(key)),
        );
    }
    // The faults of syntax are reported in the second pass.
    let mut survey = Survey::default();
    each_object(
        text,
        &list,
        &lines,
        &mut Batch::new("", &Choices::default()),
        |object, _, _, scratch| {
            survey.add(&feature::flattened(object));
            if survey.records > MAX_RECORDS || survey.positions.len() > MAX_COLUMNS {
                scratch.refuse_as_too_large();
            }
        },
    );
    batch.format = "JSON";
    if survey.records > MAX_RECORDS {
        return batch.refuse_as_too_large();
    } else if survey.positions.len() > MAX_COLUMNS {
        return batch.error("", format!("The records have more different keys than the limit of {MAX_COLUMNS}. Remove those that you do not need."));
    }
    let layout = (survey.records > 0)
        .then(|| Layout::settle(survey.readings(), survey.is_export(), "", batch))
        .flatten();
    let reader = layout.as_ref().map(|layout| record::Reader {
        survey: &survey,
        layout,
        system: feature::other_system(&wrapper),
    });
    each_object(
        text,
        &list,
        &lines,
        batch,
        |object, original, offset, batch| {
            if let Some(reader) = &reader {
                reader.read(object, original, &lines.place(offset), batch);
            }
        },
    );
}

/// `visit` is given each object's members, its text and its offset.
fn each_object<'a>(
    text: &'a str,
    list: &Range<usize>,
    lines: &Lines,
    batch: &mut Batch,
    mut visit: impl FnMut(Members<'a>, &str, usize, &mut Batch),
) {
    let offset = |rest: &str| list.end - rest.len();
    let mut rest = text[list.clone()].trim_start();
    let mut in_array = false;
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
        let mut values = serde_json::Deserializer::from_str(window).into_iter::<Sound>();
        let start = offset(rest);
        match values.next() {
            Some(Ok(Sound)) => {
                let (original, after) = rest.split_at(values.byte_offset());
                match members(original) {
                    Some((object, _)) => visit(object, original, start, batch),
                    None => batch.error(lines.place(start), format!("{} is not a record. Write each as an object, such as {{\"id\": \"A1\", \"game\": \"Senet\"}}.", excerpt(original))),
                }
                rest = after.trim_start();
            }
            Some(Err(error)) if error.is_eof() && window.len() < rest.len() => {
                return batch.error(lines.place(start), "The record that begins here is past the limit of 8 MiB, or the file is cut off or damaged. Shorten the record, or save the file again.");
            }
            fault => {
                report(
                    fault.and_then(Result::err),
                    rest,
                    lines,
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
                return report(None, rest, lines, offset(rest), batch);
            };
            in_array = rest.starts_with(',');
            rest = after.trim_start();
        }
    }
}

/// Where the list of records stands and what stands beside it, if the whole text is one object around it.
fn wrapped_list(text: &str) -> Option<(Range<usize>, Members<'_>)> {
    let (wrapper, _) = members(text).filter(|(_, after)| after.trim().is_empty())?;
    if wrapper
        .iter()
        .any(|(key, _)| Field::recognise(key) == Some(Field::Id))
    {
        return None;
    }
    let (_, list) = (wrapper.iter())
        .find(|(key, value)| LISTS.contains(&key.as_str()) && value.starts_with('['))?;
    let start = list.as_ptr().addr() - text.as_ptr().addr();
    Some((start..start + list.len(), wrapper))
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
    let is_repeat = error.as_ref().is_some_and(serde_json::Error::is_data);
    let cause = error.map_or("expected `,` or `]`".to_owned(), |error| error.to_string());
    let cause = cause.split(" at line ").next().unwrap_or_default();
    if is_repeat {
        return batch.error(lines.place(offset + into), format!("{cause}. {KEEP_ONE}"));
    }
    let text = format!(
        "This is not valid JSON at {} ({cause}). Look for a missing or surplus comma or quotation mark; JSON has no comments.",
        excerpt(&rest[into..])
    );
    batch.error(lines.place(offset + into), text);
}
