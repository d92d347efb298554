//! The editor of rulesets, under `serve --edit`. The server keeps the file, checks it and draws it.
//! The forms are made in the browser, by `static/editor/`.

mod board;
mod declarations;
mod passages;
mod start;
mod state;
mod work;

use actix_web::web::ServiceConfig;

use super::route::{get, post};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/edit/editor", get(start::page))
        .route("/edit/editor", post(start::begin))
        .route("/edit/editor/forms.json", get(declarations::forms))
        .route("/edit/editor/record.json", get(passages::record))
        .route("/edit/editor/board.svg", get(board::picture))
        .route("/edit/editor/{work}", get(work::page))
        .route("/edit/editor/{work}/state.json", get(work::state))
        .route("/edit/editor/{work}/state.json", post(work::edit))
        .route("/edit/editor/{work}/ruleset.toml", get(work::file))
        .route("/edit/editor/{work}/trial", get(work::trial))
        .route("/edit/editor/{work}/save.json", post(work::save))
        .route("/edit/editor/{work}/discard", post(work::discard));
}

fn address_of(work: i32) -> String {
    format!("/edit/editor/{work}")
}
