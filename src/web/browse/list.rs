//! The list of records, and the same query as a file.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::{Data, Path};
use askama::Template;

use crate::export::Format;
use crate::web::finder::{Asked, Finder, Rows};
use crate::web::{Frame, Reply, Site, address, download, parameters};

#[derive(Template)]
#[template(path = "browse/list.html")]
struct Page<'a> {
    frame: Frame,
    finder: Finder<'a>,
    rows: Rows,
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let (asked, page) = (Asked::of(&request)?, address::ordinal(&request, "page")?);
    let archive = Arc::clone(&site.archive);
    let render = move || {
        let matches = archive.select(&asked.query)?;
        let rows = Rows::load(
            &archive,
            &frame,
            &matches,
            page,
            matches.query.at("/evidence"),
        )?;
        Ok(Page {
            frame,
            finder: Finder::new(&matches, &asked, "/evidence"),
            rows,
        }
        .render()?)
    };
    site.readers.page(render).await
}

pub async fn data(
    site: Data<Site>,
    frame: Frame,
    suffix: Path<String>,
    request: HttpRequest,
) -> Reply {
    let (format, query) = (download::format(&suffix)?, Asked::of(&request)?.query);
    let since = (format == Format::Bundle).then(|| address::ordinal(&request, "since"));
    let (since, archive) = (since.transpose()?.flatten(), Arc::clone(&site.archive));
    parameters::refuse_unread(&request)?;
    let prepare = move || Ok(archive.only_since(archive.prepare_export(&query)?, since)?);
    let export = site.readers.run(prepare).await?;
    // Co-authors gather many bundles, and must tell them apart.
    let stem = match format {
        Format::Bundle => {
            let set = &export.dataset;
            let curator = frame.curator.as_ref().map(|own| &own.name);
            let whose = curator
                .filter(|own| !own.is_empty())
                .or(set.keeper.as_ref());
            let day = set.changed_at.get(..10).unwrap_or_default();
            format!(
                "{}-{day}-change-{}",
                whose.unwrap_or(&set.title),
                set.change
            )
        }
        _ => "evidence".to_owned(),
    };
    download::export(&site, export, format, &stem).await
}
