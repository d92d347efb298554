//! The page of a game or a source that no record names any longer.

use actix_web::http::StatusCode;
use askama::Template;

use crate::archive::Former;
use crate::web::address::{self, Named};
use crate::web::{Failure, Frame, Reply, Site, html};

#[derive(Template)]
#[template(path = "browse/former.html")]
struct Page {
    frame: Frame,
    noun: &'static str,
    heading: String,
    /// A source's whole text.
    text: Option<String>,
    path: String,
    revisions: Vec<(String, i32)>,
}

/// `None` if no revision ever named it.
pub async fn game(site: &Site, frame: Frame, named: &Named) -> Result<Option<Reply>, Failure> {
    let slug = named.name.clone();
    let former = site.read(move |archive| Ok(archive.former_game(&slug)?));
    let page = former.await?.map(|Former { named, revisions }| Page {
        frame,
        noun: "game",
        path: address::game(&named),
        heading: named,
        text: None,
        revisions,
    });
    Ok(page.map(|page| page.reply(named)))
}

/// `None` if no revision ever cited it.
pub async fn source(site: &Site, frame: Frame, named: &Named) -> Result<Option<Reply>, Failure> {
    let slug = named.name.clone();
    let former = site.read(move |archive| Ok(archive.former_source(&slug)?));
    let page = former.await?.map(|Former { named, revisions }| Page {
        frame,
        noun: "source",
        path: address::source(&named),
        heading: named.short(),
        text: Some(named.text),
        revisions,
    });
    Ok(page.map(|page| page.reply(named)))
}

impl Page {
    fn reply(self, named: &Named) -> Reply {
        if named.suffix.is_none() {
            return html(&self);
        }
        let message = format!(
            "No record names this {} any longer: each that did was corrected or withdrawn. The page {} lists their earlier revisions.",
            self.noun, self.path
        );
        Err(Failure::new(StatusCode::GONE, message).onward("See those revisions", self.path))
    }
}
