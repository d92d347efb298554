//! Playing a ruleset in the browser. A game lives in its address, so the server keeps nothing.

mod beside;
mod controls;
mod data;
mod diagram;
mod grounds;
mod index;
mod link;
mod page;
mod parting;
mod request;
mod sitting;

use actix_web::web::{ServiceConfig, get};

pub use data::PlayData;
pub use index::PlayableRuleset;
pub use link::Link;
pub use request::find_ruleset;
pub use sitting::{Sitting, build};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/play", get().to(index::page))
        .route("/play.json", get().to(index::page))
        .route("/play/{name}", get().to(request::answer))
        .route("/play/{name}/parting/{rule}", get().to(parting::find));
}
