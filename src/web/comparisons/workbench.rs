//! Compares two pasted texts. Nothing is stored.

use actix_web::http::StatusCode;
use actix_web::http::header::ContentType;
use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::view::View;
use crate::archive::Figure;
use crate::compare::{Comparison, Texts};
use crate::export::{Format, comparison};
use crate::web::{Failure, Frame, Reply, Site, address, download, html};

const MAX_CHARS: usize = 20_000;
/// Room for both texts even if every character takes four bytes, each written as `%XX`.
pub const MAX_FORM_BYTES: usize = 2 * MAX_CHARS * 12 + 1024;

#[derive(Template)]
#[template(path = "comparisons/workbench.html")]
struct Page<'a> {
    frame: Frame,
    texts: &'a Texts,
    refusal: Option<String>,
    view: Option<View<'a>>,
    figures: [Figure; 0],
}

pub async fn blank(frame: Frame) -> Reply {
    html(&Page {
        frame,
        texts: &Texts::default(),
        refusal: None,
        view: None,
        figures: [],
    })
}

fn refusal(texts: &Texts) -> Option<(StatusCode, String)> {
    [("description", &texts.rules), ("quotation", &texts.content)].into_iter().find_map(|(name, text)| match text.chars().count() {
        0 => Some((StatusCode::BAD_REQUEST, format!("The {name} is empty. Paste both texts."))),
        1..=MAX_CHARS => None,
        length => {
            let message = format!("The {name} has {length} characters, past the limit of {MAX_CHARS}. Compare it in parts.");
            Some((StatusCode::PAYLOAD_TOO_LARGE, message))
        }
    })
}

pub async fn compare(
    site: Data<Site>,
    frame: Frame,
    request: HttpRequest,
    body: actix_web::Result<Bytes>,
) -> Reply {
    let format = address::suffix(request.path())
        .or(request.match_info().get("suffix"))
        .map(super::format)
        .transpose()?;
    let body = body.map_err(|_| {
        let message = format!(
            "The texts did not arrive whole, or are past the limit of {MAX_CHARS} characters each."
        );
        Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message)
            .onward("Back to the workbench", "/workbench")
    })?;
    let field = |names: [&str; 2]| {
        let given = form_urlencoded::parse(&body).find(|(name, _)| names.contains(&name.as_ref()));
        given
            .map(|(_, text)| text.trim().replace("\r\n", "\n"))
            .unwrap_or_default()
    };
    let texts = Texts {
        rules: field(["description", "rules"]),
        content: field(["quotation", "content"]),
        ..Texts::default()
    };
    if let Some((status, message)) = refusal(&texts) {
        if format.is_some() {
            return Err(Failure::new(status, message));
        }
        // The form comes back with what was pasted, so that nothing is lost.
        let mut response = html(&Page {
            frame,
            texts: &texts,
            refusal: Some(message),
            view: None,
            figures: [],
        })?;
        *response.status_mut() = status;
        return Ok(response);
    }
    // Writing the result costs as much as comparing, so it is kept off the threads that answer pages too.
    let body = site
        .thinkers
        .run(move || result(frame, texts, format))
        .await?;
    let mut response = HttpResponse::Ok();
    match format {
        None => response.content_type(ContentType::html()),
        Some(Format::Json) => response.content_type(ContentType::json()),
        Some(format) => {
            let name = download::disposition(&format!("comparison.{}", format.extension()));
            response
                .content_type(format.content_type())
                .insert_header(name)
        }
    };
    Ok(response.body(body))
}

fn result(frame: Frame, texts: Texts, format: Option<Format>) -> Result<Vec<u8>, Failure> {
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
