//! Puts revisions together again from their tables.

use std::collections::HashMap;

use diesel::prelude::*;

use super::{List, Origin, Proof, Revision};
use crate::record::{Date, Field, Point, Record, Source, Warning};
use crate::store::among::Ids;
use crate::store::changes::Change;
use crate::store::error::stored_name;
use crate::store::files::File;
use crate::store::schema::{
    changes, files, revision_extras as extras, revision_points as points,
    revision_proofs as proofs, revision_sources as sources, revision_terms as terms,
    revision_texts as texts, revision_warnings as warnings, revisions,
};
use crate::store::{Db, Error, Result};

pub fn latest(db: &mut Db, record: &str) -> Result<Option<Revision>> {
    let id = revisions::table
        .filter(revisions::record.eq(record))
        .order(revisions::number.desc())
        .select(revisions::id)
        .first(db)
        .optional()?;
    Ok(load(db, id.as_slice())?.pop())
}

pub fn numbered(db: &mut Db, record: &str, number: i32) -> Result<Option<Revision>> {
    let ids = revisions::table
        .filter(revisions::record.eq(record))
        .filter(revisions::number.eq(number))
        .select(revisions::id)
        .load(db)?;
    Ok(load(db, &ids)?.pop())
}

/// Oldest first.
pub fn history(db: &mut Db, record: &str) -> Result<Vec<Revision>> {
    let ids = revisions::table
        .filter(revisions::record.eq(record))
        .order(revisions::number)
        .select(revisions::id)
        .load(db)?;
    load(db, &ids)
}

/// Every revision, chain by chain.
pub fn all_ids(db: &mut Db) -> Result<Vec<i32>> {
    Ok(revisions::table
        .order((revisions::record, revisions::number))
        .select(revisions::id)
        .load(db)?)
}

pub fn proof(db: &mut Db, revision: i32) -> Result<Proof> {
    proofs::table
        .find(revision)
        .select((proofs::checksum, proofs::original))
        .first(db)
        .optional()?
        .ok_or_else(|| Error::Damaged(format!("revision row {revision} has no checksum")))
}

/// The revisions with these distinct row ids, in the same order.
pub fn load(db: &mut Db, ids: &[i32]) -> Result<Vec<Revision>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let wanted = Ids::new(ids);
    let rows: Vec<(Row, Texts, Change, Option<File>)> = revisions::table
        .inner_join(texts::table)
        .inner_join(changes::table)
        .left_join(files::table)
        .filter(wanted.include(revisions::id))
        .select((
            Row::as_select(),
            (texts::rules, texts::content, texts::game_description),
            changes::all_columns,
            files::all_columns.nullable(),
        ))
        .load(db)?;
    let mut found = HashMap::with_capacity(rows.len());
    for (row, texts, change, file) in rows {
        found.insert(row.id, row.into_revision(texts, change, file)?);
    }
    fill_lists(db, &wanted, &mut found)?;
    ids.iter()
        .map(|id| {
            found
                .remove(id)
                .ok_or_else(|| Error::Damaged(format!("revision row {id} is incomplete")))
        })
        .collect()
}

fn fill_lists(db: &mut Db, wanted: &Ids, found: &mut HashMap<i32, Revision>) -> Result<()> {
    let rows: Vec<(i32, (String, String))> = terms::table
        .filter(wanted.include(terms::revision_id))
        .order((terms::revision_id, terms::position))
        .select((terms::revision_id, (terms::list, terms::term)))
        .load(db)?;
    let rows: Result<Vec<(i32, (List, String))>> = rows
        .into_iter()
        .map(|(id, (list, term))| Ok((id, (stored_name(&list)?, term))))
        .collect();
    share_out(found, rows?, |record, (list, term)| {
        list.of_mut(record).push(term);
    });

    let rows = points::table
        .filter(wanted.include(points::revision_id))
        .order((points::revision_id, points::position))
        .select((points::revision_id, (points::lat, points::lon)))
        .load(db)?;
    share_out(found, rows, |record, (lat, lon)| {
        record.points.push(Point { lat, lon });
    });

    let rows = sources::table
        .filter(wanted.include(sources::revision_id))
        .order((sources::revision_id, sources::position))
        .select((sources::revision_id, (sources::text, sources::url)))
        .load(db)?;
    share_out(found, rows, |record, (text, url)| {
        record.sources.push(Source { text, url });
    });

    let rows = extras::table
        .filter(wanted.include(extras::revision_id))
        .select((extras::revision_id, (extras::heading, extras::text)))
        .load(db)?;
    share_out(found, rows, |record, extra: (String, String)| {
        record.extra.extend([extra]);
    });

    let rows = warnings::table
        .filter(wanted.include(warnings::revision_id))
        .order((warnings::revision_id, warnings::position))
        .select((warnings::revision_id, (warnings::field, warnings::message)))
        .load(db)?;
    share_out(found, rows, |record, (field, message): (String, String)| {
        record.warnings.push(Warning {
            field: Field::from_name(&field),
            message,
        });
    });
    Ok(())
}

fn share_out<T>(
    found: &mut HashMap<i32, Revision>,
    rows: Vec<(i32, T)>,
    give: impl Fn(&mut Record, T),
) {
    for (id, row) in rows {
        if let Some(revision) = found.get_mut(&id) {
            give(&mut revision.record, row);
        }
    }
}

type Texts = (Option<String>, Option<String>, Option<String>);

#[derive(Queryable, Selectable)]
#[diesel(table_name = revisions)]
struct Row {
    id: i32,
    record: String,
    number: i32,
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
    fn into_revision(self, texts: Texts, change: Change, file: Option<File>) -> Result<Revision> {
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
