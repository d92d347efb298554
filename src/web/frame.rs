//! What every page has around its own content, and the two usual replies.

use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentType};
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use askama::Template;
use serde::Serialize;

use super::edit::{Curator, EditSession};
use super::{Failure, Reply, Site};
use crate::archive::settings::Settings;

#[derive(Clone, Default)]
pub struct Frame {
    pub settings: Settings,
    /// Whether the server runs with `--edit`.
    pub editable: bool,
    /// Who is curating, if this browser has given the secret.
    pub curator: Option<Curator>,
    /// Whether a curator can have a language model read records.
    pub has_model: bool,
    /// The first part of the path, for marking the navigation.
    pub section: String,
    /// Whether the page is for a static site, and for a lean one.
    pub is_published: bool,
    pub is_lean: bool,
}

impl Frame {
    pub fn of(request: &HttpRequest) -> Result<Self, Failure> {
        Ok(Self::with(request, Site::of(request).archive.settings()?))
    }

    pub fn with(request: &HttpRequest, settings: Settings) -> Self {
        let site = Site::of(request);
        Self {
            settings,
            editable: site.edit_session.is_some(),
            curator: Curator::of(request).ok(),
            has_model: (site.edit_session.as_ref()).is_some_and(EditSession::has_model),
            is_published: site.publishing.is_some(),
            is_lean: site.is_lean(),
            section: request
                .path()
                .split('/')
                .nth(1)
                .unwrap_or_default()
                .to_owned(),
        }
    }

    /// A path as it is cited: after the base URL, if there is one. The address by which a visitor
    /// happened to come is never used, since nobody else may be able to reach it.
    pub fn permanent(&self, path: &str) -> Option<String> {
        Some(format!("{}{path}", self.settings.base_url.as_ref()?))
    }

    /// The path and words of each link in the masthead.
    pub fn sections(&self) -> [(&'static str, &'static str); 8] {
        [
            ("evidence", "Records"),
            ("games", "Games"),
            ("sources", "Sources"),
            ("map", "Map"),
            ("timeline", "Timeline"),
            ("play", "Play"),
            ("audit", "Audit"),
            ("workbench", "Workbench"),
        ]
    }

    pub fn is_in(&self, section: &str) -> bool {
        self.section == section
    }

    /// An error page must show even when the archive cannot be read.
    pub(super) fn or_default(request: &HttpRequest) -> Self {
        Self::of(request).unwrap_or_default()
    }
}

pub fn html(page: &impl Template) -> Reply {
    Ok(HttpResponse::Ok()
        .content_type(ContentType::html())
        .body(page.render()?))
}

/// A form that comes back, under the status of its refusal.
pub fn refused(page: &impl Template, refusal: &Failure) -> Reply {
    let mut response = HttpResponse::build(refusal.status_code());
    if refusal.status_code() == StatusCode::SERVICE_UNAVAILABLE {
        response.insert_header((header::RETRY_AFTER, "3"));
    }
    Ok(response
        .content_type(ContentType::html())
        .body(page.render()?))
}

pub fn json(data: &impl Serialize) -> Reply {
    let body = serde_json::to_vec(data).map_err(Failure::internal)?;
    Ok(HttpResponse::Ok()
        .content_type(ContentType::json())
        .body(body))
}

/// Sends the browser on after a form, or to where something is to be found for now.
pub fn see_other(address: &str) -> HttpResponse {
    HttpResponse::SeeOther()
        .insert_header((header::LOCATION, address))
        .finish()
}
