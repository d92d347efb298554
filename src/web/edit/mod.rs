//! Curating in the browser, under `serve --edit`.

mod column_lists;
mod conflicts;
mod curator;
mod edit_session;
mod edits;
mod figures;
pub mod form_body;
mod guard;
mod import_report;
mod labeller;
mod labelling;
mod names;
mod places;
mod record_form;
mod record_page;
mod repeats;
mod reread;
mod returned_form;
mod settings;
mod standing;
mod submission;
mod suppression;
mod undo;
mod unlock;
mod upload;

use actix_web::web::ServiceConfig;

use super::route::{get, post};

pub use curator::{Curator, cookie_keeping, offered_secret};
pub use edit_session::EditSession;
pub use guard::guard;
pub use submission::Submission;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/edit", get(unlock::page))
        .route("/edit/unlock", post(unlock::unlock))
        .route("/edit/lock", post(unlock::lock))
        .route("/edit/upload", post(upload::preview))
        .route("/edit/upload/again/{ticket}", post(upload::again))
        .route("/edit/upload/confirm", post(upload::confirm))
        .route("/edit/files/{sha256}", get(upload::stored_file))
        .route("/template.{suffix}", get(upload::template))
        .route("/edit/changes/{number}/undo", get(undo::preview))
        .route("/edit/changes/{number}/undo", post(undo::undo))
        .route("/edit/conflicts", get(conflicts::page))
        .route("/edit/conflicts", post(conflicts::settle))
        .route("/edit/places", get(places::page))
        .route("/edit/places", post(places::place))
        .route("/edit/settings", get(settings::page))
        .route("/edit/settings", post(settings::store))
        .route("/edit/read", get(labelling::form))
        .route("/edit/read", post(labelling::start))
        .route("/edit/read/progress", get(labelling::progress))
        .route("/edit/read/stop", post(labelling::stop))
        .route("/edit/reread", get(reread::page))
        .route("/edit/reread", post(reread::store))
        .route("/edit/names", get(names::list))
        .route("/edit/names/{kind}", get(names::join_form))
        .route("/edit/names/{kind}", post(names::join))
        .route("/edit/games/{name}/part", get(names::part_form))
        .route("/edit/games/{name}/part", post(names::part))
        .route("/edit/new", get(record_form::blank))
        .route("/edit/new", post(record_form::add))
        .route("/edit/evidence/{name}", get(record_form::filled))
        .route("/edit/evidence/{name}", post(record_form::correct))
        .route("/edit/evidence/{name}/settle", post(record_form::settle))
        .route("/edit/evidence/{name}/withdraw", post(standing::withdraw))
        .route("/edit/evidence/{name}/restore", post(standing::restore))
        .route("/edit/evidence/{name}/suppress", get(suppression::page))
        .route(
            "/edit/evidence/{name}/suppress",
            post(suppression::suppress),
        )
        .route(
            "/edit/evidence/{name}/unsuppress",
            post(suppression::unsuppress),
        )
        .route("/edit/ruleset-history/{name}", post(standing::of_ruleset))
        .route("/edit/hidden", get(suppression::list))
        .route("/edit/evidence/{name}/figures", post(figures::attach))
        .route("/edit/figures/{number}/remove", post(figures::detach));
}
