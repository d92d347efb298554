//! Someone whose browser has given the secret.

use actix_web::cookie::{Cookie, SameSite};
use actix_web::http::{Uri, header};
use actix_web::{HttpMessage, HttpRequest};

use super::Submission;
use super::edit_session::{EditSession, is_same};
use crate::web::{Failure, Site, address, host};

const MAX_NAME_CHARS: usize = 200;

/// As an argument of a handler, it turns everyone else away.
#[derive(Clone)]
pub struct Curator {
    /// The name that they gave with the secret.
    pub name: String,
    /// Each of their forms must send this in the field `token`.
    pub token: String,
    /// The name and reason to fill in a form with: those of the form that is being answered, if any.
    pub by: String,
    pub why: String,
}

impl Curator {
    pub(super) const READ_ONLY: &str = "This archive is read-only here. Its keeper can allow changes by starting it with “ludarium serve --edit”.";
    pub(super) const WRONG_SECRET: &str =
        "That is not the secret. Ludarium prints a new one each time it starts.";

    pub(super) fn new(session: &EditSession, name: &str) -> Self {
        let name: String = name.trim().chars().take(MAX_NAME_CHARS).collect();
        Self {
            by: name.clone(),
            name,
            token: session.token.clone(),
            why: String::new(),
        }
    }

    pub fn of(request: &HttpRequest) -> Result<Self, Failure> {
        let session = edit_session(request)?;
        if let Some(admitted) = request.extensions().get::<Self>() {
            return Ok(admitted.clone());
        }
        match key_and_name(request, session) {
            Some((key, name)) if is_same(&key, &session.key) => Ok(Self::new(session, &name)),
            _ => Err(Failure::forbidden(
                "Changing the archive needs the secret that Ludarium printed when it started.",
            )
            .onward("Give the secret", "/edit")),
        }
    }

    /// The name that this browser curated under, perhaps before a restart.
    pub(super) fn last_name(request: &HttpRequest) -> Option<String> {
        let (_, name) = key_and_name(request, edit_session(request).ok()?)?;
        Some(name).filter(|name| !name.is_empty())
    }

    pub(super) fn sending(mut self, form: &Submission) -> Self {
        if !form.text("by").is_empty() {
            form.text("by").clone_into(&mut self.by);
        }
        form.text("why").clone_into(&mut self.why);
        self
    }

    pub(super) fn cookie(&self, request: &HttpRequest, session: &EditSession) -> Cookie<'static> {
        cookie(request, session, &session.key, &self.name)
    }
}

/// The secret for the form that asks for a name: from the address, or from one that this browser was opened with before.
pub fn offered_secret(request: &HttpRequest) -> Option<String> {
    let given = address::parameter(request, "secret");
    let session = edit_session(request).ok()?;
    let kept = || Some(key_and_name(request, session)?.0).filter(|own| session.knows(own));
    given.or_else(kept)
}

/// Holds a true secret in the key's place, so that one may look around before giving a name.
pub fn cookie_keeping(request: &HttpRequest, secret: &str) -> Option<Cookie<'static>> {
    let session = edit_session(request).ok()?;
    let is_bare = secret.bytes().all(|digit| digit.is_ascii_hexdigit());
    (is_bare && session.knows(secret) && Curator::of(request).is_err()).then(|| {
        let name = Curator::last_name(request).unwrap_or_default();
        cookie(request, session, secret, &name)
    })
}

fn cookie(request: &HttpRequest, session: &EditSession, key: &str, name: &str) -> Cookie<'static> {
    Cookie::build(
        session.cookie.clone(),
        format!("{key}.{}", hex::encode(name)),
    )
    .path("/")
    .http_only(true)
    .same_site(SameSite::Strict)
    .secure(is_behind_tls(request))
    .finish()
}

fn key_and_name(request: &HttpRequest, session: &EditSession) -> Option<(String, String)> {
    let cookie = request.cookie(&session.cookie)?;
    let (key, name) = cookie.value().split_once('.')?;
    let name = hex::decode(name).unwrap_or_default();
    Some((key.to_owned(), String::from_utf8_lossy(&name).into_owned()))
}

/// The proxy says so, or the browser asked for the host of an https base URL.
fn is_behind_tls(request: &HttpRequest) -> bool {
    let settings = Site::of(request).archive.settings().unwrap_or_default();
    let base = settings.base_url.and_then(|url| url.parse::<Uri>().ok());
    let secure_host = base
        .as_ref()
        .filter(|base| base.scheme_str() == Some("https"))
        .and_then(Uri::authority);
    let bare = |host: &str| host.trim_end_matches(":443").to_ascii_lowercase();
    let connection = request.connection_info();
    connection.scheme().eq_ignore_ascii_case("https")
        || secure_host.is_some_and(|host| bare(host.as_str()) == bare(host::of(request)))
}

pub(super) fn edit_session(request: &HttpRequest) -> Result<&EditSession, Failure> {
    let session = Site::of(request).edit_session.as_ref();
    session.ok_or_else(|| Failure::forbidden(Curator::READ_ONLY))
}

/// Refuses a form that another site made the browser send.
pub(super) fn from_own_site(request: &HttpRequest) -> Result<(), Failure> {
    let said = |name: &str| {
        request
            .headers()
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let is_own = match (said("sec-fetch-site"), said(header::ORIGIN.as_str())) {
        (Some(site), _) => site == "same-origin" || site == "none",
        (None, Some(origin)) => origin
            .split_once("://")
            .is_some_and(|(_, host)| host == host::of(request)),
        (None, None) => true,
    };
    if is_own {
        Ok(())
    } else {
        Err(Failure::forbidden(
            "This form was sent from another site, so nothing was changed.",
        ))
    }
}
