//! Overrules one cell of a selection's table, with the record's texts in view.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;

use super::forms::query_of;
use crate::archive::Archive;
use crate::archive::selections::Remark;
use crate::export::paper::{Entry, Heading};
use crate::record::Record;
use crate::web::address::{self, Named};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::see_other;
use crate::web::{Failure, Frame, Reply, Site};

#[derive(Template)]
#[template(path = "selections/cell.html")]
struct Page<'a> {
    frame: Frame,
    name: String,
    record: Record,
    heading: &'a Heading,
    entry: &'a Entry,
    overruled: Option<&'a Remark>,
    /// The query and the page of the table to go back to.
    back: [String; 2],
}

pub async fn form(
    site: Data<Site>,
    frame: Frame,
    _: Curator,
    named: Named,
    request: HttpRequest,
) -> Reply {
    let [id, column, query, page] = ["id", "column", "query", "page"]
        .map(|name| address::parameter(&request, name).unwrap_or_default());
    site.page(move |archive| {
        let table = archive.one_cell(&named.name, &id, &column)?;
        let entry = table.lines.first().and_then(|line| line.entries.first());
        let (heading, entry) = (table.headings.first().zip(entry))
            .ok_or_else(|| Failure::not_found("There is no such cell."))?;
        let saved = archive.selection(&named.name, true)?;
        let page = Page {
            frame,
            name: named.name,
            record: archive.record(&id)?.record,
            heading,
            entry,
            overruled: (saved.members.get(&id)).and_then(|own| own.cells.get(&heading.key)),
            back: [query, page],
        };
        Ok(page.render()?)
    })
    .await
}

pub async fn overrule(site: Data<Site>, curator: Curator, named: Named, form: Submission) -> Reply {
    let mut query = query_of(&form)?;
    if query.selection.is_none() {
        query.set("selection", &named.name)?;
    }
    let page = (form.number("page").ok()).filter(|&page| page > 1);
    let page = page.map(|page| format!("&page={page}")).unwrap_or_default();
    let row = address::segment(form.text("id"));
    let back = format!("{}{page}#row-{row}", query.at("/table"));
    let overrule = move |archive: &Archive| {
        let is_undone = form.text("act") == "undo";
        let text = if is_undone { "" } else { form.text("cell") };
        let (cell, by) = ([form.text("id"), form.text("column")], &curator.name);
        archive.overrule(&named.name, cell, [text, form.text("why")], Some(by))
    };
    site.write(overrule).await??;
    Ok(see_other(&back))
}
