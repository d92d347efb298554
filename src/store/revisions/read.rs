//! Puts revisions together again from their tables.

use std::collections::BTreeSet;

use diesel::connection::DefaultLoadingMode;
use diesel::prelude::*;
use itertools::Itertools;

use super::lists::List;
use super::{Origin, Revision};
use crate::record::{Date, Field, Point, Record, Source, Warning};
use crate::store::changes::{self, Change};
use crate::store::error::stored_name;
use crate::store::files::{self, File};
use crate::store::schema::{
    revision_extras as extras, revision_points as points, revision_sources as sources,
    revision_terms as terms, revision_texts as texts, revision_warnings as warnings, revisions,
};
use crate::store::{Db, Error, Result};

/// The revisions with these distinct row ids, in the same order.
pub fn load(db: &mut Db, ids: &[i32]) -> Result<Vec<Revision>> {
    let mut found = Vec::with_capacity(ids.len());
    for (first, last) in runs(ids) {
        let before = found.len();
        load_run(db, first, last, &mut found)?;
        fill_lists(db, first, last, &mut found[before..])?;
    }
    if found.iter().map(|revision| &revision.id).eq(ids) {
        return Ok(found);
    }
    let rising = found.iter().map(|revision| revision.id).collect_vec();
    let mut found = found.into_iter().map(Some).collect_vec();
    ids.iter()
        .map(|id| {
            let at = rising.binary_search(id).ok();
            at.and_then(|at| found[at].take())
                .ok_or_else(|| incomplete(*id))
        })
        .collect()
}

/// The headings of the scholars' own columns in these revisions.
pub fn extra_headings(db: &mut Db, ids: &[i32]) -> Result<Vec<String>> {
    let mut headings = BTreeSet::new();
    for (first, last) in runs(ids) {
        headings.extend(
            extras::table
                .filter(extras::revision_id.between(first, last))
                .select(extras::heading)
                .distinct()
                .load::<String>(db)?,
        );
    }
    Ok(headings.into_iter().collect())
}

/// The first and last of each stretch of consecutive ids. SQLite reads a range in one sweep,
/// whereas for `IN` it builds a table and then looks up each member.
fn runs(ids: &[i32]) -> impl Iterator<Item = (i32, i32)> {
    let alone = ids.iter().sorted_unstable().map(|&id| (id, id));
    alone.coalesce(|run, next| {
        if run.1.checked_add(1) == Some(next.0) {
            Ok((run.0, next.1))
        } else {
            Err((run, next))
        }
    })
}

fn incomplete(id: i32) -> Error {
    Error::Damaged(format!("revision row {id} is incomplete"))
}

fn load_run(db: &mut Db, first: i32, last: i32, found: &mut Vec<Revision>) -> Result<()> {
    let rows: Vec<(Row, TextColumns)> = revisions::table
        .inner_join(texts::table)
        .filter(revisions::id.between(first, last))
        .order(revisions::id)
        .select((
            Row::as_select(),
            (texts::rules, texts::content, texts::game_description),
        ))
        .load(db)?;
    for (row, texts) in rows {
        // Neighbours mostly come from one change and one file, which are then read once.
        let change = match found.last() {
            Some(before) if before.change.id == row.change_id => before.change.clone(),
            _ => changes::unmasked(db, row.change_id)?.ok_or_else(|| incomplete(row.id))?,
        };
        let known = found.last().and_then(|before| before.origin.as_ref());
        let file = match (row.file_id, known) {
            (None, _) => None,
            (Some(id), Some(origin)) if origin.file.id == id => Some(origin.file.clone()),
            (Some(id), _) => files::find(db, id)?,
        };
        found.push(row.into_revision(texts, change, file)?);
    }
    Ok(())
}

