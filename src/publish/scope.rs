//! Which addresses are published. What is not named here is not, so a new page must be let in on purpose.

use crate::archive::catalogue::{Choice, Facet, Query};
use crate::web::address;

const SEARCH: &str = "/evidence";
/// Of the many formats, those that each game and source is published in.
const FORMATS_OF_PARTS: [&str; 3] = ["csv", "xlsx", "json"];

pub struct Scope {
    pub quotations: bool,
}

/// What a link becomes: the address to publish, and what follows the name of its file.
#[derive(Debug, PartialEq)]
pub struct Target {
    pub address: String,
    pub tail: String,
}

impl Scope {
    pub fn target(&self, link: &str) -> Option<Target> {
        let (link, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
        let (path, query) = link.split_once('?').unwrap_or((link, ""));
        let suffix = address::suffix(path).filter(|_| !path.starts_with("/static/"));
        let bare = suffix
            .and_then(|suffix| path.strip_suffix(suffix)?.strip_suffix('.'))
            .unwrap_or(path);
        let parts: Vec<&str> = bare.split('/').skip(1).collect();
        let to = |address: String, tail: &str| {
            Some(Target {
                address,
                tail: tail.to_owned(),
            })
        };
        let is_page_number = query
            .strip_prefix("page=")
            .is_some_and(|number| number.parse::<u32>().is_ok());
        match (&parts[..], suffix) {
            (["play", name], None) if !self.quotations && query.is_empty() => {
                to(format!("/compare/{name}"), "#board")
            }
            (["compare", _], None) if !self.quotations => to(path.to_owned(), ""),
            _ if !self.includes(&parts, suffix) => None,
            _ if query.is_empty() => to(path.to_owned(), fragment),
            // A citation's files name the revision or change that its page is about.
            (["cite", ..], Some(_)) => to(link.to_owned(), ""),
            (["games" | "sources", _] | ["changes" | "audit"], None) if is_page_number => {
                to(link.to_owned(), fragment)
            }
            (["evidence" | "map" | "timeline"], None) => {
                let query = Query::parse(query)
                    .ok()
                    .filter(|query| query.as_of.is_none())?;
                to(SEARCH.to_owned(), &query.at(""))
            }
            (["evidence"], Some(format)) if FORMATS_OF_PARTS.contains(&format) => {
                to(format!("{}.{format}", part(query)?), "")
            }
            _ => None,
        }
    }

    fn includes(&self, parts: &[&str], suffix: Option<&str>) -> bool {
        match (parts, suffix) {
            // These rest on comparing or on showing the quotation. The data package has a table of verdicts.
            (["evidence", _, "history"] | ["play", _], None)
            | (["audit"], _)
            | (["figures", _] | ["evidence", _, "revisions", _, "figures", _], None) => {
                self.quotations
            }
            (["compare", _], Some(_)) | (_, Some("zip")) => self.quotations,
            (["games", _, "across-sources" | "reconstructions"], Some(_)) => self.quotations,
            (["cite", ..], _) => true,
            (
                ["" | "about" | "changes" | "play" | "land.js"]
                | ["compare", _]
                | ["evidence", _, "revisions", _],
                None,
            ) => true,
            (["evidence" | "games" | "sources"] | ["evidence" | "games" | "sources", _], _) => true,
            (["map" | "timeline" | "land"] | ["static", ..], _) | (["play", _], Some("svg")) => {
                true
            }
            _ => false,
        }
    }
}

/// The page of the one game or source that a query asks for.
fn part(query: &str) -> Option<String> {
    let query = Query::parse(query).ok()?;
    let (facet, Choice::Value(key)) = query.choices.first()? else {
        return None;
    };
    let folder = match facet {
        Facet::Game => "games",
        Facet::Source => "sources",
        _ => return None,
    };
    (query
        == Query {
            sort: query.sort,
            ..Query::of(*facet, key)
        })
    .then(|| format!("/{folder}/{}", address::segment(key)))
}
