//! What the archive holds, and where to begin.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::question::Question;
use crate::archive::catalogue::{Catalogue, Facet, Year};
use crate::archive::excerpt::Excerpt;
use crate::archive::{Archive, RulesetListing};
use crate::record::Record;
use crate::web::{Failure, Frame, Reply, Site, address, edit, html, json};

const FEATURED: usize = 2;
const FOUNDING: [&str; 2] = ["DLP.Evidence.1449", "DLP.Evidence.1822"];

/// How many of each thing the archive holds.
#[derive(Serialize, ToSchema)]
pub struct Holdings {
    records: usize,
    games: usize,
    sources: usize,
    rulesets: usize,
    latest_change: i32,
}

impl Holdings {
    fn of(catalogue: &Catalogue, rulesets: &[RulesetListing]) -> Self {
        Self {
            records: catalogue.cards().len(),
            games: catalogue.values(Facet::Game).len(),
            sources: catalogue.values(Facet::Source).len(),
            rulesets: rulesets.len(),
            latest_change: catalogue.change.id,
        }
    }
}

#[derive(Template)]
#[template(path = "browse/home.html")]
struct Page<'a> {
    frame: Frame,
    holdings: Holdings,
    years: Option<(Year, Year)>,
    question: Question<'a>,
    /// Records to begin with, each with its ruleset's id if it can be played.
    featured: Vec<(Record, Option<String>)>,
    /// It holds no more than a new archive does.
    is_new: bool,
    /// From the address that the browser was opened with.
    secret: Option<String>,
}

/// How a record begins, cut between words.
fn opening(record: &Record) -> String {
    let pieces = Excerpt::of(record, &[])
        .into_iter()
        .flat_map(|excerpt| excerpt.pieces);
    pieces.map(|(text, _)| text).collect()
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let archive = Arc::clone(&site.archive);
    let secret = edit::offered_secret(&request);
    let cookie = (secret.as_ref()).and_then(|own| edit::cookie_keeping(&request, own));
    let render = move || {
        let (catalogue, rulesets) = (archive.catalogue()?, archive.checked_rulesets()?);
        let years = catalogue
            .cards()
            .iter()
            .filter_map(|card| card.years)
            .flat_map(|(start, end)| [start, end]);
        let page = Page {
            frame,
            holdings: Holdings::of(&catalogue, &rulesets),
            years: years
                .minmax()
                .into_option()
                .map(|(first, last)| (Year(first), Year(last))),
            is_new: catalogue
                .cards()
                .iter()
                .all(|card| FOUNDING.contains(&&*card.id)),
            secret,
            question: Question::of(&catalogue),
            featured: featured(&archive, &catalogue, &rulesets)?,
        };
        Ok(page.render()?)
    };
    let mut response = site.readers.page(render).await?;
    if let Some(cookie) = cookie {
        response.add_cookie(&cookie).map_err(Failure::internal)?;
    }
    Ok(response)
}

/// The first records that the archive took in, playable ones before the rest.
fn featured(
    archive: &Archive,
    catalogue: &Catalogue,
    rulesets: &[RulesetListing],
) -> Result<Vec<(Record, Option<String>)>, Failure> {
    let is_playable = |card| {
        catalogue
            .values_of(card, Facet::Playable)
            .any(|value| value.key == "yes")
    };
    let cards = catalogue
        .cards()
        .iter()
        .k_smallest_by_key(FEATURED, |card| (!is_playable(card), card.row));
    let revisions = archive.revisions(&cards.map(|card| card.row).collect_vec())?;
    let with_ruleset = |record: Record| {
        let ruleset = rulesets
            .iter()
            .find(|listing| listing.evidence.as_ref() == Some(&record.id));
        (record, ruleset.map(|listing| listing.id.clone()))
    };
    Ok(revisions
        .into_iter()
        .map(|revision| with_ruleset(revision.record))
        .collect())
}

pub async fn data(site: Data<Site>) -> Reply {
    let archive = Arc::clone(&site.archive);
    json(
        &site
            .readers
            .run(move || {
                Ok(Holdings::of(
                    &*archive.catalogue()?,
                    &archive.checked_rulesets()?,
                ))
            })
            .await?,
    )
}

#[derive(Template)]
#[template(path = "browse/about.html")]
struct About {
    frame: Frame,
}

pub async fn about(frame: Frame) -> Reply {
    html(&About { frame })
}

#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always “ok”: any other state is an error.
    status: &'static str,
    version: &'static str,
    latest_change: i32,
}

/// Answers only if the archive is sound.
pub async fn health(site: Data<Site>) -> Reply {
    let archive = Arc::clone(&site.archive);
    let health = crate::web::work::off_thread(move || archive.health()).await;
    json(&Health {
        status: "ok",
        version: crate::VERSION,
        latest_change: health??,
    })
}
