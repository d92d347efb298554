//! Selections: their list, each one's page, and the forms that change them.

mod cell;
mod forms;
mod page;
mod picker;

use actix_web::web::{ServiceConfig, get, post};

pub use picker::Picker;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/selections", get().to(page::index))
        .route("/selections/{name}", get().to(page::show))
        .route("/edit/selections", post().to(forms::add))
        .route("/edit/selections/{name}", post().to(forms::change))
        .route("/edit/selections/{name}/cell", get().to(cell::form))
        .route("/edit/selections/{name}/cell", post().to(cell::overrule));
}
