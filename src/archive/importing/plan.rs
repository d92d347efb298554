//! Sets a delivery against the archive, keeping corrections, to see what must be stored.

use std::borrow::Cow;
use std::collections::HashMap;

use super::delivery::Parcel;
use super::report::{Changed, Conflict};
use super::{Delivery, Report};
use crate::archive::comparisons::ReviewPlan;
use crate::archive::{Error, Result, Revision, corrections, difference, suppression};
use crate::import::Draft;
use crate::record::{Field, Record};
use crate::ruleset::Ruleset;
use crate::store::{self, Db, revisions};

#[derive(Default)]
pub struct Plan<'a> {
    pub steps: Vec<Step<'a>>,
    /// Conflicts that the archive has not noted yet: the record, the field and the file's text.
    pub conflicts: Vec<(&'a str, Field, String)>,
    pub rulesets: Vec<&'a Ruleset>,
    pub reviews: ReviewPlan,
    pub report: Report,
}

/// A revision to store.
pub struct Step<'a> {
    pub parcel: usize,
    pub draft: &'a Draft,
    pub record: Cow<'a, Record>,
    pub after: Option<Last>,
}

#[derive(Clone, Copy)]
pub struct Last {
    pub row: i32,
    pub number: i32,
    pub withdrawn: bool,
}

impl<'a> Plan<'a> {
    pub fn make(db: &mut Db, delivery: &'a Delivery) -> Result<Self> {
        let mut plan = Self::default();
        for (parcel, batch) in delivery
            .parcels
            .iter()
            .map(|parcel| &parcel.batch)
            .enumerate()
        {
            for draft in &batch.drafts {
                match revisions::unmasked::latest(db, &draft.record.id)? {
                    Some(last) => plan.update(db, parcel, draft, &last)?,
                    None => {
                        plan.report.new.push(draft.record.id.clone());
                        plan.steps.push(Step {
                            parcel,
                            draft,
                            record: Cow::Borrowed(&draft.record),
                            after: None,
                        });
                    }
                }
            }
            for ruleset in &batch.rulesets {
                let stored = store::rulesets::revisions(db, ruleset.id())?;
                if stored
                    .first()
                    .is_some_and(|current| current.revision == ruleset.revision())
                {
                    plan.report.unchanged_rulesets += 1;
                } else {
                    plan.report.rulesets.push(ruleset.id().to_owned());
                    plan.rulesets.push(ruleset);
                }
            }
        }
        for own in &mut plan.report.conflicts {
            suppression::mask_texts(db, &own.id, &own.field, [&mut own.kept, &mut own.upstream])?;
        }
        plan.add_reviews(db, delivery)?;
        Ok(plan)
    }

    fn add_reviews(&mut self, db: &mut Db, delivery: &Delivery) -> Result<()> {
        for Parcel { input, batch } in delivery
            .parcels
            .iter()
            .filter(|parcel| !parcel.batch.reviews.is_empty())
        {
            let incoming: HashMap<&str, &Record> = self
                .steps
                .iter()
                .map(|step| (step.record.id.as_str(), &*step.record))
                .collect();
            self.reviews.add(db, &input.name, &batch.reviews, |id| {
                incoming.get(id).copied()
            })?;
        }
        self.report.reviews = std::mem::take(&mut self.reviews.new);
        self.report.unchanged_reviews = self.reviews.unchanged;
        Ok(())
    }

    /// The plan, unless a review cannot be stored.
    pub fn sound(self) -> Result<Self> {
        match self.reviews.faults.as_slice() {
            [] => Ok(self),
            faults => Err(Error::Invalid(format!(
                "Nothing was stored, because of these reviews:\n{}",
                itertools::join(faults, "\n")
            ))),
        }
    }

    fn update(
        &mut self,
        db: &mut Db,
        parcel: usize,
        draft: &'a Draft,
        last: &Revision,
    ) -> Result<()> {
        let id = &draft.record.id;
        let mut given = draft.fields_over(&last.record);
        for correction in corrections::in_force(db, id, i32::MAX)? {
            if given.remove(&correction.field).is_none() {
                continue;
            }
            let upstream = draft
                .record
                .text(&correction.field)
                .unwrap_or_default()
                .into_owned();
            let kept = last
                .record
                .text(&correction.field)
                .unwrap_or_default()
                .into_owned();
            if upstream == correction.upstream || upstream == kept {
                self.report.corrections_kept += 1;
                continue;
            }
            if upstream != correction.latest_upstream() {
                self.conflicts
                    .push((id, correction.field.clone(), upstream.clone()));
            }
            self.report.conflicts.push(Conflict {
                id: id.clone(),
                field: correction.field.name().to_owned(),
                kept,
                upstream,
            });
        }
        if last.withdrawn {
            self.report.withdrawn.push(id.clone());
        }
        let record = last.record.updated(&given);
        let fields = difference::changed_fields(&last.record, &record);
        if fields.is_empty() {
            self.report.unchanged += 1;
            return Ok(());
        }
        let fields = fields.iter().map(|field| field.name().to_owned()).collect();
        self.report.changed.push(Changed {
            id: id.clone(),
            fields,
        });
        let after = Last {
            row: last.id,
            number: last.number,
            withdrawn: last.withdrawn,
        };
        self.steps.push(Step {
            parcel,
            draft,
            record: Cow::Owned(record),
            after: Some(after),
        });
        Ok(())
    }
}
