//! Gives one part of a subject a text, in the table that holds such parts.

use super::own_acts::{rows, sent_figure};
use crate::archive::{Action, Attachment, Change, Error, Result, figures, rulesets};
use crate::gazetteer::Placing;
use crate::import::bundle::{Kind, NOWHERE, Part, Subject, WITHDRAWN, Write};
use crate::record::{Field, Point, Record, Warning};
use crate::ruleset::Ruleset;
use crate::store::joins::Join;
use crate::store::{self, Db, files, undoings};

/// Any part but a field leaves the record as it is.
pub fn with_text(record: Record, write: &Write) -> Record {
    let Some(field) = write.part.field() else {
        return record;
    };
    let mut read = Record::from_fields(&write.part.fields(&write.text));
    let doubt = |message: &String| Warning {
        field: field.clone(),
        message: message.clone(),
    };
    read.warnings = write.doubts.iter().map(doubt).collect();
    let mut record = record.with_field_of(field, &read);
    if *field == Field::Source {
        record.sources = read.sources;
    }
    record
}

/// For any part but a record's fields and standing, which make a revision together. `label` is a region's name.
pub fn put(
    db: &mut Db,
    subject: &Subject,
    label: Option<&str>,
    write: &Write,
    change: &Change,
) -> Result<()> {
    let (name, text) = (&subject.name, &write.text);
    match (subject.kind, &write.part) {
        (Kind::Record, Part::Figure(_)) => put_figure(db, name, write, change),
        (Kind::Record, _) => Ok(()),
        (_, Part::Standing) => Ok(store::ruleset_withdrawals::append(
            db,
            change.id,
            name,
            text == WITHDRAWN,
        )?),
        _ if text.is_empty() => take_away(db, subject, change.id),
        (Kind::Ruleset, _) => {
            let unreadable = |_| Error::Invalid(format!("The ruleset {name} cannot be read."));
            let ruleset = Ruleset::stored(text).map_err(unreadable)?;
            rulesets::append(db, &ruleset, change.id, false)
        }
        (Kind::Region, _) => {
            let point = point(text);
            let placing = Placing {
                like: (point.is_none() && text != NOWHERE).then(|| text.clone()),
                point,
                change: change.id,
            };
            Ok(store::placings::append(
                db,
                label.unwrap_or(name),
                &placing,
            )?)
        }
        (Kind::Game | Kind::Source, _) => {
            let join = Join {
                change_id: change.id,
                kind: subject.kind.to_string(),
                spelling: name.clone(),
                name: text.clone(),
            };
            Ok(store::joins::append(db, &join)?)
        }
    }
}

fn point(text: &str) -> Option<Point> {
    let (lat, lon) = text.split_once(", ")?;
    let (lat, lon): (f64, f64) = (lat.parse().ok()?, lon.parse().ok()?);
    (lat.abs() <= 90.0 && lon.abs() <= 180.0).then_some(Point { lat, lon })
}

/// A placing or a join is a change by itself, but one import may have stored many rulesets.
fn take_away(db: &mut Db, subject: &Subject, change: i32) -> Result<()> {
    let key = subject.to_string();
    let undone = undoings::undone_in(db, i32::MAX, &key)?;
    let only = (subject.kind == Kind::Ruleset).then_some(&*key);
    for (part, rows) in rows(db, subject)? {
        for row in rows.iter().rev().filter(|_| part == Part::Whole) {
            if !undone.contains_key(&row.change) {
                undoings::append(db, change, row.change, only)?;
            }
        }
    }
    Ok(())
}

fn put_figure(db: &mut Db, id: &str, write: &Write, change: &Change) -> Result<()> {
    for (stored, removed) in store::figures::of_record(db, id)? {
        if removed.is_none() && sent_figure(db, &stored)?.part() == write.part {
            store::figures::remove(db, stored.id, change.id)?;
        }
    }
    let Some(figure) = write.figure() else {
        return figures::revise(db, id, Action::FigureRemoved, change);
    };
    let bytes = files::bytes(db, &figure.sha256)?.unwrap_or_default();
    let attachment = Attachment {
        bytes: &bytes,
        caption: &figure.caption,
        credit: &figure.credit,
    };
    store::figures::append(db, &attachment.row(id, change.id)?, &bytes)?;
    figures::revise(db, id, Action::FigureAttached, change)
}
