//! Playing a ruleset in the browser. A game lives in its address, so the server keeps nothing.

mod aims;
mod beside;
mod data;
mod divergence;
mod draft;
mod figure;
mod handout;
mod index;
mod page;
mod request;
mod rules_in_play;
mod shown_rules;
mod story;
mod task;
mod variants;

use actix_web::web::ServiceConfig;

use super::route::get;

pub use data::PlayData;
pub use index::PlayableRuleset;
pub use request::{Unstored, build, find_ruleset, unstored};
pub use rules_in_play::{RuleInPlay, rules_in_play};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/play", get(index::page))
        .route("/play.json", get(index::page))
        .route("/draft/{name}", get(draft::answer))
        .route("/draft/{name}/{family}", get(draft::answer))
        .route("/play/{name}", get(request::answer))
        .route("/play/{name}/figure", get(figure::page))
        .route("/play/{name}/figure.svg", get(figure::file))
        .route("/play/{name}/handout", get(handout::answer))
        .route("/play/{name}/handout.svg", get(handout::answer))
        .route("/play/{name}/parting/{rule}", get(divergence::find));
}
