//! Selections: their list, each one's page, and the forms that change them.

mod cell;
mod forms;
mod page;
mod picker;

use actix_web::web::ServiceConfig;

use super::route::{get, post};

pub use picker::Picker;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/selections", get(page::index))
        .route("/selections/{name}", get(page::show))
        .route("/edit/selections", post(forms::add))
        .route("/edit/selections/{name}", post(forms::change))
        .route("/edit/selections/{name}/cell", get(cell::form))
        .route("/edit/selections/{name}/cell", post(cell::overrule));
}
