//! The same routes and schemas, for people.

use actix_web::HttpRequest;
use askama::Template;
use itertools::Itertools;
use serde_json::Value;

use super::document::document;
use super::parameters::{self, Parameter, Takes};
use super::subjects::{self, Shape, Subject};
use crate::web::{Failure, Frame, Reply, host, html};

#[derive(Template)]
#[template(path = "api/page.html")]
struct Page<'a> {
    frame: Frame,
    /// Where the recipes find this archive.
    origin: String,
    query: Vec<Parameter>,
    topics: [(&'static str, Vec<Subject>); 5],
    types: Vec<Described<'a>>,
}

/// A type or one of its fields.
struct Described<'a> {
    name: &'a str,
    meaning: &'a str,
    /// Words, each with whether it is the name of another type.
    kind: Vec<(String, bool)>,
    fields: Vec<Described<'a>>,
}

pub async fn show(frame: Frame, request: HttpRequest) -> Reply {
    let document =
        serde_json::to_value(document(&frame.settings.title)).map_err(Failure::internal)?;
    let types = named(&document["components"]["schemas"]).collect();
    let own = || format!("http://{}", host::of(&request));
    html(&Page {
        origin: frame.permanent("").unwrap_or_else(own),
        frame,
        query: parameters::query(),
        topics: subjects::all(),
        types,
    })
}

fn named(schemas: &Value) -> impl Iterator<Item = Described<'_>> {
    schemas
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, schema)| {
            let parts = || {
                std::iter::once(schema)
                    .chain(list(&schema["allOf"]))
                    .chain(list(&schema["oneOf"]))
            };
            Described {
                name,
                meaning: parts()
                    .find_map(|part| part["description"].as_str())
                    .unwrap_or_default(),
                kind: kind(schema),
                fields: fields(parts()),
            }
        })
}

fn fields<'a>(parts: impl Iterator<Item = &'a Value>) -> Vec<Described<'a>> {
    parts.flat_map(|part| named(&part["properties"])).collect()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn kind(schema: &Value) -> Vec<(String, bool)> {
    let words = |text: &str| vec![(text.to_owned(), false)];
    let joined = |parts: Vec<Vec<(String, bool)>>, joint| {
        Itertools::intersperse(parts.into_iter(), words(joint)).concat()
    };
    if let Some(name) = schema["$ref"]
        .as_str()
        .and_then(|path| path.rsplit('/').next())
    {
        return vec![(name.to_owned(), true)];
    }
    for (key, joint) in [("oneOf", " or "), ("allOf", " and ")] {
        if schema[key].is_array() {
            return joined(list(&schema[key]).map(kind).collect(), joint);
        }
    }
    if schema["enum"].is_array() {
        return words(&list(&schema["enum"]).join(" or "));
    }
    let types = std::iter::once(&schema["type"])
        .chain(list(&schema["type"]))
        .filter_map(Value::as_str);
    let one = |name| match name {
        "array" if schema["items"].is_object() => {
            [words("array of "), kind(&schema["items"])].concat()
        }
        _ => words(name),
    };
    Some(joined(types.map(one).collect(), " or "))
        .filter(|kind| !kind.is_empty())
        .unwrap_or_else(|| words("any value"))
}
