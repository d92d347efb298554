//! Comparisons, reviews, the audit and the workbench.

use actix_web::web::ServiceConfig;

pub fn routes(_config: &mut ServiceConfig) {}
