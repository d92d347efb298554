//! Which addresses are published. What is not named here is not, so a new page must be let in on purpose.

use std::collections::HashMap;

use itertools::Itertools;

use crate::archive::catalogue::{Choice, Facet, Query, split_check};
use crate::archive::{Archive, Result};
use crate::claim::prose::parts::{PartKind, parts};
use crate::compare::unmarked;
use crate::record::Record;
use crate::text::short_citation::short_citations;
use crate::web::address;

pub const SEARCH: &str = "/evidence";
/// Of the many formats, those that a game or a source is published in, and all the records of a lean site.
const MAIN_FORMATS: [&str; 3] = ["csv", "xlsx", "json"];
const BUNDLE: &str = "bundle.zip";

pub struct Scope {
    pub quotations: bool,
    /// Whether it holds only the records of a query.
    pub is_supplement: bool,
    /// Whether it does without all that only repeats something.
    pub is_lean: bool,
    /// By their ids as addresses have them.
    records: HashMap<String, Standing>,
}

struct Standing {
    revision: i32,
    is_compared: bool,
}

/// What a link becomes: the address to publish, and what follows the name of its file.
#[derive(Debug, PartialEq)]
pub struct Target {
    pub address: String,
    pub tail: String,
    /// The link's own address, if that has no page of its own but must lead to this one.
    pub alias: Option<String>,
}

impl Target {
    fn at(address: &str, tail: &str) -> Option<Self> {
        Some(Self {
            address: address.to_owned(),
            tail: tail.to_owned(),
            alias: None,
        })
    }
}

impl Scope {
    /// `archive` has its quotations.
    pub fn of(
        archive: &Archive,
        quotations: bool,
        is_supplement: bool,
        is_lean: bool,
    ) -> Result<Self> {
        let catalogue = archive.catalogue()?;
        let rows = catalogue.cards().iter().map(|card| card.row).collect_vec();
        let mut records = HashMap::new();
        for (revision, card) in archive.each_revision(&rows).zip(catalogue.cards()) {
            let revision = revision?;
            let has = |facet| catalogue.values_of(card, facet).any(|own| own.key == "yes");
            let standing = Standing {
                revision: revision.number,
                is_compared: !is_lean
                    || has(Facet::Playable)
                    || has(Facet::Findings)
                    || has_both_texts(&revision.record),
            };
            records.insert(address::segment(&card.id), standing);
        }
        Ok(Self {
            quotations,
            is_supplement,
            is_lean,
            records,
        })
    }

