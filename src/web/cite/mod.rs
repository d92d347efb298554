//! How to cite a record, source, ruleset, replay, experiment or dataset.

mod bibliography;
mod experiment;
mod head;
mod page;
mod subjects;

use actix_web::web::ServiceConfig;

pub use self::head::{Head, record_item};
use super::Frame;
use super::route::get;
use crate::export::Dataset;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/cite/evidence/{name}", get(subjects::record))
        .route("/cite/sources/{name}", get(subjects::source))
        .route("/cite/play/{name}", get(subjects::play))
        .route("/cite/experiments/{name}", get(experiment::result))
        .route("/bibliography", get(bibliography::show))
        .route("/bibliography.{suffix}", get(bibliography::show))
        .route("/cite/dataset", get(subjects::dataset))
        .route("/cite/dataset.{suffix}", get(subjects::dataset));
}

/// The archive, as what holds the thing cited.
fn holder(frame: &Frame) -> Dataset {
    let settings = frame.settings.clone();
    Dataset {
        title: settings.title,
        keeper: settings.keeper,
        licence: settings.licence,
        base_url: settings.base_url.unwrap_or_default(),
        ..Dataset::default()
    }
}
