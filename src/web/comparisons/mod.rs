//! Comparisons, reviews, the audit and the workbench.

pub mod across_sources;
mod audit;
mod card;
mod claims;
mod clause_form;
mod confirming;
mod finding_form;
mod marked;
mod marks;
mod overview;
mod page;
mod queue;
mod reviewing;
mod table;
mod view;
mod workbench;

use actix_web::web::{self, ServiceConfig, get, post};

use super::Failure;
use crate::export::{Format, comparison};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/compare/{name}", get().to(page::show))
        .route(
            "/compare/{name}/review-file.csv",
            get().to(page::review_file),
        )
        .route("/edit/reviews/{name}", get().to(clause_form::show))
        .route("/edit/reviews/{name}", post().to(clause_form::store))
        .route("/edit/reviews/{name}/finding", get().to(finding_form::show))
        .route(
            "/edit/reviews/{name}/finding",
            post().to(finding_form::store),
        )
        .route("/edit/reviews/{name}/end", post().to(reviewing::end))
        .route(
            "/edit/reviews/{name}/end/{number}",
            get().to(reviewing::ending_form),
        )
        .route(
            "/edit/rulesets/{name}/confirm",
            post().to(confirming::store),
        )
        .route("/table", get().to(table::page))
        .route("/table.{suffix}", get().to(table::file))
        .route("/audit", get().to(audit::page))
        .route("/audit.{suffix}", get().to(audit::file))
        .service(
            web::resource("/workbench")
                .get(workbench::blank)
                .post(workbench::compare),
        )
        .service(web::resource("/workbench.{suffix}").post(workbench::compare));
}

fn format(suffix: &str) -> Result<Format, Failure> {
    comparison::format(suffix).map_err(Failure::not_found)
}
