//! Compares two pasted texts. Nothing is stored.

use actix_web::dev::Payload;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentType};
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::view::View;
use crate::archive::Figure;
use crate::compare::{Comparison, Reviewable};
use crate::export::{Format, comparison};
use crate::web::edit::form_body::{self, Room, Shortfall};
use crate::web::frame::refused;
use crate::web::{Failure, Frame, Reply, Site, address, download, html};

const MAX_CHARS: usize = 20_000;
/// Room for both texts even if every character takes four bytes, each written as `%XX`.
const ROOM: Room = Room {
    text: 3 * MAX_CHARS * 12,
    files: 0,
};

#[derive(Template)]
#[template(path = "comparisons/workbench.html")]
struct Page<'a> {
    frame: Frame,
    texts: &'a Reviewable,
    refusal: Option<String>,
    view: Option<View<'a>>,
    figures: [Figure; 0],
}

pub async fn blank(frame: Frame) -> Reply {
    html(&Page {
        frame,
        texts: &Reviewable::default(),
        refusal: None,
        view: None,
        figures: [],
    })
}

fn check(texts: &Reviewable, shortfall: Option<Shortfall>) -> Result<(), Failure> {
    let too_long = |message| Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    match shortfall {
        Some(Shortfall::Text(_)) => {
            return too_long(format!(
                "A text is far past the limit of {MAX_CHARS} characters, and is cut short here. Compare it in parts."
            ));
        }
        Some(other) => return Err(other.into()),
        None => {}
    }
    for (name, text) in [("description", &texts.rules), ("quotation", &texts.content)] {
        match text.chars().count() {
            0 => {
                let message = format!("The {name} is empty. Paste both texts.");
                return Err(Failure::bad_request(message));
            }
            1..=MAX_CHARS => {}
            length => {
                return too_long(format!(
                    "The {name} has {length} characters, past the limit of {MAX_CHARS}. Compare it in parts."
                ));
            }
        }
    }
    Ok(())
}

pub async fn compare(site: Data<Site>, frame: Frame, request: HttpRequest, body: Payload) -> Reply {
    let format = address::suffix(request.path())
        .or(request.match_info().get("suffix"))
        .map(super::format)
        .transpose()?;
    let (form, shortfall) = form_body::read(&request, body, ROOM, &|_, _| None).await;
    let field = |names: [&str; 2]| {
        let given = form.fields().find(|(name, _)| names.contains(name));
        given
            .map(|(_, text)| text.trim().replace("\r\n", "\n"))
            .unwrap_or_default()
    };
    let texts = Reviewable {
        rules: field(["description", "rules"]),
        content: field(["quotation", "content"]),
        ..Reviewable::default()
    };
    let compared = async {
        check(&texts, shortfall)?;
        let (frame, texts) = (frame.clone(), texts.clone());
        // Writing the result costs as much as comparing, so it is kept off the threads that answer pages too.
        site.thinkers
            .run(move || result(frame, texts, format))
            .await
    };
    let accept = request.headers().get(header::ACCEPT);
    let is_browser = accept.is_some_and(|accept| accept.as_bytes().starts_with(b"text/html"));
    let body = match compared.await {
        // The form comes back with what was pasted, so that nothing is lost.
        Err(refusal) if format.is_none() || is_browser => {
            let page = Page {
                frame,
                texts: &texts,
                refusal: Some(refusal.to_string()),
                view: None,
                figures: [],
            };
            return refused(&page, &refusal);
        }
        outcome => outcome?,
    };
    let mut response = HttpResponse::Ok();
    match format {
        None => response.content_type(ContentType::html()),
        // A browser saves it, or it would take the place of the page with the texts.
        Some(Format::Json) if !is_browser => response.content_type(ContentType::json()),
        Some(format) => {
            let name = download::disposition(&format!("comparison.{}", format.extension()));
            response
                .content_type(format.content_type())
                .insert_header(name)
        }
    };
    Ok(response.body(body))
}

fn result(frame: Frame, texts: Reviewable, format: Option<Format>) -> Result<Vec<u8>, Failure> {
    let comparison = Comparison::of_texts(texts);
    match format {
        None => {
            let page = Page {
                frame,
                texts: &comparison.texts,
                refusal: None,
                view: Some(View::of(&comparison, None)),
                figures: [],
            };
            Ok(page.render()?.into_bytes())
        }
        Some(Format::Json) => serde_json::to_vec(&comparison).map_err(Failure::internal),
        Some(format) => {
            let mut file = Vec::new();
            comparison::write(format, [Ok(comparison)].into_iter(), &mut file)
                .map_err(Failure::internal)?;
            Ok(file)
        }
    }
}
