//! JSON, JSON Lines and GeoJSON. Keys are understood as a sheet's headings are.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::Batch;
use super::batch::Found;
use super::cells::Cells;
use super::lines::Lines;
use super::message::excerpt;
use crate::record::column::Column;
use crate::record::{Field, Moment, Source, heading_key, join_terms};

/// Keys under which a file may hold its list of records.
const LISTS: [&str; 6] = ["records", "evidence", "features", "rows", "data", "items"];

pub fn recognise(start: &str) -> bool {
    // A ruleset may begin with a table's name in brackets.
    start.starts_with('{')
        || start
            .strip_prefix('[')
            .is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}

/// Values are parsed one at a time, so that each has its line and a long file is never held twice.
pub fn read(text: &str, batch: &mut Batch) {
    let lines = Lines::of(text);
    let offset = |rest: &str| text.len() - rest.len();
    let mut rest = text.trim_start();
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
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        let place = lines.place(offset(rest));
        match values.next() {
            Some(Ok(value)) => {
                let (original, after) = rest.split_at(values.byte_offset());
                read_value(value, original, &place, batch);
                rest = after.trim_start();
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
    let Value::Object(mut object) = value else {
        return batch.error(place, format!("{} is not a record. Write each as an object, such as {{\"id\": \"A1\", \"game\": \"Senet\"}}.", excerpt(original)));
    };
    let is_record = object
        .keys()
        .any(|key| Field::recognise(key) == Some(Field::Id));
    let list = LISTS
        .iter()
        .filter(|_| !is_record)
        .find(|key| object.get(**key).is_some_and(Value::is_array));
    if let Some(Value::Array(items)) = list.and_then(|key| object.remove(*key)) {
        for (index, item) in items.into_iter().enumerate() {
            let original = item.to_string();
            read_value(item, &original, &format!("record {}", index + 1), batch);
        }
        return;
    }
    let (fields, warnings) = cells(without_feature(object)).into_fields();
    batch.add(
        Found {
            fields,
            warnings,
            place: place.to_owned(),
            original: original.to_owned(),
            credit: None,
        },
        |_| None,
    );
}

/// A GeoJSON feature's properties, with its id and points unless they are among them.
fn without_feature(mut object: Map<String, Value>) -> Map<String, Value> {
    let is_feature = object.get("type").is_some_and(|kind| kind == "Feature");
    let Some(Value::Object(mut properties)) =
        is_feature.then(|| object.remove("properties")).flatten()
    else {
        return object;
    };
    let geometry = object.remove("geometry").unwrap_or_default();
    let positions = match (geometry["type"].as_str(), &geometry["coordinates"]) {
        (Some("Point"), position) => std::slice::from_ref(position),
        (Some("MultiPoint"), Value::Array(positions)) => positions,
        _ => &[],
    };
    let points = positions
        .iter()
        .map(|position| format!("{}, {}", plain(&position[1]), plain(&position[0])))
        .join("; ");
    properties.entry("points").or_insert(points.into());
    if !properties
        .keys()
        .any(|key| Field::recognise(key) == Some(Field::Id))
    {
        properties.insert("id".into(), object.remove("id").unwrap_or_default());
    }
    properties
}

fn cells(mut object: Map<String, Value>) -> Cells {
    let mut cells = Cells::default();
    // The text is the confidence as it was given, unless someone has since changed the number.
    if let Some(Value::String(text)) = object.remove("confidence_text") {
        let number = object.get("confidence").and_then(Value::as_f64);
        if number.is_none() || number == crate::record::percentage(&text) {
            object.insert("confidence".into(), text.into());
        }
    }
    // Keys that are a field's own name go first, so that a synonym beside one is kept as the scholar's own.
    for (key, value) in object.iter().sorted_by_key(|(key, _)| {
        Field::recognise(key).is_none_or(|field| heading_key(field.name()) != heading_key(key))
    }) {
        let column = Some(Column::recognise(key)).filter(|column| !cells.has(column));
        match (
            key.as_str(),
            column.unwrap_or_else(|| Column::Field(Field::Extra(key.clone()))),
            value,
        ) {
            ("warnings", _, Value::Array(_))
            | ("astronomical_first_year" | "astronomical_last_year", ..) => {}
            ("provenance", _, Value::Object(_)) => cells.set(Column::Provenance, String::new()),
            ("extra", _, Value::Object(own)) => own.iter().for_each(|(heading, value)| {
                cells.set(Column::Field(Field::Extra(heading.clone())), plain(value))
            }),
            (_, Column::Field(Field::Source), Value::Array(items)) => {
                set_sources(items, &mut cells)
            }
            (_, Column::Field(Field::Source), Value::Object(_)) => {
                set_sources(std::slice::from_ref(value), &mut cells)
            }
            (_, column, _) => {
                let text = text(&column, value);
                cells.set(column, text);
            }
        }
    }
    cells
}

fn set_sources(items: &[Value], cells: &mut Cells) {
    let source = |item: &Value| match (item.get("text"), plain(&item["url"])) {
        (Some(text), url) if !plain(text).trim().is_empty() => Source::whole(&plain(text), &url),
        (_, url) if !url.is_empty() => Source::whole(&url, &url),
        _ if item
            .as_object()
            .is_some_and(|source| source.values().all(|value| plain(value).trim().is_empty())) =>
        {
            Source::whole("", "")
        }
        _ => Source::whole(&plain(item), ""),
    };
    let sources: Vec<Source> = items
        .iter()
        .map(source)
        .filter(|source| !source.text.is_empty())
        .collect();
    cells.set(
        Column::Field(Field::Source),
        Source::join_texts(&sources).into_owned(),
    );
    if items.iter().all(Value::is_object) || sources.iter().any(|source| source.url.is_some()) {
        cells.set(
            Column::Field(Field::SourceUrls),
            Source::join_urls(&sources).into_owned(),
        );
    }
}

fn text(column: &Column, value: &Value) -> String {
    match (column, value) {
        (Column::Field(Field::Extra(_)), _) => plain(value),
        (Column::Field(Field::Date), Value::Object(date))
            if ["text", "start", "end"]
                .iter()
                .any(|key| date.contains_key(*key)) =>
        {
            date_text(value)
        }
        (Column::Coordinates | Column::Field(Field::Location), Value::Object(point))
            if point.contains_key("lat") =>
        {
            format!(
                "{}, {}",
                plain(&value["lat"]),
                plain(
                    point
                        .get("lon")
                        .or(point.get("lng"))
                        .unwrap_or(&Value::Null)
                )
            )
        }
        // Some write the latitude of a bare pair first and some the longitude, so it is left to be warned of.
        (_, Value::Array(items))
            if items.iter().any(Value::is_number) || items.iter().any(Value::is_array) =>
        {
            value.to_string().replace('[', "{").replace(']', "}")
        }
        (
            Column::Coordinates | Column::Region | Column::Field(Field::Location),
            Value::Array(items),
        ) => items.iter().map(|item| text(column, item)).join("; "),
        (Column::Field(Field::Rules | Field::Content | Field::SourceUrls), Value::Array(items)) => {
            items.iter().map(plain).join("\n")
        }
        (_, Value::Array(items)) => join_terms(&items.iter().map(plain).collect_vec()),
        _ => plain(value),
    }
}

fn date_text(date: &Value) -> String {
    let end = |key: &str| {
        let edtf = plain(&date[key]);
        Moment::from_edtf(&edtf)
            .filter(|moment| moment.edtf() == edtf)
            .map_or(edtf, |moment| moment.to_string())
    };
    match (plain(&date["text"]), end("start"), end("end")) {
        (text, ..) if !text.trim().is_empty() => text,
        (_, start, end) if start == end => start,
        (_, start, end) => format!("{start} - {end}"),
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}
