//! The curator's own page, and the secret that opens it.

use actix_web::HttpRequest;
use actix_web::web::Bytes;
use askama::Template;

use super::curator::{edit_session, from_own_site};
use super::edit_session::is_same;
use super::{Curator, Submission};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, address, html};

const MAX_NAME_CHARS: usize = 200;

#[derive(Template)]
#[template(path = "edit/unlock.html")]
struct Page {
    frame: Frame,
    /// From the address that was printed at start.
    secret: String,
}

pub async fn page(frame: Frame, request: HttpRequest) -> Reply {
    edit_session(&request)?;
    html(&Page {
        frame,
        secret: address::parameter(&request, "secret").unwrap_or_default(),
    })
}

pub async fn unlock(request: HttpRequest, body: Bytes) -> Reply {
    let edit_session = edit_session(&request)?;
    from_own_site(&request)?;
    let form = Submission::unchecked(&body);
    if !is_same(form.text("secret").trim(), edit_session.secret()) {
        let message = "That is not the secret. Ludarium prints a new one each time it starts.";
        return Err(Failure::forbidden(message).onward("Try again", "/edit"));
    }
    let name: String = form
        .text("by")
        .trim()
        .chars()
        .take(MAX_NAME_CHARS)
        .collect();
    let mut response = see_other("/edit");
    response
        .add_cookie(&Curator::cookie(edit_session, &name))
        .map_err(Failure::internal)?;
    Ok(response)
}

pub async fn lock(request: HttpRequest, _: Submission) -> Reply {
    let mut response = see_other("/");
    response
        .add_removal_cookie(&Curator::cookie(edit_session(&request)?, ""))
        .map_err(Failure::internal)?;
    Ok(response)
}
