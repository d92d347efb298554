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

use actix_web::web::{ServiceConfig, get};

pub use games::{Game, Summary as GameSummary};
pub use history::History;
pub use home::{Health, Holdings};
pub use joined::spellings;
pub use sources::{CitedSource, SourceSummary};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/evidence/{name}", get().to(record::current))
        .route("/evidence", get().to(list::page))
        .route("/evidence.{suffix}", get().to(list::data))
        .route(
            "/evidence/{name}/revisions/{number}",
            get().to(record::numbered),
        )
        .route("/evidence/{name}/history", get().to(history::page))
        .route("/evidence/{name}/history.json", get().to(history::page))
        .route("/figures/{number}", get().to(figure::current))
        .route(
            "/evidence/{name}/revisions/{revision}/figures/{number}",
            get().to(figure::past),
        )
        .route("/", get().to(home::page))
        .route("/index.json", get().to(home::data))
        .route("/about", get().to(home::about))
        .route("/health", get().to(home::health))
        .route("/games", get().to(games::index))
        .route("/games.json", get().to(games::index))
        .route("/games/{name}", get().to(games::page))
        .route(
            "/games/{name}/across-sources.{suffix}",
            get().to(games::across_sources),
        )
        .route("/sources", get().to(sources::index))
        .route("/sources.json", get().to(sources::index))
        .route("/sources/{name}", get().to(sources::page))
        .route("/rulesets/{name}", get().to(ruleset::page))
        .route("/changes", get().to(changes::page))
        .route("/changes.json", get().to(changes::page));
}
