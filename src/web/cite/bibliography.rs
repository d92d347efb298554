//! The sources of a query's records, as a page and as one file for a reference manager.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use crate::archive::catalogue::{Facet, Matches, Query, Value};
use crate::export::cite::{Item, Style};
use crate::web::finder::Pager;
use crate::web::{Frame, Reply, Site, address, parameters};

#[derive(Template)]
#[template(path = "cite/bibliography.html")]
struct Page<'a> {
    frame: Frame,
    matches: &'a Matches,
    total: usize,
    sources: &'a [(&'a Value, usize)],
    pager: Pager,
}

impl Page<'_> {
    const PER_PAGE: usize = 500;

    fn query(&self) -> &Query {
        &self.matches.query
    }

    fn file(&self, style: &Style) -> String {
        (self.query()).at(&format!("/bibliography.{}", style.extension()))
    }

    /// How many of the records add nothing to it.
    fn sourceless(&self) -> usize {
        let catalogue = &self.matches.catalogue;
        let cards = self.matches.cards();
        (cards.filter(|card| catalogue.values_of(card, Facet::Source).next().is_none())).count()
    }
}

pub async fn show(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let query = parameters::query(&request)?;
    if let Some(suffix) = request.match_info().get("suffix") {
        parameters::refuse_unread(&request)?;
        let items = site.read(move |archive| {
            let sources = archive.bibliography(&archive.select(&query)?)?;
            Ok(sources.iter().map(Item::source).collect_vec())
        });
        return super::page::file(&items.await?, "bibliography", suffix);
    }
    let (archive, page) = (
        Arc::clone(&site.archive),
        address::ordinal(&request, "page")?,
    );
    let render = move || {
        let matches = archive.select(&query)?;
        let sources = matches.counts(Facet::Source);
        let first = matches.query.at("/bibliography");
        let pager = Pager::new(sources.len(), Page::PER_PAGE, page, first)?;
        let page = Page {
            frame,
            matches: &matches,
            total: sources.len(),
            sources: pager.cut(&sources),
            pager,
        };
        Ok(page.render()?)
    };
    site.readers.page(render).await
}
