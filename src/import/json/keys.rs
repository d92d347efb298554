//! What the keys of a record in JSON mean. They are understood as a sheet's headings are.

use itertools::Itertools;
use serde_json::{Map, Value};

use crate::import::cells::Cells;
use crate::record::column::Column;
use crate::record::{Field, Moment, Source, heading_key, join_terms, percentage};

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

pub fn cells(object: Map<String, Value>) -> Cells {
    let mut object = without_feature(object);
    let mut cells = Cells::default();
    // The text is the confidence as it was given, unless someone has since changed the number.
    if let Some(Value::String(text)) = object.remove("confidence_text") {
        let number = object.get("confidence").and_then(Value::as_f64);
        if number.is_none() || number == percentage(&text) {
            object.insert("confidence".into(), text.into());
        }
    }
    // Keys that are a field's own name go first, so that a synonym beside one is kept as the scholar's own.
    for (key, value) in object.iter().sorted_by_cached_key(|(key, _)| {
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
                cells.set(Column::Field(Field::Extra(heading.clone())), plain(value));
            }),
            (_, Column::Field(Field::Source), Value::Array(items)) => {
                set_sources(items, &mut cells);
            }
            (_, Column::Field(Field::Source), Value::Object(_)) => {
                set_sources(std::slice::from_ref(value), &mut cells);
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

pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}
