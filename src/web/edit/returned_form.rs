//! Any refused form, made again from what it sent: the cause, the texts to mend, and a button.

use actix_web::http::uri::PathAndQuery;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::curator::edit_session;
use super::{Curator, Submission, edits, settings};
use crate::web::frame::refused;
use crate::web::{Failure, Frame};

const UPLOAD: &str = "/edit/upload";

/// What the form needs before it can go through.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Secret,
    /// Only this run's token.
    Sending,
    Mending,
}

#[derive(Template)]
#[template(path = "edit/returned_form.html")]
struct Page<'a> {
    frame: Frame,
    form: &'a Submission,
    refusal: &'a Failure,
    wanted: Wanted,
    action: String,
    /// It confirms a preview whose files are no longer held, so it asks for them and leads to a new preview.
    lost_upload: bool,
}

impl Page<'_> {
    /// The words for a field that a person types. Every other field goes along unseen.
    fn label(&self, name: &str, text: &str) -> Option<String> {
        if text.is_empty() && self.wanted != Wanted::Mending && name != "by" {
            return None;
        }
        let words = match name.split_once(':').unwrap_or((name, "")) {
            ("by", "") => "Your name",
            ("why", "") => "Reason",
            ("why", act) => return Some(format!("Reason for {act}")),
            ("caption", "") => "Caption",
            ("credit", "") => "Credit",
            ("selection", "") => "Name of the selection",
            ("spelling", "") => "The spelling that gives way",
            ("name", "") if self.action.starts_with("/edit/names/") => "The one that stays",
            ("name", "") if self.action.starts_with("/edit/places") => {
                "Region, as the records name it"
            }
            ("name", "") => "The other game’s name",
            ("where", "") => "Where it lies",
            ("copy", "") if self.form.text("act") == "copy" => "Id for a copy",
            ("note", "") => "Note",
            ("cell", "") => "What the cell should say",
            ("note", id) if !id.is_empty() => return Some(format!("Note on {id}")),
            ("place", id) if !id.is_empty() => return Some(format!("Approximate place of {id}")),
            _ if name.starts_with("game-") => "One game for all rows",
            _ => match settings::label(name) {
                Some(label) => label,
                None => return edits::field_of(name).map(|field| field.label().to_owned()),
            },
        };
        Some(words.to_owned())
    }

    fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let of_preview = |name: &str| self.lost_upload && ["ticket", "seen"].contains(&name);
        self.form
            .fields()
            .filter(move |(name, _)| !of_preview(name))
    }

    fn file_control(&self) -> Option<&str> {
        let for_upload = self.lost_upload.then_some("file");
        self.form.file_control.as_deref().or(for_upload)
    }
}

pub fn respond(
    request: &HttpRequest,
    form: &Submission,
    refusal: &Failure,
    wanted: Wanted,
) -> HttpResponse {
    // Each step of an import after its first has a ticket, in its form or in its address.
    let lost_upload = request.path().starts_with("/edit/upload/") && {
        let ticket = request.path().strip_prefix("/edit/upload/again/");
        let ticket = ticket.unwrap_or(form.text("ticket"));
        edit_session(request).is_ok_and(|session| session.held(ticket).is_none())
    };
    let own = request.uri().path_and_query();
    let action = own.filter(|_| !lost_upload).map(PathAndQuery::as_str);
    let page = Page {
        frame: Frame {
            curator: Curator::of(request).ok(),
            ..Frame::or_default(request)
        },
        form,
        refusal,
        wanted,
        action: action.unwrap_or(UPLOAD).to_owned(),
        lost_upload,
    };
    refused(&page, refusal).unwrap_or_else(HttpResponse::from_error)
}
