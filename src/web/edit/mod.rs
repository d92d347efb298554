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

use actix_web::web::{ServiceConfig, get, post};

pub use curator::Curator;
pub use edit_session::EditSession;
pub use guard::guard;
pub use submission::Submission;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/edit", get().to(unlock::page))
        .route("/edit/unlock", post().to(unlock::unlock))
        .route("/edit/lock", post().to(unlock::lock))
        .route("/edit/upload", post().to(upload::preview))
        .route("/edit/upload/again/{ticket}", post().to(upload::again))
        .route("/edit/upload/confirm", post().to(upload::confirm))
        .route("/edit/files/{sha256}", get().to(upload::stored_file))
        .route("/template.{suffix}", get().to(upload::template))
        .route("/edit/changes/{number}/undo", get().to(undo::preview))
        .route("/edit/changes/{number}/undo", post().to(undo::undo))
        .route("/edit/conflicts", get().to(conflicts::page))
        .route("/edit/conflicts", post().to(conflicts::settle))
        .route("/edit/places", get().to(places::page))
        .route("/edit/places", post().to(places::place))
        .route("/edit/settings", get().to(settings::page))
        .route("/edit/settings", post().to(settings::store))
        .route("/edit/read", get().to(labelling::form))
        .route("/edit/read", post().to(labelling::start))
        .route("/edit/read/progress", get().to(labelling::progress))
        .route("/edit/read/stop", post().to(labelling::stop))
        .route("/edit/reread", get().to(reread::page))
        .route("/edit/reread", post().to(reread::store))
        .route("/edit/names", get().to(names::list))
        .route("/edit/names/{kind}", get().to(names::join_form))
        .route("/edit/names/{kind}", post().to(names::join))
        .route("/edit/games/{name}/part", get().to(names::part_form))
        .route("/edit/games/{name}/part", post().to(names::part))
        .route("/edit/new", get().to(record_form::blank))
        .route("/edit/new", post().to(record_form::add))
        .route("/edit/evidence/{name}", get().to(record_form::filled))
        .route("/edit/evidence/{name}", post().to(record_form::correct))
        .route(
            "/edit/evidence/{name}/settle",
            post().to(record_form::settle),
        )
        .route(
            "/edit/evidence/{name}/withdraw",
            post().to(standing::withdraw),
        )
        .route(
            "/edit/evidence/{name}/restore",
            post().to(standing::restore),
        )
        .route(
            "/edit/evidence/{name}/suppress",
            get().to(suppression::page),
        )
        .route(
            "/edit/evidence/{name}/suppress",
            post().to(suppression::suppress),
        )
        .route(
            "/edit/evidence/{name}/unsuppress",
            post().to(suppression::unsuppress),
        )
        .route(
            "/edit/ruleset-history/{name}",
            post().to(standing::of_ruleset),
        )
        .route("/edit/hidden", get().to(suppression::list))
        .route("/edit/evidence/{name}/figures", post().to(figures::attach))
        .route("/edit/figures/{number}/remove", post().to(figures::detach));
}
