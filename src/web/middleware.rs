//! What is done around every request: its host and parameters, HEAD, error pages, ETags, protective headers and the log.

use std::time::Instant;

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, ContentType, EntityTag, HeaderMap, HeaderValue, IfNoneMatch};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest, HttpResponse, rt};

use super::host::{self, Access};
use super::{Failure, Site, address, parameters};
use crate::archive::State;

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
    let admission = admit(request.request(), is_data);
    let is_open = matches!(admission, Ok((Access::AnyOrigin, _)));
    let (request, mut response) = match admission {
        Err(failure) => {
            let request = request.into_parts().0;
            let response = failure.respond(&request);
            (request, response)
        }
        Ok((Access::Refused, _)) => {
            let response = HttpResponse::Forbidden()
                .content_type(ContentType::plaintext())
                .body(host::refusal(request.request()));
            (request.into_parts().0, response)
        }
        Ok(_) if is_data && method == Method::OPTIONS => (request.into_parts().0, preflight()),
        Ok((_, state)) => answer(request, next, state.filter(|_| is_data)).await?,
    };
    protect(response.headers_mut(), is_data, is_open);
    // The query is left out: it may hold the secret, or what someone searched for.
    let (status, elapsed) = (response.status().as_u16(), started.elapsed());
    tracing::info!("{method} {} {status} {elapsed:.1?}", request.path());
    Ok(ServiceResponse::new(request, response))
}

/// Who may read the answer, and the archive's state unless a page is asked for on this machine, which needs neither.
fn admit(request: &HttpRequest, is_data: bool) -> Result<(Access, Option<State>), Failure> {
    if !is_data && host::is_local(request) {
        return Ok((Access::OwnPages, None));
    }
    let (state, settings) = Site::of(request).archive.present()?;
    let access = host::access(request, settings.base_url.as_deref());
    request.extensions_mut().insert(state.clone());
    Ok((access, Some(state)))
}

/// The archive's state, which may have been read already when the request came.
pub fn state_on_arrival(request: &HttpRequest) -> Result<State, Failure> {
    match request.extensions().get::<State>() {
        Some(state) => Ok(state.clone()),
        None => Ok(Site::of(request).archive.present()?.0),
    }
}

/// `state` is given for data. It was read first, so a change during the request can only make the tag too old.
async fn answer(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
    state: Option<State>,
) -> actix_web::Result<(HttpRequest, HttpResponse)> {
    let (reads, is_data) = (request.method() == Method::GET, state.is_some());
    let is_personal = follows_selections(request.request());
    let tag = state.filter(|_| reads && !is_personal).and_then(state_tag);
    let answered = if reads || is_data {
        next.call(request).await
    } else {
        // A request is dropped when its client leaves, but a change must be seen through.
        (rt::spawn(next.call(request)).await).map_err(Failure::internal)?
    };
    let (request, mut response) = answered?.map_into_boxed_body().into_parts();
    let is_answered = response.status().is_success() || response.status().is_redirection();
    let failure = match response.error() {
        Some(error) => Some(
            (error.as_error::<Failure>().cloned())
                .unwrap_or_else(|| Failure::of_status(response.status())),
        ),
        None if is_answered && (reads || is_data) => parameters::refuse_unread(&request).err(),
        None => None,
    };
    if let Some(failure) = failure {
        response = failure.respond(&request);
    }
    if is_personal {
        let private = HeaderValue::from_static("private, no-cache");
        (response.headers_mut()).insert(header::CACHE_CONTROL, private);
    }
    if response.status() == StatusCode::OK {
        if let Some(tag) = tag {
            response.headers_mut().insert(header::ETAG, tag);
        }
        response = unless_known(&request, response);
    }
    Ok((request, response))
}

/// Selections change without a change of the archive, and what is seen of them depends on who asks.
fn follows_selections(request: &HttpRequest) -> bool {
    request.path().ends_with(".bundle.zip")
        || form_urlencoded::parse(request.query_string().as_bytes())
            .any(|(name, _)| name == "selection")
}

/// Data follows from its address, the program's version and the archive's latest change.
fn state_tag(State { change, check }: State) -> Option<HeaderValue> {
    let version = crate::VERSION;
    format!("W/\"{version}-{change}-{check}\"").parse().ok()
}

fn unless_known(request: &HttpRequest, response: HttpResponse) -> HttpResponse {
    let is_asked = request.headers().contains_key(header::IF_NONE_MATCH);
    let tag = response.headers().get(header::ETAG).filter(|_| is_asked);
    let Some(tag) = tag.and_then(|tag| tag.to_str().ok()?.parse::<EntityTag>().ok()) else {
        return response;
    };
    let is_known = request.get_header().is_some_and(|known| match known {
        IfNoneMatch::Any => true,
        IfNoneMatch::Items(known) => known.iter().any(|known| known.weak_eq(&tag)),
    });
    if is_known {
        return HttpResponse::NotModified()
            .insert_header(header::ETag(tag))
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

fn protect(headers: &mut HeaderMap, is_data: bool, is_open: bool) {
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
    if !is_open {
        // Scripts and pictures would otherwise load in any page, with no leave asked.
        set(header::CROSS_ORIGIN_RESOURCE_POLICY, "same-origin");
    } else if is_data {
        set(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        set(header::ACCESS_CONTROL_EXPOSE_HEADERS, "ETag");
    }
}
