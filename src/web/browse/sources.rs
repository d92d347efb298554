//! The bibliography, and each source's page.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use crate::archive::Error;
use crate::archive::catalogue::{Facet, Selection, Value};
use crate::record::Source;
use crate::web::address::{self, Named};
use crate::web::finder::Rows;
use crate::web::{Frame, Reply, Site, download, html, json};

#[derive(Serialize, ToSchema)]
pub struct SourceSummary {
    text: String,
    slug: String,
    /// How many cite it.
    records: usize,
}

#[derive(Serialize, ToSchema)]
pub struct CitedSource {
    text: String,
    slug: String,
    url: Option<String>,
    /// The ids of the records that cite it.
    records: Vec<String>,
}

#[derive(Template)]
#[template(path = "browse/sources.html")]
struct Index<'a> {
    frame: Frame,
    sources: &'a [Value],
}

pub async fn index(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let archive = Arc::clone(&site.archive);
    if address::suffix(request.path()).is_none() {
        let render = move || {
            let catalogue = archive.catalogue()?;
            let sources = catalogue.values(Facet::Source);
            Ok(Index { frame, sources }.render()?)
        };
        return site.readers.page(render).await;
    }
    let catalogue = site.readers.run(move || Ok(archive.catalogue()?)).await?;
    let sources = catalogue.values(Facet::Source);
    let summary = |source: &Value| SourceSummary {
        text: source.text.clone(),
        slug: source.key.clone(),
        records: source.records,
    };
    json(&sources.iter().map(summary).collect_vec())
}

#[derive(Template)]
#[template(path = "browse/source.html")]
struct Page<'a> {
    frame: Frame,
    source: Source,
    selection: &'a Selection,
    rows: Rows,
}

pub async fn page(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let page = address::ordinal(&request, "page")?;
    let (archive, slug) = (Arc::clone(&site.archive), named.name.clone());
    let (source, selection) = match site.readers.run(move || Ok(archive.source(&slug))).await? {
        Err(missing @ Error::NotFound(_)) => {
            let former = super::former::source(&site, frame, &named).await?;
            return former.unwrap_or(Err(missing.into()));
        }
        found => found?,
    };
    match named.suffix {
        None => {
            let rows = Rows::load(&site.archive, &selection, page, address::source(&source))?;
            html(&Page {
                frame,
                source,
                selection: &selection,
                rows,
            })
        }
        Some("json") => {
            let records = selection
                .cards()
                .map(|card| card.id.to_string())
                .collect_vec();
            json(&CitedSource {
                text: source.text,
                slug: named.name,
                url: source.url,
                records,
            })
        }
        Some(suffix) => {
            download::records(
                &site,
                selection.query,
                download::format(suffix)?,
                &named.name,
            )
            .await
        }
    }
}
