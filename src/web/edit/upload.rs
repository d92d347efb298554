//! Imports in two steps: a preview, and then a confirmation of just what it showed.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::curator::edit_session;
use super::{Curator, Submission};
use crate::archive::importing::{Delivery, Report};
use crate::archive::{self, Signature};
use crate::export;
use crate::import::{Message, Severity};
use crate::web::{Failure, Frame, Reply, Site, address, download, html};

#[derive(Template)]
#[template(path = "edit/upload.html")]
struct Page<'a> {
    frame: Frame,
    delivery: &'a Delivery,
    report: Report,
    stage: Stage,
}

enum Stage {
    Refused,
    /// `seen` is the change that the preview was made after. `again` says that an earlier one went out of date.
    Preview {
        ticket: String,
        seen: i32,
        again: bool,
    },
    Stored,
}

impl Page<'_> {
    /// Longer lists are cut, and say so.
    const LISTED: usize = 500;

    fn lists(&self) -> [(&'static str, &[String]); 3] {
        [
            ("New records", &self.report.new),
            ("Records that stay withdrawn", &self.report.withdrawn),
            ("New or changed rulesets", &self.report.rulesets),
        ]
    }

    /// Errors first, so that a flood of warnings cannot hide them.
    fn messages(&self) -> impl Iterator<Item = &Message> {
        let of = |severity| {
            self.delivery
                .messages()
                .iter()
                .filter(move |message| message.severity == severity)
        };
        of(Severity::Error)
            .chain(of(Severity::Warning))
            .take(Self::LISTED)
    }

    fn respond(&self) -> Reply {
        let mut response = html(self)?;
        *response.status_mut() = match self.stage {
            Stage::Refused => StatusCode::BAD_REQUEST,
            Stage::Preview { again: true, .. } => StatusCode::CONFLICT,
            _ => StatusCode::OK,
        };
        Ok(response)
    }
}

pub async fn preview(
    site: Data<Site>,
    frame: Frame,
    request: HttpRequest,
    form: Submission,
) -> Reply {
    if form.files.is_empty() {
        return Err(Failure::bad_request("No file was chosen.").onward("Choose one", "/edit"));
    }
    let (archive, curator) = (Arc::clone(&site.archive), Curator::of(&request)?);
    let read = move || {
        let mut delivery = Delivery::read(form.files);
        delivery.sign_reviews(&curator.name, "");
        archive.check_reviews(&mut delivery)?;
        Ok(Arc::new(delivery))
    };
    let delivery = site.readers.run(read).await?;
    if delivery.is_refused() {
        return Page {
            frame,
            delivery: &delivery,
            report: Report::default(),
            stage: Stage::Refused,
        }
        .respond();
    }
    let ticket = edit_session(&request)?
        .hold(Arc::clone(&delivery))
        .map_err(Failure::internal)?;
    show_preview(&site, frame, &delivery, ticket, false).await
}

async fn show_preview(
    site: &Site,
    frame: Frame,
    delivery: &Arc<Delivery>,
    ticket: String,
    again: bool,
) -> Reply {
    let (archive, held) = (Arc::clone(&site.archive), Arc::clone(delivery));
    let (seen, report) = site
        .readers
        .run(move || Ok((archive.latest_change()?.id, archive.preview(&held)?)))
        .await?;
    Page {
        frame,
        delivery,
        report,
        stage: Stage::Preview {
            ticket,
            seen,
            again,
        },
    }
    .respond()
}

pub async fn confirm(
    site: Data<Site>,
    frame: Frame,
    request: HttpRequest,
    form: Submission,
) -> Reply {
    let (edit_session, ticket) = (edit_session(&request)?, form.text("ticket"));
    let delivery = edit_session.held(ticket).ok_or_else(|| {
        Failure::new(StatusCode::CONFLICT, "This upload is no longer waiting: it was stored already, or newer ones took its place.")
            .onward("See the archive's changes", "/changes")
    })?;
    let (signature, seen) = (
        Signature::optional(Some(form.text("by")), Some(form.text("why")))?,
        form.number("seen")?,
    );
    let held = Arc::clone(&delivery);
    match site
        .write(move |archive| archive.import(&held, &signature, Some(seen), &|_, _| ()))
        .await?
    {
        Err(archive::Error::Outdated(_)) => {
            show_preview(&site, frame, &delivery, ticket.to_owned(), true).await
        }
        outcome => {
            let report = outcome?;
            edit_session.release(ticket);
            Page {
                frame,
                delivery: &delivery,
                report,
                stage: Stage::Stored,
            }
            .respond()
        }
    }
}

/// Only for curators: an imported file may hold more than its records show.
pub async fn stored_file(site: Data<Site>, _: Curator, sha256: Path<String>) -> Reply {
    let archive = Arc::clone(&site.archive);
    let (file, bytes) = site.readers.run(move || Ok(archive.file(&sha256)?)).await?;
    Ok(HttpResponse::Ok()
        .content_type("application/octet-stream")
        .insert_header(download::disposition(&file.name))
        .body(bytes))
}

pub async fn template(suffix: Path<String>) -> Reply {
    if !matches!(suffix.as_str(), "csv" | "xlsx") {
        return Err(Failure::not_found(
            "The template sheet comes as .csv and .xlsx.",
        ));
    }
    let format = download::format(&suffix)?;
    Ok(HttpResponse::Ok()
        .content_type(format.content_type())
        .insert_header(download::disposition(&format!(
            "ludarium-template.{suffix}"
        )))
        .body(export::template(format).map_err(Failure::internal)?))
}
