//! Takes the forms that make and change a selection.

use actix_web::web::Data;

use crate::archive::catalogue::Query;
use crate::archive::selections::{Act, Aspect};
use crate::archive::{Archive, Error};
use crate::record::tidy;
use crate::web::address::{self, Named};
use crate::web::edit::{Curator, Submission};
use crate::web::frame::see_other;
use crate::web::{Failure, Reply, Site};

/// The query of the page that a form was on.
pub(super) fn query_of(form: &Submission) -> Result<Query, Error> {
    Ok(Query::parse(form.text("query").trim_start_matches('?'))?.for_curator())
}

pub async fn add(site: Data<Site>, curator: Curator, form: Submission) -> Reply {
    let add = move |archive: &Archive| {
        let mut ids: Vec<String> = form.all("id").map(str::to_owned).collect();
        if form.text("take") == "all" {
            let found = archive.select(&query_of(&form)?)?;
            ids = found.cards().map(|card| card.id.to_string()).collect();
        }
        if ids.is_empty() {
            return Err(Failure::bad_request(
                "No record was ticked. Go back, and tick the rows that you want.",
            ));
        }
        let mut acts = vec![Act::Add(ids.clone())];
        let note = form.text("note").trim();
        let noted = ids.into_iter().filter(|_| !note.is_empty());
        acts.extend(noted.map(|record| Act::Annotate {
            record,
            text: note.to_owned(),
            was: String::new(),
        }));
        Ok(archive.change_selection(form.text("selection"), acts, Some(&curator.name))?)
    };
    let head = site.write(add).await??;
    Ok(see_other(&format!(
        "{}?done=add",
        address::selection(&head.name)
    )))
}

/// Whichever button was pressed, what was typed is saved first.
pub async fn change(site: Data<Site>, curator: Curator, named: Named, form: Submission) -> Reply {
    let mut acts = typed(&form);
    let (act, record) = (form.text("act").split_once(':')).unwrap_or((form.text("act"), ""));
    if form.text("selection") != form.text("was-selection") && act != "delete" {
        acts.push(Act::Rename(form.text("selection").to_owned()));
    }
    let mut table = None;
    acts.extend(match act {
        "remove" => Some(Act::Remove(vec![record.to_owned()])),
        "share" | "unshare" => Some(Act::Share(act == "share")),
        "share-notes" | "unshare-notes" => Some(Act::ShareNotes(act == "share-notes")),
        "columns" => Some(Act::KeepColumns(
            table.insert(query_of(&form)?).columns.clone(),
        )),
        "delete" if form.text("sure").is_empty() => {
            let message = "The selection is not deleted, since “I am sure” was not ticked. Go back and tick it.";
            return Err(Failure::bad_request(message));
        }
        "delete" => Some(Act::Delete),
        _ => None,
    });
    let change =
        move |archive: &Archive| archive.change_selection(&named.name, acts, Some(&curator.name));
    let head = site.write(change).await??;
    // The last page may have lost its last row.
    let page = (form.number("page").ok()).filter(|&page| page > 1);
    let page = page.map(|page| format!("&page={page}")).unwrap_or_default();
    Ok(see_other(&match table {
        Some(query) => query.at("/table"),
        None if act == "delete" => "/selections".to_owned(),
        None => format!("{}?done=save{page}", address::selection(&head.name)),
    }))
}

/// The notes and places that differ from what the page showed.
fn typed(form: &Submission) -> Vec<Act> {
    let act = |(name, text): (&str, &str)| {
        let (aspect, record) = name.split_once(':')?;
        let was = form.text(&format!("was-{name}"));
        match aspect {
            _ if tidy(text) == tidy(was) => None,
            "note" => Some(Act::Annotate {
                record: record.to_owned(),
                text: text.to_owned(),
                was: was.to_owned(),
            }),
            "place" => Some(Act::set(record, Aspect::Place, text)),
            _ => None,
        }
    };
    form.fields().filter_map(act).collect()
}
