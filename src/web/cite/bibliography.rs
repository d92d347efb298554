//! The sources of a query's records, as a page and as one file for a reference manager.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use crate::archive::catalogue::{Facet, Query, Selection};
use crate::export::cite::{Item, Style};
use crate::record::Source;
use crate::web::{Frame, Reply, Site, address, html, parameters};

#[derive(Template)]
#[template(path = "cite/bibliography.html")]
struct Page {
    frame: Frame,
    selection: Selection,
    sources: Vec<Source>,
}

impl Page {
    fn query(&self) -> &Query {
        &self.selection.query
    }

    fn file(&self, style: &Style) -> String {
        (self.query()).at(&format!("/bibliography.{}", style.extension()))
    }

    /// How many of the records add nothing to it.
    fn sourceless(&self) -> usize {
        let catalogue = &self.selection.catalogue;
        let cards = self.selection.cards();
        (cards.filter(|card| catalogue.values_of(card, Facet::Source).next().is_none())).count()
    }
}

pub async fn show(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let (archive, query) = (Arc::clone(&site.archive), parameters::query(&request)?);
    parameters::refuse_unread(&request)?;
    let suffix = request.match_info().get("suffix");
    let is_file = suffix.is_some();
    let read = move || {
        let selection = archive.select(&query)?;
        let sources = archive.bibliography(&selection)?;
        let cited = sources.iter().filter(|_| is_file);
        Ok((cited.map(Item::source).collect_vec(), sources, selection))
    };
    let (items, sources, selection) = site.readers.run(read).await?;
    match suffix {
        Some(suffix) => super::page::file(&items, "bibliography", suffix),
        None => html(&Page {
            frame,
            selection,
            sources,
        }),
    }
}
