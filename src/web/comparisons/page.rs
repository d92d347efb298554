//! A record's comparison, as a page and as files.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;

use super::view::View;
use crate::archive::Figure;
use crate::archive::anchors::Changes;
use crate::archive::comparisons::{Edition, SUGGESTIONS_ONLY, is_yes};
use crate::export::{Format, comparison};
use crate::web::address::{self, Named};
use crate::web::experiments::Section;
use crate::web::{Failure, Frame, Reply, Site, download, json};

#[derive(Template)]
#[template(path = "comparisons/page.html")]
struct Page<'a> {
    frame: Frame,
    edition: &'a Edition,
    view: View<'a>,
    changes: Changes,
    figures: Vec<Figure>,
    experiment: Option<Section>,
    /// This page's own address, which its data twins add a suffix to.
    here: String,
    /// Whether it is the program's word alone that was asked for.
    is_alone: bool,
}

impl Page<'_> {
    fn parameters(&self) -> String {
        if self.is_alone {
            format!("?{SUGGESTIONS_ONLY}=yes")
        } else {
            String::new()
        }
    }
}

pub async fn load(site: &Site, named: &Named) -> Result<Edition, Failure> {
    let id = named.name.clone();
    site.read(move |archive| Ok(archive.edition(&id)?)).await
}

pub async fn show(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let format = named.suffix.map(super::format).transpose()?;
    let asked = address::parameter(&request, SUGGESTIONS_ONLY);
    let is_alone = is_yes(SUGGESTIONS_ONLY, &asked.unwrap_or_default())?;
    let edition = if is_alone {
        let id = named.name.clone();
        site.read(move |archive| Ok(archive.suggested_edition(&id)?))
            .await?
    } else {
        load(&site, &named).await?
    };
    match format {
        Some(Format::Json) => json(&edition.comparison),
        Some(format) => {
            let name = format!("{}-comparison.{}", named.name, format.extension());
            let write = move |_: &_, out: &mut (dyn std::io::Write + Send)| {
                comparison::write(format, [Ok(edition.comparison)].into_iter(), out)
            };
            download::stream(&site, format.content_type(), &name, write).await
        }
        None => {
            let figures = site.archive.figures(&edition.comparison.id)?;
            let experiment = edition
                .shown
                .as_ref()
                .map(|ruleset| Section::of(&site, ruleset));
            site.page(move |archive| {
                let (mut view, here) = (
                    View::of(&edition.comparison, edition.record.as_ref()),
                    address::comparison(&named.name),
                );
                view.is_reviewable &= !is_alone;
                Ok(Page {
                    frame,
                    edition: &edition,
                    view,
                    changes: archive.changes_under(&edition)?,
                    figures,
                    experiment,
                    here,
                    is_alone,
                }
                .render()?)
            })
            .await
        }
    }
}

pub async fn review_file(site: Data<Site>, named: Named) -> Reply {
    let comparison = load(&site, &named).await?.comparison;
    let name = format!("{}-reviews.csv", comparison.id);
    let write = move |_: &_, out: &mut (dyn std::io::Write + Send)| {
        comparison::write_review_file([Ok(comparison)].into_iter(), "", out)
    };
    download::stream(&site, Format::Csv.content_type(), &name, write).await
}
