//! Writes the addresses of things, and reads their names back out of a request.

use std::borrow::Borrow;

use actix_web::HttpRequest;
use percent_encoding::percent_decode_str;

use super::{Failure, parameters};
use crate::archive::catalogue::{Facet, Query};
use crate::archive::{Dossier, RulesetListing};
use crate::export::Format;
pub use crate::play::address::play;
use crate::record::{Source, game_slug};
use crate::text::segment::split_suffix;
pub use crate::text::segment::{segment, suffix};

pub fn record(id: &str) -> String {
    ["/evidence/", &segment(id)].concat()
}

pub fn revision(id: &str, number: impl std::fmt::Display) -> String {
    format!("{}/revisions/{number}", record(id))
}

pub fn history(id: &str) -> String {
    format!("{}/history", record(id))
}

pub fn comparison(id: &str) -> String {
    format!("/compare/{}", segment(id))
}

/// Its history.
pub fn ruleset(id: &str) -> String {
    format!("/rulesets/{}", segment(id))
}

pub fn draft(id: &str) -> String {
    format!("/draft/{}", segment(id))
}

pub fn game(name: &str) -> String {
    format!("/games/{}", game_slug(name))
}

pub fn source(source: &Source) -> String {
    format!("/sources/{}", source.slug())
}

pub fn selection(name: &str) -> String {
    format!("/selections/{}", segment(name))
}

/// The list of records that have one value in a facet.
pub fn having(facet: Facet, key: &str) -> String {
    Query::of(facet, key).at("/evidence")
}

pub fn export(query: &Query, format: &Format) -> String {
    query.at(&format!("/evidence.{}", format.extension()))
}

/// The revision that a page shows, unless it is the one that stands.
pub fn past(dossier: &Dossier) -> Option<i32> {
    let revision = &dossier.revision;
    (dossier.superseded_by.is_some() || revision.withdrawn).then_some(revision.number)
}

/// The words and address of each page that a record has. From a `past` revision, a tab stays with it or says that it does not.
pub fn tabs(
    id: &str,
    rulesets: &[RulesetListing],
    past: impl Borrow<Option<i32>>,
) -> Vec<(&'static str, String)> {
    let cite = format!("/cite{}", record(id));
    let (own, cite, compared, played) = match *past.borrow() {
        None => (record(id), cite, "Comparison", "Play it"),
        Some(number) => (
            revision(id, number),
            format!("{cite}?revision={number}"),
            "Comparison (latest revision)",
            "Play it (latest revision)",
        ),
    };
    let mut tabs = vec![("Record", own), (compared, comparison(id))];
    tabs.extend(rulesets.first().map(|ruleset| (played, play(&ruleset.id))));
    let is_undrafted = rulesets.is_empty() && past.borrow().is_none();
    tabs.extend(is_undrafted.then(|| ("Try a draft", draft(id))));
    tabs.extend([("History", history(id)), ("Cite", cite)]);
    tabs
}

/// The route's `{name}`, decoded, and the data suffix that the path ends with.
pub struct Named {
    pub name: String,
    pub suffix: Option<&'static str>,
}

impl Named {
    pub fn of(request: &HttpRequest) -> Self {
        let raw = request.match_info().get("name").unwrap_or_default();
        let suffix = suffix(request.path());
        // The router has decoded some escapes already, so the name is read from the path as it was sent.
        let position = request.match_pattern().and_then(|pattern| {
            pattern
                .split('/')
                .position(|part| part.starts_with("{name"))
        });
        let path = request.path();
        let path = split_suffix(path).map_or(path, |(bare, _)| bare);
        let segment = position
            .and_then(|position| path.split('/').nth(position))
            .unwrap_or(raw);
        let name = percent_decode_str(segment.strip_suffix('~').unwrap_or(segment))
            .decode_utf8_lossy()
            .into_owned();
        Self { name, suffix }
    }

    /// The answer for a suffix that this route does not offer.
    pub fn no_such_format(&self) -> Failure {
        Failure::not_found(format!(
            "This page is not available as .{}.",
            self.suffix.unwrap_or("html")
        ))
    }
}

/// A parameter of the request's address, if it has a value.
pub fn parameter(request: &HttpRequest, name: &str) -> Option<String> {
    form_urlencoded::parse(parameters::reading(request, &[name]).as_bytes())
        .find(|(own, value)| own == name && !value.is_empty())
        .map(|(_, value)| value.into_owned())
}

/// A parameter that counts from 1, such as a page or a revision.
pub fn ordinal(request: &HttpRequest, name: &str) -> Result<Option<i32>, Failure> {
    let parse = |value: String| {
        value
            .parse()
            .ok()
            .filter(|&number| number > 0)
            .ok_or_else(|| {
                Failure::bad_request(format!(
                    "The parameter {name} cannot be “{value}”: give a whole number from 1."
                ))
            })
    };
    parameter(request, name).map(parse).transpose()
}
