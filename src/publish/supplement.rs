//! A curator's way to a supplement: a page that says what it will hold, and the site as a zip.

use std::io::{self, Seek, Write};
use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::{Data, ServiceConfig};
use askama::Template;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::stage::Stage;
use super::{Error, MOST_IN_FULL, Plan, make};
use crate::archive::catalogue::Query;
use crate::web::route::get;
use crate::web::{Curator, Failure, Frame, Reply, Site, address, download, parameters};

const WITHOUT_QUOTATIONS: &str = "without-quotations";

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/edit/supplement", get(page))
        .route("/edit/supplement.zip", get(file));
}

#[derive(Template)]
#[template(path = "publish/supplement.html")]
struct Page {
    frame: Frame,
    query: Query,
    total: usize,
}

async fn page(site: Data<Site>, _: Curator, frame: Frame, request: HttpRequest) -> Reply {
    let query = parameters::query(&request)?;
    site.page(move |archive| {
        let total = archive.select(&query)?.total();
        Ok(Page {
            frame,
            query,
            total,
        }
        .render()?)
    })
    .await
}

async fn file(site: Data<Site>, _: Curator, request: HttpRequest) -> Reply {
    let plan = Plan {
        query: parameters::query(&request)?,
        quotations: address::parameter(&request, WITHOUT_QUOTATIONS).is_none(),
        in_full: false,
    };
    parameters::refuse_unread(&request)?;
    let archive = Arc::clone(&site.archive);
    let work = move || {
        // Its pages are asked for by no visitor, and stay out of the log.
        let _quiet = tracing::dispatcher::set_default(&tracing::Dispatch::none());
        match make(&archive, &plan, &|_, _| ()) {
            Ok((stage, _)) => zipped(&stage).map_err(Failure::internal),
            Err(Error::Archive(refusal)) => Err(refusal.into()),
            Err(fault) => Err(Failure::internal(fault)),
        }
    };
    let mut zip = site.exporters.run(work).await?;
    let send = move |_: &_, out: &mut (dyn Write + Send)| io::copy(&mut zip, out).map(drop);
    download::stream(&site, "application/zip", "supplement.zip", send).await
}

fn zipped(stage: &Stage) -> io::Result<std::fs::File> {
    let mut zip = ZipWriter::new(tempfile::tempfile()?);
    for name in stage.names() {
        let options = SimpleFileOptions::default().compression_level(Some(3));
        zip.start_file(format!("supplement/{name}"), options)?;
        zip.write_all(&stage.read(name)?)?;
    }
    let mut file = zip.finish()?;
    file.rewind()?;
    Ok(file)
}
