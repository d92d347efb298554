//! What undoing a change does to each record that it revised.

use std::collections::HashSet;

use super::Undoing;
use super::report::Left;
use crate::archive::difference::{self, Alteration};
use crate::archive::{Action, Change, Result, Revision, indexes, records, suppression};
use crate::record::Record;
use crate::store::revisions::{self, unmasked};
use crate::store::{Db, arrivals};

/// A revision to store.
pub struct Reversal {
    /// The row id and the number of the revision before it.
    after: (i32, i32),
    action: Action,
    pub withdrawn: bool,
    pub record: Record,
}

impl Reversal {
    /// With the row id of the revision before it.
    pub fn revision(&self, change: &Change) -> (Revision, Option<i32>) {
        let (row, number) = self.after;
        let revision = Revision {
            id: 0,
            number: number + 1,
            action: self.action,
            withdrawn: self.withdrawn,
            change: change.clone(),
            origin: None,
            record: self.record.clone(),
        };
        (revision, Some(row))
    }
}

pub fn plan(db: &mut Db, report: &mut Undoing, is_preview: bool) -> Result<Vec<Reversal>> {
    let mut reversals = Vec::new();
    let (span, mut rows) = (arrivals::span(db, report.undone.id)?, Vec::new());
    for change in span.clone() {
        let mut made = revisions::made_by(db, change)?;
        if is_preview {
            // These can only be withdrawn, which needs no reading.
            let sole = revisions::sole_revisions(db, change)?;
            made.retain(|row| sole.binary_search_by_key(row, |own| own.0).is_err());
            report.withdrawn.extend(sole.into_iter().map(|(_, id)| id));
        }
        rows.extend(made);
    }
    let mut seen = HashSet::new();
    for rows in rows.chunks(indexes::BATCH) {
        for mut made in unmasked::load(db, rows)? {
            if !seen.insert(made.record.id.clone()) {
                continue;
            }
            let before = unmasked::numbered(db, &made.record.id, made.number - 1)?;
            // The changes that one bundle brought count as one.
            if span.start() < span.end() {
                let mut history = unmasked::history(db, &made.record.id)?.into_iter();
                if let Some(end) = history.rfind(|own| span.contains(&own.change.id)) {
                    made = Revision {
                        action: made.action,
                        ..end
                    };
                }
            }
            let last = records::latest_unmasked(db, &made.record.id)?;
            reversals.extend(reverse(db, before.as_ref(), &made, &last, report)?);
        }
    }
    Ok(reversals)
}

fn reverse(
    db: &mut Db,
    before: Option<&Revision>,
    made: &Revision,
    last: &Revision,
    report: &mut Undoing,
) -> Result<Option<Reversal>> {
    let id = &made.record.id;
    let was_withdrawn = before.is_none_or(|before| before.withdrawn);
    let is_brought =
        was_withdrawn && matches!(made.action, Action::Imported | Action::Added) && !made.withdrawn;
    let edits = difference::changed_fields(&made.record, &last.record);
    if is_brought && !last.withdrawn && !edits.is_empty() {
        report.left.push(Left {
            id: id.clone(),
            field: None,
        });
        return Ok(None);
    }
    let mut record = last.record.clone();
    if let Some(before) = before.filter(|_| !is_brought) {
        for field in difference::changed_fields(&before.record, &made.record) {
            let earlier = before.record.text(&field).unwrap_or_default();
            let undone = Some(made.change.id);
            if !edits.contains(&field)
                && !suppression::would_resurface(db, id, &field, &earlier, undone)?
            {
                record = record.with_field_of(&field, &before.record);
            } else if last.record.text(&field) != before.record.text(&field) {
                report.left.push(Left {
                    id: id.clone(),
                    field: Some(field.name().to_owned()),
                });
            }
        }
    }
    let flips = was_withdrawn != made.withdrawn && last.withdrawn == made.withdrawn;
    let (action, list) = match (flips, was_withdrawn) {
        (true, true) => (Action::Withdrawn, &mut report.withdrawn),
        (true, false) => (Action::Restored, &mut report.restored),
        (false, _) if record != last.record => (Action::Reverted, &mut report.reverted),
        (false, _) => return Ok(None),
    };
    list.push(id.clone());
    report
        .alterations
        .extend(Alteration::between(&last.record, &record));
    Ok(Some(Reversal {
        after: (last.id, last.number),
        action,
        withdrawn: last.withdrawn != flips,
        record,
    }))
}
