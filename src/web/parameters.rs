//! Keeps count of the parameters that a handler reads, so that the middleware can refuse all others.
//!
//! A route declares nothing: it knows what it asks for through `address::parameter` or the functions
//! here. So ask for a parameter before any branch that may not need it.

use actix_web::{HttpMessage, HttpRequest};

use super::Failure;
use super::edit::Curator;
use crate::archive::catalogue::{Query, refuse_unknown};

/// What `play::Link` reads.
const REPLAY: [&str; 9] = [
    "revision", "engine", "reading", "set", "seed", "moves", "at", "human", "strength",
];

#[derive(Default)]
struct Read(Vec<String>);

/// The part of the address after `?`, for a parser that will read these names from it.
pub fn reading<'a>(request: &'a HttpRequest, names: &[&str]) -> &'a str {
    let parameters = request.query_string();
    if !parameters.is_empty() {
        let mut extensions = request.extensions_mut();
        let Read(read) = extensions.get_or_insert_with(Read::default);
        read.extend(names.iter().map(|&name| name.to_owned()));
    }
    parameters
}

pub fn query(request: &HttpRequest) -> Result<Query, Failure> {
    let query = Query::parse(reading(request, &Query::names()))?;
    Ok(as_asked_by(request, query))
}

/// Only a curator's query finds a private selection.
pub fn as_asked_by(request: &HttpRequest, query: Query) -> Query {
    if query.selection.is_some() && Curator::of(request).is_ok() {
        return query.for_curator();
    }
    query
}

pub fn replay(request: &HttpRequest) -> &str {
    reading(request, &REPLAY)
}

/// The middleware calls this after every handler. One with slow work ahead can call it first.
pub fn refuse_unread(request: &HttpRequest) -> Result<(), Failure> {
    if request.path().starts_with("/static/") {
        return Ok(());
    }
    let extensions = request.extensions();
    let read = extensions.get().into_iter().flat_map(|Read(read)| read);
    let known: Vec<&str> = read.map(String::as_str).collect();
    Ok(refuse_unknown(request.query_string(), &known)?)
}
