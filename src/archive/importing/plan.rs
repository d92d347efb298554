//! Sets a delivery against the archive, to see what must be stored.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::delivery::Parcel;
use super::gone::gone;
use super::merge::{Lineage, Merge, Outcome, merged};
use super::report::{Changed, WHOLE_RULESET};
use super::{Delivery, Preference, Report, count};
use crate::archive::comparisons::ReviewPlan;
use crate::archive::difference::Alteration;
use crate::archive::{Error, Result, Revision, capacity, curation, rulesets, suppression, undoing};
use crate::import::{FileRecord, Message, ReviewCell, Severity, Stub};
use crate::record::{Field, Fields, Record};
use crate::ruleset::Ruleset;
use crate::store::corrections::Kind;
use crate::store::{self, Db, revisions};

#[derive(Default)]
pub struct Plan<'a> {
    pub steps: Vec<Step<'a>>,
    /// What to note of corrections: the record, the field, what happened and the file's text.
    pub notes: Vec<(&'a str, (Field, Kind, String))>,
    pub rulesets: Vec<&'a Ruleset>,
    /// What their check has found.
    pub on_rulesets: Vec<Message>,
    /// Those of the own columns that the standing records among the steps fill.
    headings: BTreeSet<String>,
    pub reviews: ReviewPlan,
    pub report: Report,
}

/// A revision to store. Its record is made only when it is needed, so that a plan holds few texts.
pub struct Step<'a> {
    /// The file, and its place among those of the delivery.
    pub parcel: (usize, &'a Parcel),
    pub stub: &'a Stub,
    /// What a stored record takes from the file. A new one is just as the file has it.
    taken: Option<Fields>,
    pub withdrawn: bool,
    /// The row id and the number of the revision before it.
    pub after: Option<(i32, i32)>,
}

impl Step<'_> {
    /// What the file gives, with the record as it is to be stored.
    pub fn load(&self, db: &mut Db) -> Result<FileRecord> {
        let mut given = self.parcel.1.batch.records.load(self.stub)?;
        if let Some(taken) = &self.taken
            && let Some(last) = revisions::unmasked::latest(db, &self.stub.id)?
        {
            given.record = merged(&last.record, taken, &given.record);
        }
        Ok(given)
    }
}

impl<'a> Plan<'a> {
    pub fn make(db: &mut Db, delivery: &'a Delivery, preference: &Preference) -> Result<Self> {
        let mut plan = Self::default();
        for (index, parcel) in delivery.parcels.iter().enumerate() {
            let lineage = Lineage::new(parcel.batch.format, parcel.file_name());
            let records = &parcel.batch.records;
            for stub in &records.stubs {
                let last = revisions::unmasked::latest(db, &stub.id)?;
                let step = Step {
                    parcel: (index, parcel),
                    stub,
                    taken: None,
                    withdrawn: false,
                    after: last.as_ref().map(|last| (last.id, last.number)),
                };
                match last {
                    Some(last) if !undoing::is_taken_back(db, &last)? => {
                        plan.update(db, step, lineage, &last, preference)?;
                    }
                    _ => {
                        if stub.has_own_columns {
                            let own = records.load(stub)?.record.extra;
                            plan.headings.extend(own.into_keys());
                        }
                        plan.report.new.push(stub.id.clone());
                        plan.steps.push(step);
                    }
                }
            }
        }
        for parcel in &delivery.parcels {
            for ruleset in &parcel.batch.rulesets {
                plan.add_ruleset(db, &parcel.input.name, ruleset, preference)?;
            }
        }
        capacity::check_headings(db, &plan.headings, plan.report.new.len())?;
        plan.report.mask(db)?;
        plan.report.gone = gone(db, delivery)?;
        plan.add_reviews(db, delivery)?;
        Ok(plan)
    }

    /// The records of some steps, as they are to be stored.
    pub fn records(&self, db: &mut Db, is_wanted: &dyn Fn(&Step) -> bool) -> Result<Vec<Record>> {
        let wanted = self.steps.iter().filter(|step| is_wanted(step));
        wanted.map(|step| Ok(step.load(db)?.record)).collect()
    }

    fn update(
        &mut self,
        db: &mut Db,
        step: Step<'a>,
        lineage: Lineage,
        last: &Revision,
        preference: &Preference,
    ) -> Result<()> {
        let id = &step.stub.id;
        let given = step.parcel.1.batch.records.load(step.stub)?;
        let merge = Merge::new(db, &given, lineage, last)?;
        let mut disputes = merge.disputes();
        for dispute in &mut disputes {
            if preference.is_for_file(id, dispute.field.name())
                && !suppression::would_resurface(db, id, &dispute.field, &dispute.text, None)?
            {
                dispute.outcome = Outcome::Take;
            }
            let kept = last.record.text(&dispute.field).unwrap_or_default();
            let field = dispute.field.name();
            self.report
                .hold(dispute.outcome, id, field, &kept, &dispute.text);
        }
        for note in merge.notes(&disputes) {
            self.report.settled += usize::from(note.1 == Kind::Settled);
            self.notes.push((id, note));
        }
        if last.withdrawn {
            self.report.withdrawn.push(id.clone());
        }
        let taken = merge.taken(&disputes);
        let record = merged(&last.record, &taken, &given.record);
        let alterations = Alteration::between(&last.record, &record);
        if alterations.is_empty() {
            self.report.unchanged += 1;
            return Ok(());
        }
        curation::check_limits(&record)?;
        if record.game != last.record.game && merge.is_from_a_stranger() {
            self.report.other_game.push(id.clone());
        }
        self.report.changed.push(Changed {
            id: id.clone(),
            fields: alterations.iter().map(|own| own.field.clone()).collect(),
        });
        self.report.alterations.extend(alterations);
        if !last.withdrawn {
            self.headings.extend(record.extra.into_keys());
        }
        self.steps.push(Step {
            taken: Some(taken),
            withdrawn: last.withdrawn,
            ..step
        });
        Ok(())
    }

