//! Describes the JSON routes: in OpenAPI for programs, and on a page for people.

mod document;
mod page;
mod parameters;
mod subjects;

use actix_web::web::ServiceConfig;

use super::route::get;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/api", get(page::show))
        .route("/openapi.json", get(document::serve));
}
