//! Reverses a change by a new one, and leaves alone whatever was done since.

mod records;
mod report;

use std::collections::BTreeMap;

pub use report::Undoing;

use super::{
    Action, Archive, Change, Error, Result, Revision, Signature, capacity, curation, exchange,
    figures, suppression,
};
use crate::store::undoings::{self, Undone};
use crate::store::{self, Db, arrivals, changes, comparisons::reviews, revisions};

impl Archive {
    /// What undoing a change would do. Nothing is stored.
    pub fn preview_undo(&self, number: i32) -> Result<Undoing> {
        self.read(|db| {
            let mut report = Plan::make(db, number, true)?.report;
            suppression::mask_alterations(db, &mut report.alterations)?;
            Ok(report)
        })
    }

    pub fn undo(&self, number: i32, signature: &Signature) -> Result<Undoing> {
        let report = self.write(|db| {
            let Plan {
                reversals,
                settings,
                mut report,
            } = Plan::make(db, number, false)?;
            let summary = format!("Undid change {number}: {}", report.summary());
            let change = signature.sign(db, &summary)?;
            // The import of a bundle takes the changes that it brought with it.
            let span = arrivals::span(db, number)?;
            (span.clone().rev()).try_for_each(|own| undoings::append(db, change.id, own, None))?;
            for batch in reversals.chunks(super::indexes::BATCH) {
                let revisions = batch.iter().map(|own| own.revision(&change));
                curation::append_all(db, revisions)?;
            }
            span.rev()
                .try_for_each(|own| figures::undo(db, own, &change))?;
            suppression::undo(db, number, &change)?;
            for (name, value) in settings {
                store::settings::append(db, change.id, &name, &value)?;
            }
            suppression::mask_alterations(db, &mut report.alterations)?;
            report.change = Some(change.id);
            Ok(report)
        })?;
        self.refresh_bundled_rulesets()?;
        Ok(report)
    }

    pub fn undone_changes(&self) -> Result<Undone> {
        self.read(|db| Ok(undoings::undone(db, i32::MAX)?))
    }
}

struct Plan {
    reversals: Vec<records::Reversal>,
    /// Names, with the values to give back to them.
    settings: Vec<(String, String)>,
    report: Undoing,
}

impl Plan {
    /// A preview has the whole report, but not all reversals.
    fn make(db: &mut Db, number: i32, is_preview: bool) -> Result<Self> {
        let undone = changes::find(db, number)?.ok_or_else(|| Error::no_change(number))?;
        if let Some(by) = undoings::undone(db, i32::MAX)?.get(&number) {
            return Err(Error::Invalid(format!(
                "Change {number} was undone already, by change {by}. To have it back, undo that one."
            )));
        }
        let mut report = Undoing {
            undone,
            ..Undoing::default()
        };
        let reversals = records::plan(db, &mut report, is_preview)?;
        let standing = reversals.iter().filter(|own| !own.withdrawn);
        capacity::check(db, standing.map(|own| &own.record), report.restored.len())?;
        let settings = earlier_settings(db, &mut report)?;

        for own in arrivals::span(db, number)? {
            report.figures += figures::to_undo(db, own)?.len();
        }
        let suppressions = suppression::to_undo(db, number)?;
        report.lifted = suppressions
            .iter()
            .filter(|own| own.lifts.is_none())
            .count();
        report.suppressed = suppressions.len() - report.lifted;

        // These stop or start counting through the undoing itself.
        let first = undoings::first_cause(db, number)?;
        exchange::refuse_if_built_on(db, first)?;
        let span = arrivals::span(db, first)?;
        report.received = span.clone().count() - 1;
        for first in span {
            report
                .rulesets
                .extend(store::rulesets::touched_by(db, first)?);
            report.reviews += reviews::reviewed_by(db, first)?.len();
            report.labelled += store::comparisons::labels::labelled(db, first - 1, first)?.len();
            report.joins += store::joins::all(db)?
                .iter()
                .filter(|own| own.change_id == first)
                .count();
            let placings = store::placings::all(db)?.into_iter();
            report.placings += placings.filter(|(_, own)| own.change == first).count();
            report.rulings += store::corrections::noted_by(db, first)?
                .iter()
                .filter(|(id, field)| !report.names(id, field))
                .count();
        }
        report.rulesets.sort_unstable();
        report.rulesets.dedup();
        if report.is_empty() {
            return Err(nothing_left(&report));
        }
        Ok(Self {
            reversals,
            settings,
            report,
        })
    }
}

fn nothing_left(report: &Undoing) -> Error {
    let Change { id, .. } = report.undone;
    Error::Invalid(match report.left.first() {
        Some(left) => format!(
            "Nothing of change {id} is left to undo, since later changes have replaced it. {left} Undo the later change first."
        ),
        None => format!("Nothing of change {id} is left to undo."),
    })
}

/// The first change has no earlier state to go back to.
fn earlier_settings(db: &mut Db, report: &mut Undoing) -> Result<Vec<(String, String)>> {
    let number = report.undone.id;
    if number == 1 {
        return Ok(Vec::new());
    }
    let mut values = |as_of| -> Result<BTreeMap<String, String>> {
        Ok(store::settings::as_of(db, as_of)?.into_iter().collect())
    };
    let (before, after, now) = (values(number - 1)?, values(number)?, values(i32::MAX)?);
    let mut settings = Vec::new();
    for (name, value) in after {
        let earlier = before.get(&name).cloned().unwrap_or_default();
        if earlier != value && now.get(&name) == Some(&value) {
            report.settings.push(name.clone());
            settings.push((name, earlier));
        }
    }
    Ok(settings)
}

/// Whether a record is withdrawn only because the change that brought it was undone. A file can then bring it anew.
pub(super) fn is_taken_back(db: &mut Db, last: &Revision) -> Result<bool> {
    if !last.withdrawn {
        return Ok(false);
    }
    let history = revisions::history(db, &last.record.id)?;
    let Some(withdrawal) = history.iter().rfind(|own| own.action == Action::Withdrawn) else {
        return Ok(false);
    };
    let first = undoings::first_cause(db, withdrawal.change.id)?;
    let span = arrivals::span(db, first)?;
    let brought = history.iter().find(|own| span.contains(&own.change.id));
    Ok(brought.is_some_and(|own| matches!(own.action, Action::Imported | Action::Added)))
}
