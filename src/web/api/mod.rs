//! Describes the JSON routes: in OpenAPI for programs, and on a page for people.

mod document;
mod page;
mod parameters;
mod subjects;

use actix_web::web::{ServiceConfig, get};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/api", get().to(page::show))
        .route("/openapi.json", get().to(document::serve));
}
