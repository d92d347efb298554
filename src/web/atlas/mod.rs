//! The map and the timeline: as views of a query, as figures to save, and in small on other pages.

mod colouring;
mod figure;
mod map;
mod numbers;
mod outline;
mod pages;
mod situation;
mod surroundings;
mod symbol;
mod timeline;

use actix_web::web::ServiceConfig;
use itertools::Itertools;

pub use outline::Outline;
pub use situation::Situation;
pub use surroundings::Surroundings;
pub use timeline::in_words as years_in_words;

use self::numbers::{brief, rounded};
use super::address;
use super::route::get;
use crate::archive::catalogue::{Card, Catalogue, Facet, Query};
use crate::gazetteer::{Lands, locate};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/map", get(pages::map))
        .route("/map.svg", get(figure::map))
        .route("/map/figure", get(figure::map))
        .route("/timeline", get(pages::timeline))
        .route("/timeline.svg", get(figure::timeline))
        .route("/timeline/figure", get(figure::timeline))
        .route("/land.svg", get(map::land_picture))
        .route("/land.js", get(map::land_script));
}

/// Where a record lies, in a word or two: today's countries, or its own name for a region that spans several.
fn whereabouts(catalogue: &Catalogue, card: &Card) -> Vec<String> {
    const MOST_POINTS: usize = 10;
    let country = |lands: Lands| {
        let lands = Lands {
            province: None,
            ..lands
        };
        lands.to_string()
    };
    if !card.points.is_empty() {
        let points = card.points.iter().copied().take(MOST_POINTS);
        return points.filter_map(locate).map(country).unique().collect();
    }
    let regions = catalogue.values_of(card, Facet::Region).map(|region| {
        match catalogue.gazetteer().place(&region.text) {
            Some(own) if own.lands.countries.len() == 1 => country(own.lands),
            _ => region.text.clone(),
        }
    });
    regions.unique().collect()
}

/// A record as a map or a timeline names it.
struct Mention {
    game: String,
    id: String,
    address: String,
}

impl Mention {
    /// In an earlier state of the archive, a record's page may say something else. The table finds its revision.
    fn of(catalogue: &Catalogue, card: &Card, as_of: Option<i32>) -> Self {
        let id = card.id.to_string();
        Self {
            game: catalogue
                .values_of(card, Facet::Game)
                .map(|game| game.text.as_str())
                .collect(),
            address: match as_of {
                None => address::record(&id),
                Some(_) => Query {
                    ids: [id.clone()].into(),
                    as_of,
                    ..Query::default()
                }
                .at("/evidence"),
            },
            id,
        }
    }
}
