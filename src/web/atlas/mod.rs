//! The map and the timeline.

use actix_web::web::ServiceConfig;

pub fn routes(_config: &mut ServiceConfig) {}
