//! The pages that send records to a language model, and show how far it has come.

use actix_web::HttpRequest;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::Data;
use askama::Template;

use super::curator::edit_session;
use super::labeller::Latest;
use super::{Curator, Submission};
use crate::archive::Signature;
use crate::archive::catalogue::Query;
use crate::archive::labels::LabelRun;
use crate::chat::Client;
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site, address, html, parameters};

pub const PROGRESS: &str = "/edit/read/progress";

#[derive(Template)]
#[template(path = "edit/labelling.html")]
struct FormPage<'a> {
    frame: Frame,
    client: Option<&'a Client>,
    query: Query,
    records: usize,
    latest: Latest,
}

#[derive(Template)]
#[template(path = "edit/labelling_progress.html")]
struct ProgressPage {
    frame: Frame,
    latest: Latest,
}

async fn ids(site: &Site, query: &Query) -> Result<Vec<String>, Failure> {
    let query = query.clone();
    site.read(move |archive| {
        let matches = archive.select(&query)?;
        Ok(matches.cards().map(|card| card.id.to_string()).collect())
    })
    .await
}

pub async fn form(site: Data<Site>, frame: Frame, _: Curator, request: HttpRequest) -> Reply {
    let (query, labeller) = (
        parameters::query(&request)?,
        &edit_session(&request)?.labeller,
    );
    html(&FormPage {
        frame,
        client: labeller.client.as_ref(),
        records: ids(&site, &query).await?.len(),
        query,
        latest: labeller.latest(),
    })
}

pub async fn start(site: Data<Site>, form: Submission, request: HttpRequest) -> Reply {
    let labeller = &edit_session(&request)?.labeller;
    let client = labeller.client.clone().ok_or_else(|| {
        Failure::bad_request(
            "Nothing was sent, since Ludarium was started without a model's address.",
        )
    })?;
    // The form may have stood open over an import, or over a restart with another model.
    let query = Query::parse(form.text("query").trim_start_matches('?'))?.for_curator();
    let ids = ids(&site, &query).await?;
    if form.text("agreed") != agreed(&client, &ids.len()) {
        let changed = Failure::bad_request(
            "Nothing was sent, since the records or the model have changed since this page was opened.",
        );
        return Err(changed.onward("Look at it again", query.at("/edit/read")));
    }
    let run = LabelRun {
        client,
        ids,
        again: !form.text("again").is_empty(),
        signature: Signature::optional(Some(&Curator::of(&request)?.name), None)?,
    };
    labeller.start(site.archive.clone(), query, run)?;
    Ok(see_other(PROGRESS))
}

/// What a curator was shown before they pressed the button.
fn agreed(client: &Client, records: &usize) -> String {
    format!("{records} {} {}", client.model, client.server())
}

pub async fn progress(frame: Frame, _: Curator, request: HttpRequest) -> Reply {
    let latest = edit_session(&request)?.labeller.latest();
    let is_running = latest.is_running;
    let mut page = html(&ProgressPage { frame, latest })?;
    if is_running {
        page.headers_mut()
            .insert(header::REFRESH, HeaderValue::from_static("3"));
    }
    Ok(page)
}

pub async fn stop(_: Submission, request: HttpRequest) -> Reply {
    edit_session(&request)?.labeller.stop();
    Ok(see_other(PROGRESS))
}
