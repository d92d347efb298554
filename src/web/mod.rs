//! Pages and data routes: all of actix-web and askama.

pub mod address;
mod api;
mod assets;
mod atlas;
mod browse;
mod cite;
mod comparisons;
pub mod download;
mod edit;
mod editor;
mod experiments;
mod failure;
mod finder;
mod frame;
mod host;
pub mod middleware;
pub mod parameters;
mod picture;
mod play;
mod print;
mod reconstructions;
pub mod route;
mod selections;
mod server;
mod site;
mod work;

use actix_web::web::ServiceConfig;

pub use server::Server;

pub use self::edit::Curator;
pub use self::failure::{Failure, Reply};
pub use self::frame::{Frame, html, json};
pub use self::site::{Extent, Site};

pub fn routes(config: &mut ServiceConfig) {
    // A record's page is the most asked for, and routes are tried in order.
    config
        .configure(browse::routes)
        .configure(assets::routes)
        .configure(comparisons::routes)
        .configure(play::routes)
        .configure(experiments::routes)
        .configure(reconstructions::routes)
        .configure(cite::routes)
        .configure(atlas::routes)
        .configure(api::routes)
        .configure(selections::routes)
        .configure(edit::routes)
        .configure(editor::routes)
        .default_service(route::nowhere());
}
