//! Sets a delivery against the archive, to see what must be stored.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::delivery::Parcel;
use super::merge::{Lineage, Merge, Outcome};
use super::report::{Changed, WHOLE_RULESET};
use super::{Delivery, Preference, Report, count};
use crate::archive::comparisons::ReviewPlan;
use crate::archive::difference::Alteration;
use crate::archive::{Error, Result, Revision, capacity, curation, rulesets, suppression, undoing};
use crate::import::{Draft, Message, Severity};
use crate::record::{Field, Record};
use crate::ruleset::Ruleset;
use crate::store::corrections::Kind;
use crate::store::{self, Db, revisions};

#[derive(Default)]
pub struct Plan<'a> {
    pub steps: Vec<Step<'a>>,
    /// What to note of corrections: the record, the field, what happened and the file's text.
    pub notes: Vec<(&'a str, (Field, Kind, String))>,
    pub rulesets: Vec<Cow<'a, Ruleset>>,
    /// What their check has found.
    pub on_rulesets: Vec<Message>,
    allows_missing_records: bool,
    pub reviews: ReviewPlan,
    pub report: Report,
}

/// A revision to store.
pub struct Step<'a> {
    pub parcel: usize,
    pub draft: &'a Draft,
    pub record: Cow<'a, Record>,
    pub withdrawn: bool,
    /// The row id and the number of the revision before it.
    pub after: Option<(i32, i32)>,
}

impl<'a> Plan<'a> {
    pub fn make(db: &mut Db, delivery: &'a Delivery, preference: &Preference) -> Result<Self> {
        let mut plan = Self {
            allows_missing_records: delivery.allows_missing_records,
            ..Self::default()
        };
        for (index, parcel) in delivery.parcels.iter().enumerate() {
            let lineage = Lineage::new(parcel.batch.format, parcel.file_name());
            for draft in &parcel.batch.drafts {
                let last = revisions::unmasked::latest(db, &draft.record.id)?;
                let step = Step {
                    parcel: index,
                    draft,
                    record: Cow::Borrowed(&draft.record),
                    withdrawn: false,
                    after: last.as_ref().map(|last| (last.id, last.number)),
                };
                match last {
                    Some(last) if !undoing::is_taken_back(db, &last)? => {
                        let merge = Merge::new(db, draft, lineage, &last)?;
                        plan.update(db, step, &merge, &last, preference)?;
                    }
                    _ => {
                        plan.report.new.push(draft.record.id.clone());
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
        let standing = plan.steps.iter().filter(|step| !step.withdrawn);
        capacity::check(
            db,
            standing.map(|step| &*step.record),
            plan.report.new.len(),
        )?;
        plan.report.mask(db)?;
        plan.report.gone = gone(db, delivery)?;
        plan.add_reviews(db, delivery)?;
        Ok(plan)
    }

    fn update(
        &mut self,
        db: &mut Db,
        step: Step<'a>,
        merge: &Merge,
        last: &Revision,
        preference: &Preference,
    ) -> Result<()> {
        let id = &step.draft.record.id;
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
        let record = merge.merged(&disputes);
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
        self.steps.push(Step {
            record: Cow::Owned(record),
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
        let credited = rulesets::credited(db, ruleset, rulesets::FILE_WRITER)?;
        let to_store = credited.map_or(Cow::Borrowed(ruleset), Cow::Owned);
        let (id, revision) = (ruleset.id(), to_store.revision());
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
                let differences = rulesets::differences(db, &to_store)?;
                self.report
                    .ruleset_differences
                    .insert(id.to_owned(), differences);
                self.report.rulesets.push(id.to_owned());
                self.rulesets.push(to_store);
            }
        }
        Ok(())
    }

    fn check_ruleset(&mut self, db: &mut Db, file: &str, ruleset: &Ruleset) -> Result<()> {
        let incoming = |id: &str| {
            self.steps
                .iter()
                .map(|step| &*step.record)
                .find(|own| own.id == id)
        };
        let mut checked = rulesets::check(db, ruleset, &incoming)?;
        if self.allows_missing_records {
            checked.allow_missing_records();
        }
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

/// The standing records that an earlier version of these files gave, and that none of them has now.
/// A portal page and an export are only ever a part of their whole.
fn gone(db: &mut Db, delivery: &Delivery) -> Result<Vec<String>> {
    let is_dump = |format: &str| format == crate::import::DATABASE;
    let is_successor = |parcel: &Parcel, file: &store::files::File| {
        let is_whole = |draft: &Draft| draft.exported.is_none();
        parcel.batch.drafts.first().is_some_and(is_whole)
            && match Lineage::new(parcel.batch.format, parcel.file_name()) {
                Lineage::Ludii => is_dump(parcel.batch.format) && is_dump(&file.format),
                Lineage::Named(name) => name == file.name && name.contains('.'),
            }
    };
    let mut earlier = store::files::all(db)?;
    earlier.retain(|file| delivery.parcels.iter().any(|own| is_successor(own, file)));
    if earlier.is_empty() {
        return Ok(Vec::new());
    }
    let drafts = delivery.parcels.iter().flat_map(|own| &own.batch.drafts);
    let mut seen: HashSet<Cow<str>> = drafts.map(|own| own.record.id.as_str().into()).collect();
    let mut gone = Vec::new();
    for file in earlier {
        for id in revisions::read_from(db, &file)? {
            if seen.insert(id.clone().into())
                && revisions::standing_row(db, &id, i32::MAX)?.is_some()
            {
                gone.push(id);
            }
        }
    }
    Ok(gone)
}
