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

use actix_web::web::{ServiceConfig, get};

pub use outline::Outline;
pub use situation::Situation;
pub use surroundings::Surroundings;

use self::numbers::{brief, rounded};
use super::address;
use crate::archive::catalogue::{Card, Catalogue, Facet, Query};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/map", get().to(pages::map))
        .route("/map.svg", get().to(figure::map))
        .route("/timeline", get().to(pages::timeline))
        .route("/timeline.svg", get().to(figure::timeline))
        .route("/land.svg", get().to(map::land_picture))
        .route("/land.js", get().to(map::land_script));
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
