//! Takes files into the archive, all of them or none.

mod delivery;
mod lookalikes;
mod mappings;
mod plan;
mod report;

pub use delivery::{Delivery, Input};
pub use report::{Report, count};

use self::plan::Plan;
use super::{Action, Archive, Error, File, Origin, Result, Revision, Signature, indexes, rulesets};
use crate::store::corrections::{Departure, Kind};
use crate::store::{self, Db, revisions};

/// Told how many records are stored so far, and of how many.
type Progress<'a> = &'a dyn Fn(usize, usize);

impl Archive {
    /// Adds the faults of a delivery's reviews to its messages, since they show only against the archive's records.
    pub fn check_reviews(&self, delivery: &mut Delivery) -> Result<()> {
        if delivery.has_reviews() {
            let faults = self.read(|db| Ok(Plan::make(db, delivery)?.reviews.faults))?;
            faults.into_iter().for_each(|fault| delivery.note(fault));
        }
        Ok(())
    }

    /// What an import would do. Nothing is stored.
    pub fn preview(&self, delivery: &Delivery) -> Result<Report> {
        self.read(|db| Ok(Plan::make(db, delivery)?.sound()?.report))
    }

    /// `seen` is the archive's latest change when the person saw a preview, if they did.
    pub fn import(
        &self,
        delivery: &Delivery,
        signature: &Signature,
        seen: Option<i32>,
        progress: Progress,
    ) -> Result<Report> {
        self.write(|db| {
            if let Some(seen) = seen
                && seen != store::changes::latest(db)?.id
            {
                return Err(Error::Outdated(
                    "The archive has changed since this preview. Nothing was stored.".into(),
                ));
            }
            store_all(db, delivery, signature, progress)
        })
    }
}

pub(super) fn store_all(
    db: &mut Db,
    delivery: &Delivery,
    signature: &Signature,
    progress: Progress,
) -> Result<Report> {
    if delivery.is_refused() {
        return Err(Error::Invalid(delivery.refusal()));
    }
    let Plan {
        steps,
        conflicts,
        rulesets,
        reviews,
        mut report,
    } = Plan::make(db, delivery)?.sound()?;
    if steps.is_empty() && conflicts.is_empty() && rulesets.is_empty() && report.reviews.is_empty()
    {
        return Ok(report);
    }
    let change = signature.sign(
        db,
        &format!("Imported {}: {}", delivery.names(), report.summary()),
    )?;
    let files: Vec<File> = delivery
        .parcels
        .iter()
        .map(|parcel| {
            store::files::append(
                db,
                change.id,
                parcel.file_name(),
                parcel.batch.format,
                &parcel.input.bytes,
            )
        })
        .collect::<Result<_, _>>()?;

    let total = steps.len();
    let mut stored = Vec::with_capacity(indexes::BATCH);
    for (done, step) in (1..).zip(steps) {
        let origin = |file: &File| Origin {
            file: file.clone(),
            place: step.draft.place.clone(),
            credit: step.draft.credit.clone(),
        };
        let mut revision = Revision {
            id: 0,
            number: step.after.map_or(1, |last| last.number + 1),
            action: Action::Imported,
            withdrawn: step.after.is_some_and(|last| last.withdrawn),
            change: change.clone(),
            origin: files.get(step.parcel).map(origin),
            record: step.record.into_owned(),
        };
        revisions::append(
            db,
            &mut revision,
            step.after.map(|last| last.row),
            Some(&step.draft.original),
        )?;
        stored.push(revision);
        if stored.len() == indexes::BATCH || done == total {
            indexes::add(db, &stored)?;
            stored.clear();
            progress(done, total);
        }
    }
    for (id, field, upstream) in conflicts {
        store::corrections::append(
            db,
            id,
            &Departure {
                field,
                kind: Kind::Conflict,
                upstream,
                change: change.clone(),
            },
        )?;
    }
    for ruleset in rulesets {
        rulesets::append(db, ruleset, change.id, false)?;
    }
    reviews.store(db, change.id)?;
    mappings::remember(db, delivery, change.id)?;
    report.change = Some(change.id);
    Ok(report)
}
