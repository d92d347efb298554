//! Undoes a change in two steps: a preview, and then a name and a reason.

use actix_web::web::{Data, Path};
use askama::Template;

use super::{Curator, Submission};
use crate::archive::Undoing;
use crate::web::{Failure, Frame, Reply, Site, address, html};

#[derive(Template)]
#[template(path = "edit/undo.html")]
struct Page {
    frame: Frame,
    report: Undoing,
}

pub async fn preview(site: Data<Site>, frame: Frame, _: Curator, number: Path<i32>) -> Reply {
    let report = site
        .read(move |archive| archive.preview_undo(*number).map_err(refusal))
        .await?;
    html(&Page { frame, report })
}

pub async fn undo(site: Data<Site>, frame: Frame, number: Path<i32>, form: Submission) -> Reply {
    let signature = form.signature()?;
    let report = site
        .write(move |archive| archive.undo(*number, &signature))
        .await?
        .map_err(refusal)?;
    html(&Page { frame, report })
}

fn refusal(error: crate::archive::Error) -> Failure {
    Failure::from(error).onward("See the changes", "/changes")
}
