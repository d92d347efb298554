//! Adds a revision to the end of its record's chain.

use diesel::prelude::*;

use super::{Revision, checksum, lists};
use crate::record::Record;
use crate::store::schema::{
    revision_extras as extras, revision_points as points, revision_proofs as proofs,
    revision_sources as sources, revision_terms as terms, revision_texts as texts,
    revision_warnings as warnings, revisions,
};
use crate::store::{Db, Error, Result};

/// Stores the revision after `previous` (a row id), and sets its own `id`.
pub fn append(
    db: &mut Db,
    revision: &mut Revision,
    previous: Option<i32>,
    original: Option<&str>,
) -> Result<()> {
    let Revision { record, origin, .. } = &*revision;
    if !record.suppressed.is_empty() {
        let fault = format!(
            "{} was about to be stored without its suppressed text",
            record.id
        );
        return Err(Error::Other(fault));
    }
    let (date, origin) = (record.date.as_ref(), origin.as_ref());
    let id: i32 = diesel::insert_into(revisions::table)
        .values((
            revisions::record.eq(&record.id),
            revisions::number.eq(revision.number),
            revisions::change_id.eq(revision.change.id),
            revisions::action.eq(<&str>::from(revision.action)),
            revisions::withdrawn.eq(revision.withdrawn),
            revisions::file_id.eq(origin.map(|origin| origin.file.id)),
            revisions::place.eq(origin.map(|origin| &origin.place)),
            revisions::credit.eq(origin.and_then(|origin| origin.credit.as_ref())),
            revisions::game.eq(&record.game),
            revisions::kind.eq(&record.kind),
            revisions::location.eq(&record.location),
            revisions::date_text.eq(date.map(|date| &date.text)),
            revisions::date_start.eq(date.and_then(|date| date.start.as_ref())),
            revisions::date_end.eq(date.and_then(|date| date.end.as_ref())),
            revisions::ruleset.eq(&record.ruleset),
            revisions::confidence_text.eq(&record.confidence_text),
            revisions::confidence.eq(record.confidence),
        ))
        .returning(revisions::id)
        .get_result(db)?;
    diesel::insert_into(texts::table)
        .values((
            texts::revision_id.eq(id),
            texts::rules.eq(&record.rules),
            texts::content.eq(&record.content),
            texts::game_description.eq(&record.game_description),
        ))
        .execute(db)?;
    append_lists(db, id, record)?;

    let previous = previous
        .map(|previous| super::proof(db, previous))
        .transpose()?;
    let checksum = checksum(
        revision,
        original,
        previous.as_ref().map(|proof| proof.checksum.as_str()),
    );
    diesel::insert_into(proofs::table)
        .values((
            proofs::revision_id.eq(id),
            proofs::checksum.eq(checksum),
            proofs::original.eq(original),
        ))
        .execute(db)?;
    revision.id = id;
    Ok(())
}

fn append_lists(db: &mut Db, id: i32, record: &Record) -> Result<()> {
    for (position, (list, term)) in (0..).zip(lists::terms(record)) {
        let row = (
            terms::position.eq(position),
            terms::list.eq(list),
            terms::term.eq(term),
        );
        diesel::insert_into(terms::table)
            .values((terms::revision_id.eq(id), row))
            .execute(db)?;
    }
    for (position, point) in (0..).zip(&record.points) {
        let row = (
            points::position.eq(position),
            points::lat.eq(point.lat),
            points::lon.eq(point.lon),
        );
        diesel::insert_into(points::table)
            .values((points::revision_id.eq(id), row))
            .execute(db)?;
    }
    for (position, source) in (0..).zip(&record.sources) {
        let row = (
            sources::position.eq(position),
            sources::text.eq(&source.text),
            sources::url.eq(&source.url),
        );
        diesel::insert_into(sources::table)
            .values((sources::revision_id.eq(id), row))
            .execute(db)?;
    }
    for (heading, text) in &record.extra {
        let row = (extras::heading.eq(heading), extras::text.eq(text));
        diesel::insert_into(extras::table)
            .values((extras::revision_id.eq(id), row))
            .execute(db)?;
    }
    for (position, warning) in (0..).zip(&record.warnings) {
        let row = (
            warnings::position.eq(position),
            warnings::field.eq(warning.field.name()),
            warnings::message.eq(&warning.message),
        );
        diesel::insert_into(warnings::table)
            .values((warnings::revision_id.eq(id), row))
            .execute(db)?;
    }
    Ok(())
}
