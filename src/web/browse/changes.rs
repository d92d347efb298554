//! The archive's log, from which any earlier state can be had.

use std::collections::HashMap;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use crate::archive::{Change, File};
use crate::web::finder::Pager;
use crate::web::{Frame, Reply, Site, address, html, json};

const PER_PAGE: usize = 50;

#[derive(Template)]
#[template(path = "browse/changes.html")]
struct Page {
    frame: Frame,
    changes: Vec<(Change, Vec<File>)>,
    /// For each change that stands undone, the change that undid it.
    undone: HashMap<i32, i32>,
    /// By change: a ruleset that it touched, and what it altered there.
    rulesets: HashMap<i32, Vec<(String, Vec<String>)>>,
    pager: Pager,
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let page = address::ordinal(&request, "page")?;
    let changes = site.archive.changes()?;
    if address::suffix(request.path()).is_some() {
        return json(&changes);
    }
    let pager = Pager::new(changes.len(), PER_PAGE, page, "/changes".into())?;
    let files = site.archive.files()?;
    let with_files = |change: Change| {
        let own = files
            .iter()
            .filter(|file| file.change == change.id)
            .cloned()
            .collect();
        (change, own)
    };
    let changes: Vec<_> = changes
        .into_iter()
        .skip(pager.skipped())
        .take(PER_PAGE)
        .map(with_files)
        .collect();
    let numbers: Vec<i32> = changes.iter().map(|(change, _)| change.id).collect();
    let archive = site.archive.clone();
    let told = site
        .readers
        .run(move || Ok(archive.rulesets_changed_by(&numbers)?));
    let told = told.await?.into_iter();
    html(&Page {
        rulesets: told
            .map(|(change, id, sentences)| (change, (id, sentences)))
            .into_group_map(),
        frame,
        changes,
        undone: site.archive.undone_changes()?,
        pager,
    })
}
