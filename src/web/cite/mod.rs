//! How to cite a record, source, ruleset, replay or dataset.

use actix_web::web::ServiceConfig;

pub fn routes(_config: &mut ServiceConfig) {}