    pub fn target(&self, link: &str) -> Option<Target> {
        let (link, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
        let (path, query) = link.split_once('?').unwrap_or((link, ""));
        let suffix = address::suffix(path).filter(|_| !path.starts_with("/static/"));
        let bare = suffix
            .and_then(|suffix| path.strip_suffix(suffix)?.strip_suffix('.'))
            .unwrap_or(path);
        let parts: Vec<&str> = bare.split('/').skip(1).collect();
        let is_page_number = query
            .strip_prefix("page=")
            .is_some_and(|number| number.parse::<u32>().is_ok());
        // Only a ruleset's own pages name its revision, and they are those of the current one, as described.
        let is_of_rules = query.split('&').all(|own| {
            own.is_empty() || own.starts_with("revision=") || own == "reading=described"
        });
        match (&parts[..], suffix) {
            (["play", name], None) if !self.quotations && is_of_rules => {
                Target::at(&format!("/compare/{name}"), "#board")
            }
            (["compare", name], None) if !self.is_compared(name) => None,
            (["compare", _], None) if !self.quotations => Target::at(path, ""),
            (["cite", "evidence", name], None) => self.citation(name, query),
            (["evidence", name, "revisions", number], None)
                if self.is_lean && self.is_current(name, number) =>
            {
                Target::at(&format!("/evidence/{name}"), fragment).map(|target| Target {
                    alias: Some(path.to_owned()),
                    ..target
                })
            }
            _ if !self.includes(&parts, suffix) => None,
            (["cite", "dataset"], Some(_)) => Target::at(path, ""),
            (["play", _] | ["cite", "play", _], None) | (["play", _], Some("toml"))
                if is_of_rules =>
            {
                Target::at(path, fragment)
            }
            _ if query.is_empty() => Target::at(path, fragment),
            // A citation's files name the revision that its page is about.
            (["cite", ..], Some(_)) => Target::at(link, ""),
            (
                ["games" | "sources", _] | ["changes" | "audit" | "games" | "sources" | "play"],
                None,
            ) if is_page_number => Target::at(link, fragment),
            (["play"], None) => Target::at(path, ""),
            (["evidence" | "map" | "timeline"], None) => {
                Target::at(SEARCH, &Query::parse(query).ok()?.at(""))
            }
            (["evidence"], Some(format))
                if self.has_downloads() && MAIN_FORMATS.contains(&format) =>
            {
                Target::at(&format!("{}.{format}", part(query)?), "")
            }
            _ => None,
        }
    }

    fn includes(&self, parts: &[&str], suffix: Option<&str>) -> bool {
        let is_full = !self.is_lean;
        match (parts, suffix) {
            // These rest on comparing or on showing the quotation. The data package has a table of verdicts.
            (["evidence", name, "history"], None) => {
                self.quotations && (is_full || !self.is_current(name, "1"))
            }
            (["play", _], None | Some("toml"))
            | (["audit"] | ["figures", _] | ["evidence", _, "revisions", _, "figures", _], None) => {
                self.quotations
            }
            // That of a whole archive has its withdrawn records too.
            (["evidence"], Some(BUNDLE)) => self.quotations && self.is_supplement,
            (["evidence"], Some("zip"))
            | (["audit"], Some(_))
            | (["games", _, "reconstructions"], Some("json"))
            | (["compare", _] | ["games", _, "across-sources"], Some("csv" | "json")) => {
                self.quotations && is_full
            }
            (["compare", _] | ["games", _, "across-sources"], Some(_)) => {
                self.quotations && self.has_downloads()
            }
            (["evidence"], Some(format)) => is_full || MAIN_FORMATS.contains(&format),
            (["evidence", _], Some("json")) | (["cite", "sources", _], None) => is_full,
            (["cite", "evidence" | "play", _], Some(_)) => is_full,
            (["evidence", _], Some("csv" | "xlsx")) | (["cite", "sources", _], Some(_)) => {
                self.has_downloads()
            }
            (["play", _], Some("svg")) => is_full || !self.quotations,
            // The log speaks of other records too.
            (["changes"], None) => !self.is_supplement,
            (
                ["" | "about" | "play" | "land.js" | "evidence" | "games" | "sources"]
                | ["compare" | "evidence" | "games" | "sources", _]
                | ["evidence", _, "revisions", _]
                | ["cite", "play", _]
                | ["static", ..],
                None,
            )
            | (["cite", "dataset"], _)
            | (["bibliography"], Some(_))
            | (["map" | "timeline" | "land"], None | Some("svg")) => true,
            _ => false,
        }
    }

    /// Whether each record, game and source has files of its own.
    fn has_downloads(&self) -> bool {
        !self.is_lean && !self.is_supplement
    }

    fn is_compared(&self, name: &str) -> bool {
        self.records.get(name).is_none_or(|own| own.is_compared)
    }

    fn is_current(&self, name: &str, revision: &str) -> bool {
        let both = self.records.get(name).zip(split_check(revision));
        both.is_some_and(|(own, (number, _))| own.revision == number)
    }

    /// In a lean site a revision's own page says how to cite it.
    fn citation(&self, name: &str, query: &str) -> Option<Target> {
        let past =
            (query.strip_prefix("revision=")).filter(|number| !self.is_current(name, number));
        match (past, self.is_lean) {
            (None, false) => Target::at(&format!("/cite/evidence/{name}"), ""),
            (Some(_), false) => Target::at(&format!("/cite/evidence/{name}?{query}"), ""),
            (None, true) => Target::at(&format!("/evidence/{name}"), "#cite"),
            (Some(past), true) => {
                Target::at(&format!("/evidence/{name}/revisions/{past}"), "#cite")
            }
        }
    }
}

/// Whether citations give this address, so that it must open on a host that only serves files.
pub fn is_cited(address: &str) -> bool {
    match address.split('/').skip(1).collect_vec()[..] {
        _ if address.contains('?') => false,
        ["evidence"] | ["sources" | "play", _] => true,
        _ => is_checked(address),
    }
}

/// Whether it is a revision's address with its check, which only citations give.
pub fn is_checked(address: &str) -> bool {
    let parts = address.split('/').skip(1).collect_vec();
    matches!(parts[..], ["evidence", _, "revisions", number] if number.contains('-'))
}

fn has_both_texts(record: &Record) -> bool {
    let content = record.content.as_deref().filter(|_| record.rules.is_some());
    content.is_some_and(|content| {
        let (parts, _) = parts(content, &short_citations(content), unmarked(record));
        parts.iter().any(|part| part.kind == PartKind::Quotation)
    })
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
