//! Imports in two steps: a preview, and then a confirmation of just what it showed.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::http::StatusCode;
use actix_web::web::{Data, Path};
use askama::Template;

use super::column_lists::{ColumnLists, changed_choices};
use super::curator::edit_session;
use super::import_report::{ImportReport, preference};
use super::{Curator, Submission};
use crate::archive::importing::{Delivery, Input, Preference, Report};
use crate::archive::{self, Signature};
use crate::export;
use crate::import::{Choices, Severity};
use crate::web::{Failure, Frame, Reply, Site, download, html};

#[derive(Template)]
#[template(path = "edit/upload.html")]
struct Page<'a> {
    frame: Frame,
    delivery: &'a Delivery,
    report: Report,
    stage: Stage,
}

enum Stage {
    Refused {
        ticket: String,
    },
    /// `seen` is the change that the preview was made after. `again` says that an earlier one went out of date.
    Preview {
        ticket: String,
        seen: i32,
        again: bool,
    },
    Stored,
}

impl Page<'_> {
    fn changes(&self) -> ImportReport<'_> {
        ImportReport {
            report: &self.report,
            is_preview: matches!(self.stage, Stage::Preview { .. }),
        }
    }

    fn columns(&self) -> Option<ColumnLists<'_>> {
        match &self.stage {
            Stage::Refused { ticket } | Stage::Preview { ticket, .. } => {
                Some(ColumnLists::of(self.delivery, ticket))
            }
            Stage::Stored => None,
        }
    }

    fn respond(&self) -> Reply {
        let mut response = html(self)?;
        *response.status_mut() = match self.stage {
            Stage::Refused { .. } => StatusCode::BAD_REQUEST,
            Stage::Preview { again: true, .. } => StatusCode::CONFLICT,
            _ => StatusCode::OK,
        };
        Ok(response)
    }
}

/// A message without the command's options that it gives in brackets, since the page has lists for those.
fn without_options(message: &str) -> String {
    let mut parts = message.split(" (--");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |kept, part| {
        let end = if part.starts_with("column") {
            "\")"
        } else {
            ")"
        };
        match part.split_once(end) {
            Some((_, rest)) => kept + rest,
            None => kept + " (--" + part,
        }
    })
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
    let (inputs, choices) = site
        .read(move |archive| {
            let (choices, sent) = (archive.remembered_choices()?, form.typed());
            if !sent.fields().any(|(name, _)| name.starts_with("column-")) {
                return Ok((form.files, choices));
            }
            // A preview that was lost in a restart sends its lists along with the files.
            let delivery = Delivery::read(form.files, choices.clone());
            let choices = changed_choices(&sent, &delivery).unwrap_or(choices);
            Ok((delivery.inputs(), choices))
        })
        .await?;
    read(&site, frame, &request, inputs, choices).await
}

/// Reads a waiting upload afresh, as the form's lists say.
pub async fn again(
    site: Data<Site>,
    frame: Frame,
    request: HttpRequest,
    ticket: Path<String>,
    form: Submission,
) -> Reply {
    let delivery = waiting(&request, &ticket)?;
    let choices = changed_choices(&form, &delivery).unwrap_or_else(|| delivery.choices().clone());
    read(&site, frame, &request, delivery.inputs(), choices).await
}

fn waiting(request: &HttpRequest, ticket: &str) -> Result<Arc<Delivery>, Failure> {
    edit_session(request)?.held(ticket).ok_or_else(|| {
        Failure::new(StatusCode::CONFLICT, "This upload is no longer waiting: it was stored already, or newer ones took its place.")
            .onward("See the archive's changes", "/changes")
    })
}

async fn read(
    site: &Site,
    frame: Frame,
    request: &HttpRequest,
    inputs: Vec<Input>,
    choices: Choices,
) -> Reply {
    let curator = Curator::of(request)?;
    let delivery = site
        .read(move |archive| {
            let mut delivery = Delivery::read(inputs, choices);
            delivery.sign_reviews(&curator.name, "");
            archive.align(&mut delivery)?;
            archive.check_delivery(&mut delivery)?;
            Ok(Arc::new(delivery))
        })
        .await?;
    // A refused upload waits only if other meanings for its columns might mend it.
    let can_go_on = !delivery.is_refused() || delivery.layouts().any(|own| !own.is_export);
    let session = edit_session(request)?;
    let ticket = can_go_on
        .then(|| session.hold(Arc::clone(&delivery)))
        .transpose()
        .map_err(Failure::internal)?
        .unwrap_or_default();
    if delivery.is_refused() {
        return Page {
            frame,
            delivery: &delivery,
            report: Report::default(),
            stage: Stage::Refused { ticket },
        }
        .respond();
    }
    show_preview(site, frame, &delivery, ticket, false).await
}

async fn show_preview(
    site: &Site,
    frame: Frame,
    delivery: &Arc<Delivery>,
    ticket: String,
    again: bool,
) -> Reply {
    let held = Arc::clone(delivery);
    let (seen, report) = site
        .read(move |archive| {
            Ok((
                archive.latest_change()?.id,
                archive.preview(&held, &Preference::default())?,
            ))
        })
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
    let delivery = waiting(&request, ticket)?;
    // Only what was previewed is stored.
    if let Some(choices) = changed_choices(&form, &delivery) {
        return read(&site, frame, &request, delivery.inputs(), choices).await;
    }
    let (signature, seen) = (
        Signature::optional(Some(form.text("by")), Some(form.text("why")))?,
        form.number("seen")?,
    );
    let (held, preference) = (Arc::clone(&delivery), preference(&form));
    match site
        .write(move |archive| {
            archive.import(&held, &preference, &signature, Some(seen), &|_, _| ())
        })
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
    let (file, bytes) = site.read(move |archive| Ok(archive.file(&sha256)?)).await?;
    download::file("application/octet-stream", &file.name, bytes)
}

pub async fn template(suffix: Path<String>) -> Reply {
    if !matches!(suffix.as_str(), "csv" | "xlsx") {
        return Err(Failure::not_found(
            "The template sheet comes as .csv and .xlsx.",
        ));
    }
    let format = download::format(&suffix)?;
    download::file(
        format.content_type(),
        &format!("ludarium-template.{suffix}"),
        export::template(format).map_err(Failure::internal)?,
    )
}
