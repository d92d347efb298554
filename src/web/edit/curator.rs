//! Someone whose browser has given the secret.

use std::future::{Ready, ready};

use actix_web::cookie::{Cookie, SameSite};
use actix_web::http::header;
use actix_web::{FromRequest, HttpRequest, dev};

use super::edit_session::{EditSession, is_same};
use crate::web::{Failure, Site};

/// As an argument of a handler, it turns everyone else away.
#[derive(Clone)]
pub struct Curator {
    /// The name that they gave, to fill in forms with.
    pub name: String,
    /// Each of their forms must send this in the field `token`.
    pub token: String,
}

impl Curator {
    pub fn of(request: &HttpRequest) -> Result<Self, Failure> {
        let edit_session = edit_session(request)?;
        let cookie = request.cookie(&edit_session.cookie);
        match cookie
            .as_ref()
            .and_then(|cookie| cookie.value().split_once('.'))
        {
            Some((key, name)) if is_same(key, &edit_session.key) => Ok(Self {
                name: String::from_utf8_lossy(&hex::decode(name).unwrap_or_default()).into_owned(),
                token: edit_session.token.clone(),
            }),
            _ => Err(Failure::forbidden(
                "Changing the archive needs the secret that Ludarium printed when it started.",
            )
            .onward("Give the secret", "/edit")),
        }
    }

    pub(super) fn cookie(edit_session: &EditSession, name: &str) -> Cookie<'static> {
        Cookie::build(
            edit_session.cookie.clone(),
            format!("{}.{}", edit_session.key, hex::encode(name)),
        )
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .finish()
    }

    /// Refuses a form that another site made the browser send.
    pub(super) fn vouch(&self, request: &HttpRequest, token: &str) -> Result<(), Failure> {
        from_own_site(request)?;
        if is_same(token, &self.token) {
            return Ok(());
        }
        Err(Failure::forbidden(
            "This form is not from the running archive, so nothing was changed. Open its page again.",
        ))
    }
}

pub(super) fn edit_session(request: &HttpRequest) -> Result<&EditSession, Failure> {
    Site::of(request).edit_session.as_ref().ok_or_else(|| {
        Failure::forbidden("This archive is read-only here. Its keeper can allow changes by starting it with “ludarium serve --edit”.")
    })
}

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
            .is_some_and(|(_, host)| host == crate::web::host::of(request)),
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

impl FromRequest for Curator {
    type Error = Failure;
    type Future = Ready<Result<Self, Failure>>;

    fn from_request(request: &HttpRequest, _: &mut dev::Payload) -> Self::Future {
        ready(Self::of(request))
    }
}