    fn add_ruleset(
        &mut self,
        db: &mut Db,
        file: &str,
        ruleset: &'a Ruleset,
        preference: &Preference,
    ) -> Result<()> {
        let (id, revision) = (ruleset.id(), ruleset.revision());
        let stored = store::rulesets::revisions(db, id)?;
        match stored.iter().position(|own| own.revision == revision) {
            Some(0) => self.report.unchanged_rulesets += 1,
            Some(_) if !preference.is_for_file(id, WHOLE_RULESET) => {
                let [kept, given] =
                    [&stored[0].revision, revision].map(|hash| format!("Revision {hash}"));
                self.report
                    .hold(Outcome::Keep, id, WHOLE_RULESET, &kept, &given);
                self.report.unchanged_rulesets += 1;
            }
            _ => {
                self.check_ruleset(db, file, ruleset)?;
                let differences = rulesets::differences(db, ruleset)?;
                self.report
                    .ruleset_differences
                    .insert(id.to_owned(), differences);
                self.report.rulesets.push(id.to_owned());
                self.rulesets.push(ruleset);
            }
        }
        Ok(())
    }

    fn check_ruleset(&mut self, db: &mut Db, file: &str, ruleset: &Ruleset) -> Result<()> {
        let cited = ruleset.records();
        let records = self.records(db, &|step| cited.contains(&step.stub.id.as_str()))?;
        let incoming = |id: &str| records.iter().find(|own| own.id == id);
        let checked = rulesets::check(db, ruleset, &incoming)?;
        let message = |severity, place, text| Message {
            severity,
            file: file.to_owned(),
            place,
            text,
        };
        for (severity, faults) in [
            (Severity::Error, checked.faults),
            (Severity::Warning, checked.remarks),
        ] {
            self.on_rulesets.extend(faults.into_iter().map(|fault| {
                message(
                    severity,
                    format!("line {}, column {}", fault.line, fault.column),
                    fault.message,
                )
            }));
        }
        // A file is stored as it is, since replays elsewhere may cite its hash.
        if rulesets::credited(db, ruleset, "someone")?.is_some() {
            let text = "It changes a model-labelled ruleset, and still credits only the model. Add your name to `labelled`, or save it in the editor, which does so.";
            self.on_rulesets
                .push(message(Severity::Warning, String::new(), text.to_owned()));
        }
        if !checked.uncovered.is_empty() {
            let sentences = count(checked.uncovered.len(), "sentence");
            let text = format!(
                "No rule covers {sentences} of its record. The ruleset's history page and `ruleset check` list them."
            );
            self.on_rulesets
                .push(message(Severity::Warning, String::new(), text));
        }
        Ok(())
    }

    fn add_reviews(&mut self, db: &mut Db, delivery: &Delivery) -> Result<()> {
        for Parcel { input, batch, .. } in delivery
            .parcels
            .iter()
            .filter(|parcel| !parcel.batch.reviews.is_empty())
        {
            let reviewed = batch.reviews.iter().map(|row| row.get(ReviewCell::Id));
            let reviewed: HashSet<&str> = reviewed.collect();
            let records = self.records(db, &|step| reviewed.contains(step.stub.id.as_str()))?;
            let incoming: HashMap<&str, &Record> =
                records.iter().map(|own| (&*own.id, own)).collect();
            self.reviews.add(db, &input.name, &batch.reviews, |id| {
                incoming.get(id).copied()
            })?;
        }
        self.report.reviews = std::mem::take(&mut self.reviews.new);
        self.report.unchanged_reviews = self.reviews.unchanged;
        Ok(())
    }

    /// The plan, unless a ruleset or a review cannot be stored.
    pub fn sound(self) -> Result<Self> {
        let faults = self
            .on_rulesets
            .iter()
            .filter(|own| own.severity == Severity::Error);
        let faults = itertools::join(faults, "\n");
        if !faults.is_empty() {
            return Err(Error::Invalid(format!(
                "Nothing was stored, because of these rulesets:\n{faults}"
            )));
        }
        match self.reviews.faults.as_slice() {
            [] => Ok(self),
            faults => Err(Error::Invalid(format!(
                "Nothing was stored, because of these reviews:\n{}",
                itertools::join(faults, "\n")
            ))),
        }
    }

    pub fn stores_nothing(&self) -> bool {
        self.steps.is_empty()
            && self.notes.is_empty()
            && self.rulesets.is_empty()
            && self.report.reviews.is_empty()
    }
}
