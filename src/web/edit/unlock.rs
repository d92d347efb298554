//! The curator's own page, and the secret that opens it.

use actix_web::HttpRequest;
use actix_web::dev::Payload;
use actix_web::web::Data;
use askama::Template;

use super::curator::{edit_session, from_own_site, offered_secret};
use super::form_body::{self, Room};
use super::{Curator, Submission, reread};
use crate::archive::Rereading;
use crate::web::frame::{refused, see_other};
use crate::web::{Failure, Frame, Reply, Site, html};

const ROOM: Room = Room {
    text: 64 << 10,
    files: 0,
};

#[derive(Template)]
#[template(path = "edit/unlock.html")]
struct Page<'a> {
    frame: Frame,
    name: &'a str,
    /// From the address that was printed at start.
    secret: &'a str,
    refusal: Option<&'a Failure>,
    rereading: Option<Rereading>,
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    edit_session(&request)?;
    html(&Page {
        rereading: reread::offer(&site, &frame).await,
        frame,
        name: &Curator::last_name(&request).unwrap_or_default(),
        secret: &offered_secret(&request).unwrap_or_default(),
        refusal: None,
    })
}

pub async fn unlock(mut frame: Frame, request: HttpRequest, body: Payload) -> Reply {
    let session = edit_session(&request)?;
    from_own_site(&request)?;
    let (form, shortfall) = form_body::read(&request, body, ROOM, &|_, _| None).await;
    let refusal = match shortfall {
        None if session.opens_to(form.text("secret")) => {
            let cookie = Curator::new(session, form.text("by")).cookie(&request, session);
            let mut response = see_other(if form.text("from") == "home" {
                "/"
            } else {
                "/edit"
            });
            response.add_cookie(&cookie).map_err(Failure::internal)?;
            return Ok(response);
        }
        None => Failure::forbidden(Curator::WRONG_SECRET),
        Some(shortfall) => shortfall.into(),
    };
    frame.curator = None;
    let page = Page {
        frame,
        name: form.text("by"),
        secret: "",
        refusal: Some(&refusal),
        rereading: None,
    };
    refused(&page, &refusal)
}

pub async fn lock(request: HttpRequest, curator: Curator, _: Submission) -> Reply {
    let mut response = see_other("/");
    response
        .add_removal_cookie(&curator.cookie(&request, edit_session(&request)?))
        .map_err(Failure::internal)?;
    Ok(response)
}
