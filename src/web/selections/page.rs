//! The list of selections, and the page from which a paper's work is done.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use crate::archive::catalogue::Query;
use crate::archive::selections::{Head, Member, Remark, Selection};
use crate::record::Record;
use crate::web::address::{self, Named};
use crate::web::atlas::Situation;
use crate::web::finder::Pager;
use crate::web::{Frame, Reply, Site, html};

const PER_PAGE: usize = 50;

#[derive(Template)]
#[template(path = "selections/index.html")]
struct Index {
    frame: Frame,
    all: Vec<Head>,
}

pub async fn index(site: Data<Site>, frame: Frame) -> Reply {
    let all = site.archive.selections(frame.curator.is_some())?;
    html(&Index { frame, all })
}

#[derive(Template)]
#[template(path = "selections/page.html")]
struct Page<'a> {
    frame: Frame,
    saved: &'a Selection,
    query: Query,
    /// Of the members that stand.
    total: usize,
    rows: Vec<Row<'a>>,
    /// The members that were withdrawn, or that a bundle named but did not bring.
    absent: Vec<(&'a String, &'a Member)>,
    page: i32,
    pager: Pager,
    /// What the form that led here did.
    done: String,
}

struct Row<'a> {
    record: Record,
    place: (String, String),
    member: &'a Member,
}

fn text_of(remark: &Option<Remark>) -> &str {
    remark.as_ref().map_or("", |own| own.text.as_str())
}

pub async fn show(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    if named.suffix.is_some() {
        return Err(named.no_such_format());
    }
    let done = address::parameter(&request, "done").unwrap_or_default();
    let asked = address::ordinal(&request, "page")?.unwrap_or(1);
    let is_curator = frame.curator.is_some();
    site.page(move |archive| {
        let saved = archive.selection(&named.name, is_curator)?;
        let query = Query::of_selection(&saved.head.name);
        // The selection has been admitted above, and no note is taken from this answer.
        let found = archive.select(&query.clone().for_curator())?;
        // Taking out the last row of the last page leads to the one before.
        let page = asked.min(found.total().div_ceil(PER_PAGE).max(1) as i32);
        let here = address::selection(&saved.head.name);
        let pager = Pager::new(found.total(), PER_PAGE, Some(page), here)?;
        let rows = found.rows().skip(pager.skipped()).take(PER_PAGE);
        let row = |record: Record| {
            Some(Row {
                place: Situation::of(found.catalogue.gazetteer(), &record).in_brief(&record),
                member: saved.members.get(&record.id)?,
                record,
            })
        };
        let revisions = archive.revisions(&rows.collect_vec())?.into_iter();
        let members = saved.members.iter();
        let absent = members.filter(|(id, _)| is_curator && found.catalogue.card(id).is_none());
        let page = Page {
            frame,
            saved: &saved,
            query,
            total: found.total(),
            rows: revisions.filter_map(|own| row(own.record)).collect(),
            absent: absent.collect(),
            page,
            pager,
            done,
        };
        Ok(page.render()?)
    })
    .await
}
