//! The list of a published site: all records on one page, which a script narrows.

use std::collections::BTreeMap;

use actix_web::HttpResponse;
use actix_web::web::{Data, ServiceConfig, get};
use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use crate::archive::catalogue::{Card, Catalogue, Facet, Query};
use crate::record::{Point, Record};
use crate::web::{Failure, Frame, Reply, Site, address, html};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/evidence", get().to(page))
        .route("/static/search-index.js", get().to(index));
}

/// Each card with what is kept of its record, in the order of ids.
fn each<T>(
    site: &Site,
    catalogue: &Catalogue,
    keep: impl Fn(&Card, Record) -> T,
) -> Result<Vec<T>, Failure> {
    let rows = catalogue.cards().iter().map(|card| card.row).collect_vec();
    let revisions = site.archive.each_revision(&rows).zip(catalogue.cards());
    revisions
        .map(|(revision, card)| Ok(keep(card, revision?.record)))
        .collect()
}

#[derive(Template)]
#[template(path = "publish/search.html")]
struct Page {
    frame: Frame,
    records: Vec<Record>,
    everything: Query,
}

async fn page(site: Data<Site>, frame: Frame) -> Reply {
    let without_prose = |_: &Card, record| Record {
        rules: None,
        content: None,
        game_description: None,
        ..record
    };
    let records = each(&site, &*site.archive.catalogue()?, without_prose)?;
    html(&Page {
        frame,
        records,
        everything: Query::default(),
    })
}

#[derive(Serialize)]
struct Index<'a> {
    /// By name, each facet's label and those of its values.
    facets: BTreeMap<&'static str, (&'static str, BTreeMap<&'a str, &'a str>)>,
    /// In the order of the page's rows.
    records: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    id: String,
    text: String,
    years: Option<(i32, i32)>,
    points: Vec<Point>,
    facets: BTreeMap<&'static str, Vec<String>>,
}

/// A script, since a page that is read from disk can fetch nothing else.
async fn index(site: Data<Site>) -> Reply {
    let catalogue = site.archive.catalogue()?;
    // Findings are not known to a copy without quotations, and no published page links to them.
    let facets = || {
        Facet::VARIANTS
            .iter()
            .copied()
            .filter(|&facet| facet != Facet::Findings)
    };
    let entry = |card: &Card, record: Record| {
        let keys = |facet| {
            catalogue
                .values_of(card, facet)
                .map(|value| value.key.clone())
                .collect()
        };
        let lands = [Facet::Area, Facet::Country, Facet::Province].map(keys);
        let texts = record
            .fields()
            .into_iter()
            .filter(|(_, text)| !text.is_empty());
        Entry {
            text: texts.map(|(_, text)| text).chain(lands.concat()).join("\n"),
            id: record.id,
            years: card.years,
            points: card.spots().to_vec(),
            facets: facets().map(|facet| (facet.name(), keys(facet))).collect(),
        }
    };
    let labels = |facet| {
        catalogue
            .values(facet)
            .iter()
            .map(|value| (value.key.as_str(), value.label.as_str()))
            .collect()
    };
    let index = Index {
        facets: facets()
            .map(|facet| (facet.name(), (facet.label(), labels(facet))))
            .collect(),
        records: each(&site, &catalogue, entry)?,
    };
    let script = format!(
        "var SEARCH_INDEX = {};\n",
        serde_json::to_string(&index).map_err(Failure::internal)?
    );
    Ok(HttpResponse::Ok()
        .content_type("text/javascript; charset=utf-8")
        .body(script))
}
