//! The editor of rulesets, under `serve --edit`. The server keeps the file, checks it and draws it.
//! The forms are made in the browser, by `static/editor/`.

mod board;
mod declarations;
mod passages;
mod start;
mod state;
mod work;

use actix_web::web::{ServiceConfig, get, post};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/edit/editor", get().to(start::page))
        .route("/edit/editor", post().to(start::begin))
        .route("/edit/editor/forms.json", get().to(declarations::forms))
        .route("/edit/editor/record.json", get().to(passages::record))
        .route("/edit/editor/board.svg", get().to(board::picture))
        .route("/edit/editor/{work}", get().to(work::page))
        .route("/edit/editor/{work}/state.json", get().to(work::state))
        .route("/edit/editor/{work}/state.json", post().to(work::edit))
        .route("/edit/editor/{work}/ruleset.toml", get().to(work::file))
        .route("/edit/editor/{work}/trial", get().to(work::trial))
        .route("/edit/editor/{work}/save.json", post().to(work::save))
        .route("/edit/editor/{work}/discard", post().to(work::discard));
}

fn address_of(work: i32) -> String {
    format!("/edit/editor/{work}")
}
