//! A citation's page, and its files.

use actix_web::HttpRequest;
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
    /// The path of that address.
    pub permanent: String,
    /// The query with which the files cite just what this page does, whatever is corrected meanwhile.
    pub pinned: String,
    pub head: Head,
    /// For a record, whose page has its tabs and its sources.
    pub dossier: Option<&'a Dossier>,
    path: String,
}

impl Page<'_> {
    pub fn new(frame: Frame, item: Item, noun: &'static str, promise: String) -> Self {
        let permanent = item.path.clone().unwrap_or_default();
        Self {
            frame,
            noun,
            promise,
            pinned: permanent
                .find('?')
                .map_or("", |at| &permanent[at..])
                .to_owned(),
            permanent,
            head: Head::of(&item, []),
            item,
            dossier: None,
            path: String::new(),
        }
    }

    /// The page, or the file that the address's suffix asks for.
    pub fn reply(self, request: &HttpRequest) -> Reply {
        let path = request.path();
        let Some(suffix) = address::suffix(path).or(request.match_info().get("suffix")) else {
            return html(&Self {
                path: path.to_owned(),
                ..self
            });
        };
        file(std::slice::from_ref(&self.item), &self.item.key, suffix)
    }
}

pub fn file(items: &[Item], stem: &str, suffix: &str) -> Reply {
    let style = Style::named(suffix).ok_or_else(|| {
        Failure::not_found(format!(
            "A citation cannot be had as .{suffix}. The formats are: bib, ris, csl.json."
        ))
    })?;
    download::file(
        style.content_type(),
        &format!("{stem}.{suffix}"),
        style.write_all(items).into(),
    )
}
