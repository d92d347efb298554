//! Compares two pasted texts. Nothing is stored.

use actix_web::http::StatusCode;
use actix_web::web::{Bytes, Data};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::view::View;
use crate::archive::Figure;
use crate::compare::{Comparison, Texts};
use crate::export::{Format, comparison};
use crate::web::{Failure, Frame, Reply, Site, address, download, html, json};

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
    let comparison = site
        .thinkers
        .run(move || Ok(Comparison::of_texts(texts)))
        .await?;
    match format {
        None => html(&Page {
            frame,
            texts: &comparison.texts,
            refusal: None,
            view: Some(View::of(&comparison, None)),
            figures: [],
        }),
        Some(Format::Json) => json(&comparison),
        Some(format) => {
            let mut file = Vec::new();
            comparison::write(format, [Ok(comparison)].into_iter(), &mut file)
                .map_err(Failure::internal)?;
            let name = download::disposition(&format!("comparison.{}", format.extension()));
            Ok(HttpResponse::Ok()
                .content_type(format.content_type())
                .insert_header(name)
                .body(file))
        }
    }
}
