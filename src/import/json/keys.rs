//! What the value under a key gives, as a sheet's cell would.

use itertools::Itertools;
use serde_json::Value;

use super::members::{parsed, written};
use crate::import::cells::Cells;
use crate::record::column::Column;
use crate::record::{Date, Field, Source, join_terms};

pub fn set(column: &Column, value: &str, cells: &mut Cells) {
    if column.is_own() || !value.starts_with(['[', '{']) {
        return cells.set(column.clone(), written(value));
    }
    match (column, parsed(value)) {
        (Column::Field(Field::Source), Value::Array(items)) => set_sources(&items, cells),
        (Column::Field(Field::Source), item) => set_sources(&[item], cells),
        (_, value) => cells.set(column.clone(), text(column, &value)),
    }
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
    match plain(&date["text"]) {
        text if text.trim().is_empty() => {
            Date::text_of_edtf(&plain(&date["start"]), &plain(&date["end"]))
        }
        text => text,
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