/// `run` holds the revisions from `first` to `last`, in that order.
fn fill_lists(db: &mut Db, first: i32, last: i32, run: &mut [Revision]) -> Result<()> {
    let rows = terms::table
        .filter(terms::revision_id.between(first, last))
        .order((terms::revision_id, terms::position))
        .select((terms::revision_id, (terms::list, terms::term)))
        .load_iter::<_, DefaultLoadingMode>(db)?;
    share_out(run, rows, |record, (list, term): (String, String)| {
        stored_name::<List>(&list)?.of_mut(record).push(term);
        Ok(())
    })?;

    let rows = points::table
        .filter(points::revision_id.between(first, last))
        .order((points::revision_id, points::position))
        .select((points::revision_id, (points::lat, points::lon)))
        .load_iter::<_, DefaultLoadingMode>(db)?;
    share_out(run, rows, |record, (lat, lon)| {
        record.points.push(Point { lat, lon });
        Ok(())
    })?;

    let rows = sources::table
        .filter(sources::revision_id.between(first, last))
        .order((sources::revision_id, sources::position))
        .select((sources::revision_id, (sources::text, sources::url)))
        .load_iter::<_, DefaultLoadingMode>(db)?;
    share_out(run, rows, |record, (text, url)| {
        record.sources.push(Source { text, url });
        Ok(())
    })?;

    let rows = extras::table
        .filter(extras::revision_id.between(first, last))
        .select((extras::revision_id, (extras::heading, extras::text)))
        .load_iter::<_, DefaultLoadingMode>(db)?;
    share_out(run, rows, |record, extra: (String, String)| {
        record.extra.extend([extra]);
        Ok(())
    })?;

    let rows = warnings::table
        .filter(warnings::revision_id.between(first, last))
        .order((warnings::revision_id, warnings::position))
        .select((warnings::revision_id, (warnings::field, warnings::message)))
        .load_iter::<_, DefaultLoadingMode>(db)?;
    share_out(run, rows, |record, (field, message): (String, String)| {
        let field = Field::from_name(&field);
        record.warnings.push(Warning { field, message });
        Ok(())
    })
}

fn share_out<T>(
    run: &mut [Revision],
    rows: impl Iterator<Item = QueryResult<(i32, T)>>,
    give: impl Fn(&mut Record, T) -> Result<()>,
) -> Result<()> {
    for row in rows {
        let (id, row) = row?;
        if let Ok(at) = run.binary_search_by_key(&id, |revision| revision.id) {
            give(&mut run[at].record, row)?;
        }
    }
    Ok(())
}

type TextColumns = (Option<String>, Option<String>, Option<String>);

#[derive(Queryable, Selectable)]
#[diesel(table_name = revisions)]
struct Row {
    id: i32,
    record: String,
    number: i32,
    change_id: i32,
    file_id: Option<i32>,
    action: String,
    withdrawn: bool,
    place: Option<String>,
    credit: Option<String>,
    game: String,
    kind: Option<String>,
    location: Option<String>,
    date_text: Option<String>,
    date_start: Option<String>,
    date_end: Option<String>,
    ruleset: Option<String>,
    confidence_text: Option<String>,
    confidence: Option<f64>,
}

impl Row {
    fn into_revision(
        self,
        texts: TextColumns,
        change: Change,
        file: Option<File>,
    ) -> Result<Revision> {
        let (rules, content, game_description) = texts;
        Ok(Revision {
            id: self.id,
            number: self.number,
            action: stored_name(&self.action)?,
            withdrawn: self.withdrawn,
            change,
            origin: file.zip(self.place).map(|(file, place)| Origin {
                file,
                place,
                credit: self.credit,
            }),
            record: Record {
                id: self.record,
                game: self.game,
                kind: self.kind,
                location: self.location,
                date: self.date_text.map(|text| Date {
                    text,
                    start: self.date_start,
                    end: self.date_end,
                }),
                ruleset: self.ruleset,
                rules,
                content,
                confidence_text: self.confidence_text,
                confidence: self.confidence,
                game_description,
                ..Record::default()
            },
        })
    }
}
