//! The bibliography, and each source's page.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::joined;
use crate::archive::Error;
use crate::archive::catalogue::{Facet, Matches, Value};
use crate::record::Source;
use crate::text::fold;
use crate::web::address::{self, Named};
use crate::web::finder::{NameSearch, Pager, Rows};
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
    total: usize,
    search: NameSearch,
    found: usize,
    sources: &'a [&'a Value],
    pager: Pager,
}

impl Index<'_> {
    /// A longer bibliography opens a letter at a time.
    const SHORT: usize = 40;
    const PER_PAGE: usize = 500;

    /// The works under each first letter. All that begin with no Latin one stand together.
    fn letters(&self) -> Vec<(String, Vec<&Value>)> {
        let letter = |source: &&Value| match fold::key(&source.text).chars().next() {
            Some(first @ 'a'..='z') => first.to_ascii_uppercase().to_string(),
            _ => "Other".to_owned(),
        };
        let groups = self.sources.iter().copied().into_group_map_by(letter);
        groups
            .into_iter()
            .sorted_by_key(|(letter, _)| (letter.len(), letter.clone()))
            .collect()
    }
}

pub async fn index(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let archive = Arc::clone(&site.archive);
    if address::suffix(request.path()).is_none() {
        let search = NameSearch::of(&request)?;
        let render = move || {
            let catalogue = archive.catalogue()?;
            let all = catalogue.values(Facet::Source);
            let found = (all.iter().filter(|own| search.finds(&own.text))).collect_vec();
            let pager = search.pager("/sources", found.len(), Index::PER_PAGE)?;
            let page = Index {
                frame,
                total: all.len(),
                search,
                found: found.len(),
                sources: pager.cut(&found),
                pager,
            };
            Ok(page.render()?)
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
    heading: String,
    spellings: Vec<String>,
    matches: &'a Matches,
    rows: Rows,
}

pub async fn page(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let page = address::ordinal(&request, "page")?;
    let (archive, slug) = (Arc::clone(&site.archive), named.name.clone());
    let (source, matches) = match site.readers.run(move || Ok(archive.source(&slug))).await? {
        Err(missing @ Error::NotFound(_)) => {
            let archive = Arc::clone(&site.archive);
            let catalogue = site.readers.run(move || Ok(archive.catalogue()?)).await?;
            if let Some(moved) = joined::redirect(&catalogue, Facet::Source, &named) {
                return Ok(moved);
            }
            let former = super::former::source(&site, frame, &named).await?;
            return former.unwrap_or(Err(missing.into()));
        }
        found => found?,
    };
    match named.suffix {
        None => {
            let rows = Rows::load(
                &site.archive,
                &frame,
                &matches,
                page,
                address::source(&source),
            )?;
            let catalogue = &matches.catalogue;
            html(&Page {
                frame,
                heading: catalogue
                    .label(Facet::Source, &named.name)
                    .unwrap_or_default(),
                spellings: joined::spellings(catalogue, Facet::Source, &named.name),
                source,
                matches: &matches,
                rows,
            })
        }
        Some("json") => {
            let records = matches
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
            download::records(&site, matches.query, download::format(suffix)?, &named.name).await
        }
    }
}
