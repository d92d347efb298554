//! What is done around every request: HEAD, error pages, ETags, protective headers and the log.

use std::time::Instant;

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, HttpResponse};

use super::{Failure, Site, address};

/// Nothing loads but our own files: scripts and styles from /static, figures and maps as pictures,
/// and the pages that scripts fetch. Forms go only to us, and no other site may frame a page.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub async fn wrap(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let started = Instant::now();
    let method = request.method().clone();
    let is_data = address::suffix(request.path()).is_some()
        && !request.path().starts_with("/edit")
        && !request.path().starts_with("/static");
    // The connection remembers that it was HEAD, and leaves out the body.
    if method == Method::HEAD {
        request.head_mut().method = Method::GET;
    }
    // Read first, so that a change during the request can only make the tag too old, never too new.
    let tag = (is_data && request.method() == Method::GET)
        .then(|| state_tag(request.request()))
        .flatten();

    let (request, mut response) = if is_data && method == Method::OPTIONS {
        (request.into_parts().0, preflight())
    } else {
        next.call(request).await?.map_into_boxed_body().into_parts()
    };
    if let Some(error) = response.error() {
        let failure = error
            .as_error::<Failure>()
            .cloned()
            .unwrap_or_else(|| Failure::of_status(response.status()));
        response = failure.respond(&request);
    }
    if response.status() == StatusCode::OK {
        if let Some(tag) = tag {
            response.headers_mut().insert(header::ETAG, tag);
        }
        response = unless_known(&request, response);
    }
    protect(response.headers_mut(), is_data);
    // The query is left out: it may hold the secret, or what someone searched for.
    let (status, elapsed) = (response.status().as_u16(), started.elapsed());
    tracing::info!("{method} {} {status} {elapsed:.1?}", request.path());
    Ok(ServiceResponse::new(request, response))
}

/// Data follows from its address, the program's version and the archive's latest change.
fn state_tag(request: &HttpRequest) -> Option<HeaderValue> {
    let change = Site::of(request).archive.latest_change().ok()?;
    format!("W/\"{}-{}-{}\"", crate::VERSION, change.id, change.at)
        .parse()
        .ok()
}

fn unless_known(request: &HttpRequest, response: HttpResponse) -> HttpResponse {
    let Some(tag) = response.headers().get(header::ETAG) else {
        return response;
    };
    let bare = |tag: &str| tag.trim().trim_start_matches("W/").to_owned();
    let known = request
        .headers()
        .get_all(header::IF_NONE_MATCH)
        .filter_map(|tags| tags.to_str().ok());
    let own = bare(tag.to_str().unwrap_or_default());
    if known
        .flat_map(|tags| tags.split(','))
        .any(|known| known == "*" || bare(known) == own)
    {
        return HttpResponse::NotModified()
            .insert_header((header::ETAG, tag.clone()))
            .finish();
    }
    response
}

fn preflight() -> HttpResponse {
    HttpResponse::NoContent()
        .insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD"))
        .insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, "If-None-Match"))
        .finish()
}

fn protect(headers: &mut HeaderMap, is_data: bool) {
    let mut set = |name, value| {
        if !headers.contains_key(&name) {
            headers.insert(name, HeaderValue::from_static(value));
        }
    };
    set(header::CONTENT_SECURITY_POLICY, POLICY);
    set(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set(header::REFERRER_POLICY, "same-origin");
    // Private, since a curator's pages hold their form token.
    set(
        header::CACHE_CONTROL,
        if is_data {
            "no-cache"
        } else {
            "private, no-cache"
        },
    );
    if is_data {
        set(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        set(header::ACCESS_CONTROL_EXPOSE_HEADERS, "ETag");
    }
}
