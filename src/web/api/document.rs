//! The OpenAPI document.

use itertools::Itertools;
use utoipa::openapi::path::{OperationBuilder, ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{
    Array, ComponentsBuilder, Content, HttpMethod, Info, ObjectBuilder, OpenApi, Paths, Ref, RefOr,
    Required, ResponseBuilder, Schema, Server, Type,
};

use super::parameters::{self, Parameter, Takes};
use super::subjects::{self, Form, Shape, Subject};
use crate::web::failure::ErrorReply;
use crate::web::{Frame, Reply, json};

pub async fn serve(frame: Frame) -> Reply {
    let mut document = document(&frame.settings.title);
    document.servers = frame
        .settings
        .base_url
        .map(|address| vec![Server::new(address)]);
    json(&document)
}

pub fn document(title: &str) -> OpenApi {
    let mut paths = Paths::new();
    for (topic, subjects) in subjects::all() {
        for subject in &subjects {
            let method = if subject.is_posted {
                HttpMethod::Post
            } else {
                HttpMethod::Get
            };
            for form in &subject.forms {
                let path = [subject.path, form.suffix].concat();
                let id = path
                    .split(|letter: char| !letter.is_alphabetic())
                    .filter(|word| !word.is_empty())
                    .join("_");
                paths.add_path_operation(
                    path,
                    vec![method.clone()],
                    operation(subject, form).tag(topic).operation_id(Some(id)),
                );
            }
        }
    }
    let mut document = OpenApi::new(Info::new(title, crate::VERSION), paths);
    document.info.description = Some(
        "Evidence for traditional games. Reading needs no key. At the public address it works from any origin."
            .to_owned(),
    );
    document.components = Some(
        ComponentsBuilder::new()
            .schemas_from_iter(schemas())
            .build(),
    );
    document
}

/// With repeats.
fn schemas() -> impl Iterator<Item = (String, RefOr<Schema>)> {
    let forms = subjects::all()
        .into_iter()
        .flat_map(|(_, subjects)| subjects)
        .flat_map(|subject| subject.forms);
    forms
        .chain([subjects::one::<ErrorReply>()])
        .flat_map(|form| form.schemas)
}

fn operation(subject: &Subject, form: &Form) -> OperationBuilder {
    let response = |words: &str, form: &Form| {
        let item = Ref::from_schema_name(&form.type_name);
        let schema: RefOr<Schema> = match form.shape {
            Shape::One | Shape::Lines => item.into(),
            Shape::Array => Schema::Array(Array::new(item)).into(),
        };
        ResponseBuilder::new()
            .description(words)
            .content(form.media_type, Content::new(Some(schema)))
    };
    let success = if matches!(form.shape, Shape::Lines) {
        "One JSON value on each line, of this schema."
    } else {
        subject.summary
    };
    let failure = "400 for a bad parameter, 404, 410 for a withdrawn record, or 503 with Retry-After when the archive is busy.";
    let operation = OperationBuilder::new()
        .summary(Some(subject.summary))
        .response("200", response(success, form))
        .response("default", response(failure, &subjects::one::<ErrorReply>()));
    if subject.is_posted {
        let add = |fields: ObjectBuilder, field: &Parameter| {
            fields
                .property(field.name, schema(field))
                .required(field.name)
        };
        let fields = Content::new(Some(
            subject.parameters.iter().fold(ObjectBuilder::new(), add),
        ));
        let body = RequestBodyBuilder::new()
            .required(Some(Required::True))
            .content("application/x-www-form-urlencoded", fields);
        return operation.request_body(Some(body.build()));
    }
    let query = subject
        .takes_query
        .then(parameters::query)
        .into_iter()
        .flatten();
    let in_path = subject.path_parameters().map(|own| {
        parameter(&own)
            .parameter_in(ParameterIn::Path)
            .required(Required::True)
    });
    let in_query = subject
        .parameters
        .iter()
        .cloned()
        .chain(query)
        .map(|own| parameter(&own).parameter_in(ParameterIn::Query));
    operation.parameters(Some(in_path.chain(in_query)))
}

fn parameter(own: &Parameter) -> ParameterBuilder {
    ParameterBuilder::new()
        .name(own.name)
        .description(Some(own.meaning))
        .schema(Some(schema(own)))
}

fn schema(parameter: &Parameter) -> Schema {
    let one = match &parameter.takes {
        Takes::Text => ObjectBuilder::new().schema_type(Type::String),
        Takes::Number => ObjectBuilder::new().schema_type(Type::Integer),
        Takes::OneOf(values) => ObjectBuilder::new()
            .schema_type(Type::String)
            .enum_values(Some(values.clone())),
    };
    if parameter.repeats {
        Schema::Array(Array::new(one))
    } else {
        Schema::Object(one.build())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::archive::catalogue::{Members, Query};

    #[test]
    fn no_two_types_share_a_schema_name() {
        let mut seen = HashMap::new();
        for (name, schema) in schemas() {
            let schema = serde_json::to_value(schema).unwrap();
            assert_eq!(
                *seen.entry(name.clone()).or_insert(schema.clone()),
                schema,
                "rename one {name} with #[schema(as = …)]"
            );
        }
    }

    #[test]
    fn the_documented_parameters_of_a_query_are_just_those_that_it_takes() {
        let mut query = Query::default();
        for Parameter { name, takes, .. } in parameters::query() {
            let values = match takes {
                Takes::OneOf(values) => values,
                _ if name == "members" => vec![Members::new(&[7], "").to_string()],
                _ => vec![if name == "bbox" { "1,2,3,4" } else { "7" }.to_owned()],
            };
            assert!(
                values.iter().all(|value| query.set(name, value).unwrap())
                    && Query::names().contains(&name),
                "{name}"
            );
        }
        // With no `..`, so that a new part of a query cannot pass undocumented.
        let Query {
            text,
            choices,
            ids,
            from,
            to,
            dates,
            members,
            bbox,
            sort,
            colour,
            columns,
            selection,
            as_of,
            check: _,
        } = query;
        assert!(
            !text.is_empty()
                && !choices.is_empty()
                && !ids.is_empty()
                && sort != Default::default()
        );
        assert!(dates != Default::default() && members.is_some() && colour.is_some());
        assert!(selection.is_some() && !columns.is_empty());
        assert!(from.is_some() && to.is_some() && bbox.is_some() && as_of.is_some());
    }
}
