//! Streams the short fields of all revisions, for the catalogue.

use diesel::connection::DefaultLoadingMode;
use diesel::prelude::*;

use super::List;
use crate::record::{Date, Point};
use crate::store::among::Ids;
use crate::store::error::stored_name;
use crate::store::schema::{
    revision_extras as extras, revision_points as points, revision_sources as sources,
    revision_terms as terms, revisions,
};
use crate::store::{Db, Result};

/// The short fields of a record's current revision.
#[derive(Queryable, Selectable)]
#[diesel(table_name = revisions)]
pub struct Head {
    pub id: i32,
    pub record: String,
    pub withdrawn: bool,
    pub game: String,
    pub kind: Option<String>,
    pub confidence_text: Option<String>,
    date_start: Option<String>,
    date_end: Option<String>,
}

impl Head {
    pub fn years(&self) -> Option<(i32, i32)> {
        Date {
            text: String::new(),
            start: self.date_start.clone(),
            end: self.date_end.clone(),
        }
        .years()
    }
}

/// Visits the revision of each record that was current after a change.
pub fn heads(db: &mut Db, as_of: i32, mut visit: impl FnMut(Head)) -> Result<()> {
    let rows = revisions::table
        .filter(revisions::change_id.le(as_of))
        .order((revisions::record.desc(), revisions::number.desc()))
        .select(Head::as_select())
        .load_iter::<Head, DefaultLoadingMode>(db)?;
    let mut last = None;
    for head in rows {
        let head = head?;
        if last.as_ref() != Some(&head.record) {
            last = Some(head.record.clone());
            visit(head);
        }
    }
    Ok(())
}

pub fn each_term(db: &mut Db, mut visit: impl FnMut(i32, List, String)) -> Result<()> {
    let query = terms::table.select((terms::revision_id, terms::list, terms::term));
    for row in query.load_iter::<(i32, String, String), DefaultLoadingMode>(db)? {
        let (revision, list, term) = row?;
        visit(revision, stored_name(&list)?, term);
    }
    Ok(())
}

pub fn each_point(db: &mut Db, mut visit: impl FnMut(i32, Point)) -> Result<()> {
    let query = points::table
        .order((points::revision_id, points::position))
        .select((points::revision_id, points::lat, points::lon));
    for row in query.load_iter::<(i32, f64, f64), DefaultLoadingMode>(db)? {
        let (revision, lat, lon) = row?;
        visit(revision, Point { lat, lon });
    }
    Ok(())
}

pub fn each_source(db: &mut Db, mut visit: impl FnMut(i32, String)) -> Result<()> {
    let query = sources::table.select((sources::revision_id, sources::text));
    for row in query.load_iter::<(i32, String), DefaultLoadingMode>(db)? {
        let (revision, text) = row?;
        visit(revision, text);
    }
    Ok(())
}

/// The headings of the scholars' own columns in these revisions.
pub fn extra_headings(db: &mut Db, rows: &[i32]) -> Result<Vec<String>> {
    Ok(extras::table
        .filter(Ids::new(rows).include(extras::revision_id))
        .select(extras::heading)
        .distinct()
        .order(extras::heading)
        .load(db)?)
}
