//! Takes files into the archive, all of them or none.

mod delivery;
mod gone;
mod lookalikes;
mod mappings;
mod merge;
mod plan;
mod preference;
mod report;

pub use delivery::{Delivery, Input};
pub use preference::Preference;
pub use report::{Changed, Held, Received, Report, WHOLE_RULESET, count};

use self::plan::Plan;
use super::comparisons::anchored_records;
use super::exchange::Receipt;
use super::indexes::Indexer;
use super::spellings::Spellings;
use super::{Action, Archive, Error, File, Origin, Result, Revision, Signature, rulesets};
use crate::store::corrections::Departure;
use crate::store::{self, Db, revisions};

/// Told how many records are stored so far, and of how many.
type Progress<'a> = &'a dyn Fn(usize, usize);

impl Archive {
    /// Adds the faults of a delivery's reviews and rulesets to its messages, since they show only against the archive's records.
    pub fn check_delivery(&self, delivery: &mut Delivery) -> Result<()> {
        if delivery.has_reviews() || delivery.has_rulesets() {
            let faults = self.read(|db| {
                let plan = Plan::make(db, delivery, &Preference::default())?;
                Ok([plan.on_rulesets, plan.reviews.faults].concat())
            })?;
            faults.into_iter().for_each(|fault| delivery.note(fault));
        }
        Ok(())
    }

    /// What an import would do. Nothing is stored.
    pub fn preview(&self, delivery: &Delivery, preference: &Preference) -> Result<Report> {
        self.read(|db| match delivery.bundle() {
            Some((_, bundle)) => Ok(Receipt::make(self, db, bundle, preference)?.report),
            None => Ok(self.plan(db, delivery, preference)?.report),
        })
    }

    fn plan<'a>(
        &self,
        db: &mut Db,
        delivery: &'a Delivery,
        preference: &Preference,
    ) -> Result<Plan<'a>> {
        if delivery.is_refused() {
            return Err(Error::Invalid(delivery.refusal()));
        }
        let mut plan = Plan::make(db, delivery, preference)?.sound()?;
        let anchored = anchored_records(db)?;
        let coming = plan.records(db, &|step| {
            !step.withdrawn && anchored.contains(&step.stub.id)
        })?;
        plan.report.stale = self.going_stale(db, coming.iter())?;
        Ok(plan)
    }

    /// `seen` is the archive's latest change when the person saw a preview, if they did.
    pub fn import(
        &self,
        delivery: &Delivery,
        preference: &Preference,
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
            if let Some((input, bundle)) = delivery.bundle() {
                let receipt = Receipt::make(self, db, bundle, preference)?;
                return receipt.store(db, input, signature, progress);
            }
            let plan = self.plan(db, delivery, preference)?;
            store(db, plan, delivery, signature, progress)
        })
    }
}

/// Gives a new archive its first records.
pub(super) fn found(db: &mut Db, delivery: &Delivery, signature: &Signature) -> Result<()> {
    let plan = Plan::make(db, delivery, &Preference::default())?;
    store(db, plan, delivery, signature, &|_, _| ()).map(drop)
}

fn store(
    db: &mut Db,
    plan: Plan,
    delivery: &Delivery,
    signature: &Signature,
    progress: Progress,
) -> Result<Report> {
    if plan.stores_nothing() {
        return Ok(plan.report);
    }
    let Plan {
        steps,
        notes,
        rulesets,
        reviews,
        mut report,
        ..
    } = plan;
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
    let mut spellings = Spellings::default();
    let mut indexer = Indexer::default();
    for (done, step) in (1..).zip(steps) {
        let (given, previous) = (step.load(db)?, step.after.map(|(row, _)| row));
        let mut revision = Revision {
            id: 0,
            number: step.after.map_or(1, |(_, number)| number + 1),
            action: Action::Imported,
            withdrawn: step.withdrawn,
            change: change.clone(),
            origin: Some(Origin {
                file: files[step.parcel.0].clone(),
                place: given.place,
                credit: given.credit,
            }),
            record: given.record,
        };
        spellings.adopt(db, &mut revision.record, previous)?;
        revisions::append(db, &mut revision, previous, Some(&given.original))?;
        indexer.add(db, revision)?;
        progress(done, total);
    }
    indexer.finish(db)?;
    for (id, (field, kind, upstream)) in notes {
        store::corrections::append(
            db,
            id,
            &Departure {
                field,
                kind,
                upstream,
                change: change.clone(),
            },
        )?;
    }
    for ruleset in rulesets {
        rulesets::store_own(db, ruleset, change.id)?;
    }
    reviews.store(db, change.id)?;
    mappings::remember(db, delivery, change.id)?;
    report.change = Some(change.id);
    Ok(report)
}
