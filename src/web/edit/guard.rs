//! Stands before every form that writes. It admits only a curator's own, stores a repeated one once,
//! and gives back any that is refused. A handler needs nothing for this but a [`Submission`].

use actix_web::body::BoxBody;
use actix_web::cookie::Cookie;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};

use super::curator::{edit_session, from_own_site};
use super::edit_session::is_same;
use super::form_body::{self, Room, Shortfall};
use super::repeats;
use super::returned_form::{self, Wanted};
use super::{Curator, Submission};
use crate::import::MAX_FILE_BYTES;
use crate::web::frame::see_other;
use crate::web::{Failure, Site};

const CURATORS_ROOM: Room = Room {
    text: 8 << 20,
    files: MAX_FILE_BYTES as usize,
};
/// A stranger may be a curator whose form was open over a restart, so the text is held, but no file.
const STRANGERS_ROOM: Room = Room {
    text: 2 << 20,
    files: 0,
};

pub async fn guard(
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let path = request.path();
    if request.method() != Method::POST || !path.starts_with("/edit/") || path == "/edit/unlock" {
        return next.call(request).await;
    }
    if let Err(refusal) = from_own_site(request.request()) {
        return Ok(request.error_response(refusal));
    }
    let payload = request.take_payload();
    let sent = request.request();
    let room = Curator::of(sent).map_or(STRANGERS_ROOM, |_| CURATORS_ROOM);
    let widen = |name: &str, text: &str| {
        let opens = name == "secret" && edit_session(sent).is_ok_and(|own| own.knows(text));
        opens.then_some(CURATORS_ROOM)
    };
    let (mut form, shortfall) = form_body::read(sent, payload, room, &widen).await;
    let admission = admit(sent, &form, shortfall);
    form.remove(|name| name == "token" || name == "secret");
    let (curator, cookie) = match admission {
        Ok(admitted) => admitted,
        // A restart has done it already.
        Err((_, Wanted::Secret))
            if request.path() == "/edit/lock" && edit_session(sent).is_ok() =>
        {
            return Ok(request.into_response(see_other("/")));
        }
        Err((refusal, wanted)) => {
            let page = returned_form::respond(sent, &form, &refusal, wanted);
            return Ok(request.into_response(page));
        }
    };
    request.extensions_mut().insert(curator.sending(&form));
    let typed = form.typed();
    let (request, response) = match shortfall {
        Some(shortfall) => request.error_response(Failure::from(shortfall)),
        None => repeats::answer_once(request, form, next).await?,
    }
    .into_parts();
    let mut response = give_back_if_refused(&request, &typed, response);
    if let Some(cookie) = cookie {
        response.add_cookie(&cookie)?;
    }
    Ok(ServiceResponse::new(request, response))
}

/// Who sent the form, with a new cookie if they gave the secret in it.
fn admit(
    request: &HttpRequest,
    form: &Submission,
    shortfall: Option<Shortfall>,
) -> Result<(Curator, Option<Cookie<'static>>), (Failure, Wanted)> {
    // A text that was cut must not pass for a whole one when it is sent again.
    let refusal = |cause: &str| match shortfall {
        Some(cut @ (Shortfall::Text(_) | Shortfall::Broken)) => {
            Failure::forbidden(format!("{cause} {}", Failure::from(cut)))
        }
        _ => Failure::forbidden(cause),
    };
    let session = Site::of(request).edit_session.as_ref();
    let session = session.ok_or_else(|| (refusal(Curator::READ_ONLY), Wanted::Secret))?;
    let secret = form.text("secret");
    if session.opens_to(secret) {
        let name = Curator::last_name(request);
        let curator = Curator::new(session, name.as_deref().unwrap_or(form.text("by")));
        let cookie = curator.cookie(request, session);
        return Ok((curator, Some(cookie)));
    }
    match (Curator::of(request), shortfall) {
        (Ok(curator), _) if is_same(form.text("token"), &curator.token) => Ok((curator, None)),
        (Ok(_), Some(shortfall)) => Err((shortfall.into(), Wanted::Mending)),
        (Ok(_), None) => Err((
            refusal(
                "Ludarium was restarted after this form was opened. Look it over, and send it again.",
            ),
            Wanted::Sending,
        )),
        (Err(_), _) if secret.is_empty() => Err((
            refusal(
                "Changing the archive needs the secret that Ludarium printed when it started. It prints a new one after each restart.",
            ),
            Wanted::Secret,
        )),
        (Err(_), _) => Err((refusal(Curator::WRONG_SECRET), Wanted::Secret)),
    }
}

fn give_back_if_refused(
    request: &HttpRequest,
    typed: &Submission,
    response: HttpResponse,
) -> HttpResponse {
    if let Some(error) = response.error()
        && let Some(refusal) = error.as_error::<Failure>()
    {
        return returned_form::respond(request, typed, refusal, Wanted::Mending);
    }
    response
}
