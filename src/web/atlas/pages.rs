//! The map and the timeline as views of a query.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;

use super::colouring::Colouring;
use super::map::{Detail, Map, Places};
use super::symbol::Symbol;
use super::timeline::Timeline;
use crate::archive::catalogue::{Facet, Query};
use crate::web::finder::{Asked, Finder};
use crate::web::{Frame, Reply, Site};

#[derive(Template)]
#[template(path = "atlas/map.html")]
struct MapPage<'a> {
    frame: Frame,
    finder: Finder<'a>,
    map: Map,
    places: Places<'a>,
}

impl MapPage<'_> {
    /// The script adds the box that is in view.
    fn without_box(&self) -> String {
        Query {
            bbox: None,
            ..self.finder.query().clone()
        }
        .at("/map")
    }
}

pub async fn map(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let asked = Asked::of(&request)?;
    site.page(move |archive| {
        let matches = archive.select(&asked.query)?;
        let detail = if frame.is_published {
            Detail::FULL
        } else {
            Detail::LIGHT
        };
        let places = Places::of(&matches, Colouring::of(&matches, "/map"), detail);
        Ok(MapPage {
            frame,
            finder: Finder::new(&matches, &asked, "/map"),
            map: Map::large(&places),
            places,
        }
        .render()?)
    })
    .await
}

#[derive(Template)]
#[template(path = "atlas/timeline.html")]
struct TimelinePage<'a> {
    frame: Frame,
    finder: Finder<'a>,
    timeline: Option<Timeline>,
    colouring: Colouring<'a>,
    undated: usize,
}

pub async fn timeline(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let asked = Asked::of(&request)?;
    site.page(move |archive| {
        let matches = archive.select(&asked.query)?;
        let colouring = Colouring::of(&matches, "/timeline");
        let (timeline, undated) = (
            Timeline::large(archive, &matches, &colouring)?,
            super::timeline::undated(&matches),
        );
        Ok(TimelinePage {
            frame,
            finder: Finder::new(&matches, &asked, "/timeline"),
            timeline,
            colouring,
            undated,
        }
        .render()?)
    })
    .await
}
