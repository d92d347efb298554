//! A citation's page, and its files.

use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::Head;
use crate::archive::Dossier;
use crate::export::cite::{Item, Style};
use crate::web::{Failure, Frame, Reply, address, download, html};

#[derive(Template)]
#[template(path = "cite/page.html")]
pub struct Page<'a> {
    frame: Frame,
    item: Item,
    /// “record”, “source” and so on.
    noun: &'static str,
    /// What the permanent address will always give.
    promise: String,
    pub permanent: Option<String>,
    pub head: Head,
    /// For a record, whose page has its tabs and its sources.
    pub dossier: Option<&'a Dossier>,
    path: String,
    query: String,
}

impl Page<'_> {
    pub fn new(frame: Frame, item: Item, noun: &'static str, promise: String) -> Self {
        Self {
            frame,
            noun,
            promise,
            permanent: item.url.clone(),
            head: Head::of(&item, []),
            item,
            dossier: None,
            path: String::new(),
            query: String::new(),
        }
    }

    /// The page, or the file that the address's suffix asks for.
    pub fn reply(self, request: &HttpRequest) -> Reply {
        let path = request.path();
        let Some(suffix) = address::suffix(path).or(request.match_info().get("suffix")) else {
            let query = request
                .uri()
                .query()
                .map(|query| format!("?{query}"))
                .unwrap_or_default();
            return html(&Self {
                path: path.to_owned(),
                query,
                ..self
            });
        };
        let style = Style::ALL.into_iter().find(|style| {
            style.extension() == suffix || (suffix == "json" && *style == Style::CslJson)
        });
        let style = style.ok_or_else(|| {
            Failure::not_found(format!(
                "A citation cannot be had as .{suffix}. The formats are: bib, ris, csl.json."
            ))
        })?;
        Ok(HttpResponse::Ok()
            .content_type(style.content_type())
            .insert_header(download::disposition(&format!(
                "{}.{suffix}",
                self.item.key
            )))
            .body(style.write(&self.item)))
    }
}
