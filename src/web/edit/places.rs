//! The page that lists the names of regions, and places one.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;

use super::{Curator, Submission};
use crate::archive::RegionName;
use crate::archive::catalogue::Facet;
use crate::web::finder::Pager;
use crate::web::frame::see_other;
use crate::web::{Frame, Reply, Site, address};

const PER_PAGE: usize = 200;

#[derive(Template)]
#[template(path = "edit/places.html")]
struct Page<'a> {
    frame: Frame,
    names: &'a [RegionName],
    /// The name to fill in, and what is made of it now.
    asked: String,
    present: Option<&'a RegionName>,
    pager: Pager,
}

fn address_for(name: &str) -> String {
    let mut address = "/edit/places?name=".to_owned();
    address.extend(form_urlencoded::byte_serialize(name.as_bytes()));
    address
}

pub async fn page(site: Data<Site>, frame: Frame, _: Curator, request: HttpRequest) -> Reply {
    let asked = address::parameter(&request, "name").unwrap_or_default();
    let (number, archive) = (
        address::ordinal(&request, "page")?,
        Arc::clone(&site.archive),
    );
    let render = move || {
        let all = archive.catalogue()?.region_names();
        let pager = Pager::new(all.len(), PER_PAGE, number, "/edit/places".to_owned())?;
        let rest = &all[pager.skipped()..];
        Ok(Page {
            frame,
            names: &rest[..rest.len().min(PER_PAGE)],
            present: all.iter().find(|own| own.name == asked),
            asked,
            pager,
        }
        .render()?)
    };
    site.readers.page(render).await
}

pub async fn place(site: Data<Site>, form: Submission) -> Reply {
    let (signature, name) = (form.signature()?, form.text("name").trim().to_owned());
    let target = (form.text("nowhere").is_empty()).then(|| form.text("where").to_owned());
    let back = address_for(&name);
    site.write(move |archive| archive.place(&name, target.as_deref(), &signature))
        .await??;
    Ok(see_other(&back))
}
