//! The pages for reading the archive.

mod changes;
mod figure;
mod former;
mod games;
mod history;
mod home;
mod joined;
mod likeness;
mod list;
mod question;
mod record;
mod ruleset;
mod sources;

use actix_web::web::ServiceConfig;

use super::route::get;

pub use games::{Game, Summary as GameSummary};
pub use history::History;
pub use home::{Health, Holdings};
pub use joined::spellings;
pub use sources::{CitedSource, SourceSummary};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/evidence/{name}", get(record::current))
        .route("/evidence", get(list::page))
        .route("/evidence.{suffix}", get(list::data))
        .route("/evidence/{name}/revisions/{number}", get(record::numbered))
        .route("/evidence/{name}/history", get(history::page))
        .route("/evidence/{name}/history.json", get(history::page))
        .route("/figures/{number}", get(figure::current))
        .route(
            "/evidence/{name}/revisions/{revision}/figures/{number}",
            get(figure::past),
        )
        .route("/", get(home::page))
        .route("/index.json", get(home::data))
        .route("/about", get(home::about))
        .route("/health", get(home::health))
        .route("/games", get(games::index))
        .route("/games.json", get(games::index))
        .route("/games/{name}", get(games::page))
        .route(
            "/games/{name}/across-sources.{suffix}",
            get(games::across_sources),
        )
        .route("/sources", get(sources::index))
        .route("/sources.json", get(sources::index))
        .route("/sources/{name}", get(sources::page))
        .route("/rulesets/{name}", get(ruleset::page))
        .route("/changes", get(changes::page))
        .route("/changes.json", get(changes::page));
}
