//! The page that lists the conflicts that bundles have left, and settles one.

use actix_web::web::Data;
use askama::Template;

use super::import_report::LISTED;
use super::{Curator, Submission};
use crate::archive::Conflict;
use crate::web::frame::see_other;
use crate::web::{Frame, Reply, Site, address};

#[derive(Template)]
#[template(path = "edit/conflicts.html")]
struct Page {
    frame: Frame,
    conflicts: Vec<Conflict>,
}

pub async fn page(site: Data<Site>, frame: Frame, _: Curator) -> Reply {
    site.page(move |archive| {
        let conflicts = archive.conflicts()?;
        Ok(Page { frame, conflicts }.render()?)
    })
    .await
}

pub async fn settle(site: Data<Site>, form: Submission) -> Reply {
    let (signature, takes) = (form.signature()?, !form.text("take").is_empty());
    let key = form.text(if takes { "take" } else { "keep" }).to_owned();
    site.write(move |archive| archive.settle(&key, takes, &signature))
        .await??;
    Ok(see_other("/edit/conflicts"))
}
