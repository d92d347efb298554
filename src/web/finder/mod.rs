//! The search box, facets and downloads that stand around the table, the map and the timeline.

mod names;
mod panel;
mod retry;
mod rows;

use actix_web::HttpRequest;
use itertools::Itertools;
use strum::VariantArray;

pub use names::NameSearch;
pub use retry::Retry;
pub use rows::{Pager, Rows};

use self::panel::Panel;
use super::{Failure, address, parameters};
use crate::archive::catalogue::{Choice, Dates, Facet, Matches, Query, Sort};

/// The views of one query: each has its words and its path.
const VIEWS: [(&str, &str); 4] = [
    ("List", "/evidence"),
    ("Table", "/table"),
    ("Map", "/map"),
    ("Timeline", "/timeline"),
];

/// A page that extends `finder/layout.html` has this in its field `finder`.
pub struct Finder<'a> {
    pub matches: &'a Matches,
    /// The view's own path.
    pub path: &'static str,
    /// The facet that is shown in full.
    expanded: Option<Facet>,
}

/// What a request asks of the catalogue, in a form that can go to another thread.
pub struct Asked {
    pub query: Query,
    expanded: Option<Facet>,
}

impl Asked {
    pub fn of(request: &HttpRequest) -> Result<Self, Failure> {
        let query =
            parameters::query(request).map_err(|failure| failure.with_retry(Retry::of(request)))?;
        Ok(Self {
            query,
            expanded: address::parameter(request, "all").and_then(|name| name.parse().ok()),
        })
    }
}

impl<'a> Finder<'a> {
    pub fn new(matches: &'a Matches, asked: &Asked, path: &'static str) -> Self {
        Self {
            matches,
            path,
            expanded: asked.expanded,
        }
    }

    pub fn query(&self) -> &Query {
        &self.matches.query
    }

    pub fn panels(&self) -> Vec<Panel<'a>> {
        Facet::VARIANTS
            .iter()
            .map(|&facet| Panel::new(self, facet))
            .filter(|panel| !panel.options.is_empty() || !panel.groups.is_empty())
            .collect()
    }

    /// This view of another query. A facet that is shown in full stays so.
    fn address(&self, query: &Query) -> String {
        let address = query.at(self.path);
        match self.expanded {
            Some(facet) => panel::with(&address, ("all", facet.name())),
            None => address,
        }
    }

    /// Each view's words and address, and whether it is this one.
    pub fn views(&self) -> [(&'static str, String, bool); 4] {
        VIEWS.map(|(words, path)| (words, self.query().at(path), path == self.path))
    }

    /// The parts of the query that the search form has no control for, to be sent along with it.
    pub fn hidden(&self) -> Vec<(&'static str, String)> {
        let mut parameters = self.query().parameters();
        parameters
            .retain(|(name, _)| !matches!(*name, "q" | "from" | "to" | "dates" | "bbox" | "sort"));
        parameters.extend(self.expanded.map(|facet| ("all", facet.name().to_owned())));
        parameters
    }

    pub fn is_within(&self) -> bool {
        self.query().dates == Dates::Within
    }

    pub fn asks_for_a_rule(&self) -> bool {
        let mut choices = self.query().choices.iter();
        choices.any(|choice| matches!(choice, (Facet::Rule, Choice::Value(_))))
    }

    pub fn sorts(&self) -> impl Iterator<Item = (Sort, &'static str)> {
        Sort::VARIANTS.iter().map(|&sort| match sort {
            Sort::Relevance => (sort, "Names first"),
            Sort::Id => (sort, "Id"),
            Sort::Game => (sort, "Game"),
            Sort::Type => (sort, "Type"),
            Sort::Earliest => (sort, "Earliest first"),
            Sort::Latest => (sort, "Latest first"),
        })
    }

    /// Each condition of the query in words, with the address that drops it.
    pub fn conditions(&self) -> Vec<(String, String)> {
        let query = self.query();
        let mut conditions = Vec::new();
        let mut add = |words: String, drop: &dyn Fn(&mut Query)| {
            let mut without = query.clone();
            drop(&mut without);
            conditions.push((words, without.at(self.path)));
        };
        if let Some(saved) = &self.matches.saved {
            add(saved.in_words(), &|query| query.selection = None);
        }
        if !query.text.is_empty() {
            add(format!("Words: {}", query.text), &|query| {
                query.text.clear();
            });
        }
        for chosen @ (facet, choice) in &query.choices {
            let value = match choice {
                Choice::NotRecorded => "not recorded".to_owned(),
                Choice::Value(key) => {
                    let label = self.matches.catalogue.label(*facet, key);
                    label.unwrap_or_else(|| key.clone())
                }
            };
            let words = match (facet, choice) {
                (Facet::Rule, Choice::Value(_)) => value,
                _ => format!("{}: {value}", facet.label()),
            };
            add(words, &|query| {
                query.choices.retain(|own| own != chosen);
            });
        }
        if !query.ids.is_empty() {
            add(format!("Id: {}", query.ids.iter().join(", ")), &|query| {
                query.ids.clear();
            });
        }
        if let Some(year) = query.from {
            add(format!("From {year}"), &|query| query.from = None);
        }
        if let Some(year) = query.to {
            add(format!("Until {year}"), &|query| query.to = None);
        }
        if self.is_within() {
            add("Wholly within those years".to_owned(), &|query| {
                query.dates = Dates::Overlapping;
            });
        }
        if let Some(bbox) = query.bbox {
            add(format!("Within {bbox}"), &|query| query.bbox = None);
        }
        if query.members.is_some() {
            add("Only the cited records".to_owned(), &|query| {
                query.members = None;
            });
        }
        if let Some(change) = query.as_of {
            add(format!("As of change {change}"), &|query| {
                (query.as_of, query.members) = (None, None);
            });
        }
        conditions
    }
}
