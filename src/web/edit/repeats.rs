//! A form that is sent twice is stored once, and both get the same answer.
//!
//! The second is a repeat if it came while the first was under way, or if the archive has not changed since.
//! So the same form after an undo is stored again.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use actix_web::body::{BoxBody, to_bytes};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::HeaderMap;
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpResponse};

use super::Submission;
use super::curator::edit_session;
use crate::archive::Change;
use crate::web::{Failure, Site};

const REMEMBERED: usize = 64;

/// Locked while its form is under way.
type Slot = Arc<tokio::sync::Mutex<Option<Answer>>>;

#[derive(Default)]
pub struct Repeats {
    hasher: RandomState,
    /// Newest first, by the hash of address, fields and files.
    forms: Mutex<VecDeque<(u64, Slot)>>,
}

/// What a form that stored something was told.
struct Answer {
    status: StatusCode,
    headers: HeaderMap,
    body: Bytes,
    at: Instant,
    latest_change: Option<Change>,
}

impl Repeats {
    fn slot(&self, address: &str, form: &Submission) -> Slot {
        let files: Vec<_> = form.files.iter().map(|file| &file.bytes).collect();
        let hash = self
            .hasher
            .hash_one((address, &form.fields, &form.file_names, files));
        let mut forms = self.forms.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, slot)) = forms.iter().find(|(own, _)| *own == hash) {
            return Arc::clone(slot);
        }
        let slot = Slot::default();
        forms.truncate(REMEMBERED - 1);
        forms.push_front((hash, Arc::clone(&slot)));
        slot
    }
}

impl Answer {
    fn response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status).body(self.body.clone());
        *response.headers_mut() = self.headers.clone();
        response
    }
}

pub async fn answer_once(
    request: ServiceRequest,
    form: Submission,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let arrived = Instant::now();
    let archive = Arc::clone(&Site::of(request.request()).archive);
    let repeats = &edit_session(request.request())?.repeats;
    let slot = repeats.slot(&request.uri().to_string(), &form);
    let mut earlier = slot.lock().await;
    let before = archive.latest_change().ok();
    if let Some(answer) = &*earlier
        && (answer.at >= arrived || answer.latest_change == before)
    {
        return Ok(request.into_response(answer.response()));
    }
    request.extensions_mut().insert(form);
    let response = next.call(request).await?;
    let (status, latest_change) = (response.status(), archive.latest_change().ok());
    if status.is_client_error() || status.is_server_error() || latest_change == before {
        return Ok(response);
    }
    let (request, response) = response.into_parts();
    let (head, body) = response.into_parts();
    let answer = earlier.insert(Answer {
        status,
        headers: head.headers().clone(),
        body: to_bytes(body).await.map_err(Failure::internal)?,
        at: Instant::now(),
        latest_change,
    });
    Ok(ServiceResponse::new(request, answer.response()))
}
