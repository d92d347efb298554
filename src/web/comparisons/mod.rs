//! Comparisons, reviews, the audit and the workbench.

pub mod across_sources;
mod audit;
mod card;
mod claims;
mod clause_form;
mod confirming;
mod finding_form;
mod letters;
mod marked;
mod marks;
mod overview;
mod page;
mod queue;
mod reviewing;
mod table;
mod view;
mod workbench;

use actix_web::web::{self, ServiceConfig};

use super::Failure;
use super::route::{get, post};
use crate::export::{Format, comparison};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/compare/{name}", get(page::show))
        .route("/compare/{name}/review-file.csv", get(page::review_file))
        .route("/edit/reviews/{name}", get(clause_form::show))
        .route("/edit/reviews/{name}", post(clause_form::store))
        .route("/edit/reviews/{name}/finding", get(finding_form::show))
        .route("/edit/reviews/{name}/finding", post(finding_form::store))
        .route("/edit/reviews/{name}/end", post(reviewing::end))
        .route(
            "/edit/reviews/{name}/end/{number}",
            get(reviewing::ending_form),
        )
        .route("/edit/rulesets/{name}/confirm", post(confirming::store))
        .route("/table", get(table::page))
        .route("/table.{suffix}", get(table::file))
        .route("/audit", get(audit::page))
        .route("/audit.{suffix}", get(audit::file))
        .service(
            web::resource("/workbench")
                .route(get(workbench::blank))
                .route(post(workbench::compare)),
        )
        .service(web::resource("/workbench.{suffix}").route(post(workbench::compare)));
}

fn format(suffix: &str) -> Result<Format, Failure> {
    comparison::format(suffix).map_err(Failure::not_found)
}
